//! The plan that a count takes when none is named.

use std::path::Path;

use crate::board::Board;
use crate::count::job::Job;
use crate::count::plan::Plan;
use crate::count::share::Share;
use crate::error::Result;
use crate::options::Options;

/// The same on every machine, so that the ledgers of a fleet add up.
const SMALLEST_KEPT_IN_TWO: usize = 23;

/// Whether the numbers of a count's units are seen or kept, and so must mean the same on every machine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Numbering<'a> {
    /// Only the total is wanted.
    Hidden,
    /// Units are asked for by number.
    Shown,
    /// Units are kept in these ledgers, which need not exist yet, and perhaps only this share of them.
    Kept(&'a [&'a Path], Option<Share>),
}

impl Job {
    /// The job of a board in the plan that is named, or without one:
    ///
    /// | Numbering | Plan |
    /// |---|---|
    /// | Hidden | [The fastest](Job::fastest) |
    /// | Shown | 1 |
    /// | Kept | [That of the ledgers](Job::of_ledgers). A new one of an empty board has plan 2 from N = 23, or if the options insist on cards or the share is a part. Any other has plan 1 |
    ///
    /// # Errors
    /// As for [`Job::with_plan`] and [`Job::fastest`].
    pub fn choose(puzzle: &Board, plan: Option<Plan>, numbering: Numbering, options: &Options) -> Result<Self> {
        match (plan, numbering) {
            (Some(plan), _) => Self::with_plan(puzzle, plan),
            (None, Numbering::Hidden) => Self::fastest(puzzle, options),
            (None, Numbering::Shown) => Self::new(puzzle),
            (None, Numbering::Kept(ledgers, share)) => Self::of_ledgers(puzzle, ledgers).map_or_else(
                || {
                    let is_for_cards = options.device.is_cuda() || matches!(share, Some(Share::Part(_)));
                    let is_large = puzzle.size() >= SMALLEST_KEPT_IN_TWO;
                    Self::with_plan(
                        puzzle,
                        if (is_large || is_for_cards) && puzzle.is_empty() { Plan::Two } else { Plan::One },
                    )
                },
                Ok,
            ),
        }
    }
}
