//! `queens count --plan`, and the plan that is taken without it.

use clap::Args;
use queenside::{Board, Job, Numbering, Options, Plan};

use crate::arguments::choice;
use crate::outcome::{Outcome, note};

/// From this size on, the time that a plan saves is worth a note.
const SMALLEST_NOTED: usize = 25;

#[derive(Args)]
pub struct Planning {
    /// How the count is cut into units; 2 is the faster for large empty boards, and the one that a card counts
    /// [default: that of the ledgers; else 1 with --unit; else with --ledger 1, or 2 for --device cuda or --part; else
    /// the fastest]
    #[arg(long, value_parser = choice!(Plan), allow_negative_numbers = true)]
    plan: Option<Plan>,
}

impl Planning {
    pub fn allows_puzzles(&self) -> bool {
        self.plan.is_none_or(|plan| plan == Plan::One)
    }

    pub fn is_named(&self) -> bool {
        self.plan.is_some()
    }

    pub fn job(&self, puzzle: &Board, numbering: Numbering, options: &Options) -> Outcome<Job> {
        let job = Job::choose(puzzle, self.plan, numbering, options)?;
        let is_by_default = self.plan.is_none()
            && match numbering {
                Numbering::Shown => true,
                Numbering::Kept(ledgers, _) => ledgers.iter().all(|ledger| !ledger.exists()),
                _ => false,
            };
        if is_by_default && job.size() >= SMALLEST_NOTED {
            // Bad options are refused before any advice.
            job.count_units(&[], options)?;
            let speedup = job.speedup(Plan::Two, options)?;
            if speedup > 1.1 {
                note!(
                    "note: this is plan 1; --plan 2 would save about {:.0}% of the time of {job}, and more on a card, with other units and a new ledger",
                    ((1.0 - 1.0 / speedup) * 20.0).round() * 5.0
                );
            }
        }
        Ok(job)
    }
}
