//! `queens count --plan`, and the plan that is taken without it.

use std::path::Path;

use clap::Args;
use queenside::{Board, Job, Options, Plan};

use crate::arguments::choice;
use crate::outcome::{Outcome, note};

/// From this size on, the time that a plan saves is worth a note.
const SMALLEST_NOTED: usize = 25;

#[derive(Args)]
pub struct Planning {
    /// How the count is cut into units; 2 is the faster for large empty boards [default: that of the
    /// ledgers; else 1 with --ledger or --unit; else the fastest]
    #[arg(long, value_parser = choice!(Plan), allow_negative_numbers = true)]
    plan: Option<Plan>,
}

impl Planning {
    pub fn allows_puzzles(&self) -> bool {
        self.plan.is_none_or(|plan| plan == Plan::One)
    }

    /// The job in the plan that was asked for, if one was.
    pub fn chosen(&self, puzzle: &Board) -> Outcome<Option<Job>> {
        Ok(self.plan.map(|plan| Job::with_plan(puzzle, plan)).transpose()?)
    }

    /// The job of a run that shows no unit's number.
    pub fn unnumbered(&self, puzzle: &Board, options: &Options) -> Outcome<Job> {
        Ok(self.chosen(puzzle)?.map_or_else(|| Job::fastest(puzzle, options), Ok)?)
    }

    /// The job of a run whose units' numbers are shown or kept, and so must always mean the same.
    pub fn numbered(&self, puzzle: &Board, ledgers: &[&Path], options: &Options) -> Outcome<Job> {
        if let Some(job) = self.chosen(puzzle)?.or_else(|| Job::of_ledgers(puzzle, ledgers)) {
            return Ok(job);
        }
        let job = Job::new(puzzle)?;
        // Bad options are refused before any advice.
        job.count_units(&[], options)?;
        let speedup = job.speedup(Plan::Two, options)?;
        if job.size() >= SMALLEST_NOTED && speedup > 1.1 {
            note!(
                "note: this is plan 1; --plan 2 would save about {:.0}% of the time of {job}, with other units and a new ledger",
                ((1.0 - 1.0 / speedup) * 20.0).round() * 5.0
            );
        }
        Ok(job)
    }
}
