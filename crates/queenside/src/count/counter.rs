//! What a device offers once it is open for a plan.

use std::ops::Range;

use super::part::Part;
use super::way::Way;
use crate::control::Meter;
use crate::error::Result;

/// The processor, or some cards. It has its memory, and so needs nothing more that could be refused.
pub(crate) trait Counter: Sync {
    fn way(&self) -> Way;

    /// Its threads, or its cards. A time is that of one of them.
    fn members(&self) -> usize;

    /// How many batches it counts at once.
    fn seats(&self) -> usize;

    /// About the seconds that it takes for each of [`WorkPlan::cost`](super::plan::WorkPlan::cost).
    fn pace(&self) -> f64;

    /// The units that it would count together with this one, or `None` if it cannot count it.
    fn batch_of(&self, unit: usize) -> Option<Range<usize>>;

    /// Too few batches for the seats are cut into parts: so many for each seat.
    fn parts_a_seat(&self) -> usize;

    /// The parts of a batch that take about this long each, but that are not so small as to be slowed by it.
    fn parts_of(&self, batch: Range<usize>, seconds: f64) -> usize;

    /// A seat has one thread at a time.
    fn seat(&self, index: usize) -> Box<dyn Seat + '_>;
}

pub(crate) trait Seat {
    /// The units are of one batch.
    fn count(&mut self, units: &[usize], part: Part, meter: Meter) -> Result<Counted>;

    /// The most of the host's memory that its lists have held.
    fn bytes(&self) -> usize;
}

pub(crate) struct Counted {
    /// For each unit.
    pub values: Vec<u128>,
    pub seconds: f64,
    /// The UUID of the card, if a single one did all of it.
    pub card: Option<u128>,
}
