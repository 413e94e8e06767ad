//! What each engine of the colour split offers.

use super::part::Part;
use super::plan::Unit;
use crate::control::Meter;
use crate::error::Result;

/// One thread's engine. It lives as long as the thread's share of a job.
pub(crate) trait Worker {
    /// The unit has terms.
    fn count(&mut self, unit: &Unit, part: Part, meter: Meter) -> Result<u128>;
    /// The most memory that it has held.
    fn bytes(&self) -> usize;
}
