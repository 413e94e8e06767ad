//! Whole jobs on top of units and ledgers: choosing a plan, resuming, estimating, auditing, and measuring growth.

mod audit;
mod compare;
mod estimate;
mod growth;
mod planning;
mod resume;
#[cfg(test)]
mod tests;
mod ways;

pub use self::audit::{Audit, Recount};
pub use self::compare::{Compared, Effort};
pub use self::estimate::Estimate;
pub use self::growth::{Growth, Measured, first_row_counts};
pub use self::planning::Numbering;
