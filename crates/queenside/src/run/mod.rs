//! Whole jobs on top of units and ledgers: resuming, estimating and auditing.

mod audit;
mod estimate;
mod resume;
#[cfg(test)]
mod tests;

pub use self::audit::{Audit, Recount};
pub use self::estimate::Estimate;
