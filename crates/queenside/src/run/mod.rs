//! Whole jobs on top of units and ledgers: choosing a plan, resuming, estimating, auditing, verifying, and measuring growth.

mod audit;
mod compare;
mod estimate;
mod growth;
mod length;
mod planning;
mod resume;
#[cfg(test)]
mod tests;
mod verify;
mod ways;

pub use self::audit::{Audit, Recount};
pub use self::compare::{Compared, Effort};
pub use self::estimate::Estimate;
pub use self::growth::{Growth, Measured};
pub use self::planning::Numbering;
pub use self::verify::{Draw, Findings, Verification};
