//! `queens count --ledger`

use std::path::{Path, PathBuf};

use clap::Args;
use queenside::{Board, Job, Ledger, Options, Records, Shard, Share};

use crate::arguments::share;
use crate::outcome::{Outcome, note, total_of, warn_of_damage};
use crate::watch::Watch;

#[derive(Args)]
#[command(next_help_heading = "Long counts")]
pub struct Resume {
    /// Record each finished unit in this file; the same command then resumes
    #[arg(long, value_name = "FILE")]
    ledger: Option<PathBuf>,

    /// Count only every K-th unit, from unit I (from 0), and print no total
    #[arg(long, value_name = "I/K", requires = "ledger", allow_hyphen_values = true)]
    shard: Option<Shard>,

    /// Count only every K-th batch of a card, from batch I (from 0), and print no total
    #[arg(long, value_name = "I/K", requires = "ledger", conflicts_with = "shard", allow_hyphen_values = true)]
    part: Option<Shard>,

    /// Leave out the units that these other ledgers hold
    #[arg(long, value_name = "FILE", num_args = 1.., requires = "ledger")]
    skip_done: Vec<PathBuf>,
}

impl Resume {
    pub fn is_given(&self) -> bool {
        self.ledger.is_some()
    }

    pub fn share(&self) -> Option<Share> {
        share(self.shard, self.part)
    }

    /// The ledger, and then those whose units are left out.
    pub fn ledgers(&self) -> Vec<&Path> {
        self.ledger.iter().chain(&self.skip_done).map(PathBuf::as_path).collect()
    }

    /// The count of a puzzle that needs no ledger. One that is begun, or shared out, goes on all the same.
    pub fn count_without(&self, puzzle: &Board, options: &Options) -> Outcome<Option<u128>> {
        let is_new = |path: &&PathBuf| !path.exists() && self.share().is_none() && self.skip_done.is_empty();
        let Some(path) = self.ledger.as_ref().filter(is_new) else { return Ok(None) };
        let count = queenside::count_if_few(puzzle, options)?;
        if count.is_some() {
            note!("note: the exact search counted this puzzle at once, so no ledger was written to {}", path.display());
        }
        Ok(count)
    }

    /// Counts what is missing. Returns the total, unless this is a shard or a part.
    pub fn run(&self, job: &Job, options: &Options, watch: &Watch) -> Outcome<Option<u128>> {
        let path = self.ledger.as_deref().expect("a ledger is given");
        // Bad options and other ledgers are refused before a file is made.
        job.count_units(&[], options)?;
        let others: Vec<&PathBuf> = self.skip_done.iter().filter(|&other| other != path).collect();
        let mut known = Records::read_of(job, &others)?;
        let mut ledger = Ledger::open_or_create(path, job)?;
        known.add(ledger.records())?;
        warn_of_damage(&known);

        let missing = known.missing(self.share().unwrap_or(Shard::WHOLE.into()));
        let label = self.share().map_or(job.to_string(), |share| format!("{job}, {share}"));
        if !missing.is_empty() && known.missing(Shard::WHOLE).len() < job.units() {
            note!("Resuming {label}: {} of {} units to go.", missing.len(), job.units());
        }
        watch.if_stopped(format!("Every finished unit is in {}. Run the same command to resume.", path.display()));
        watch.show(&label, || ledger.count(&missing, options))?;
        known.add(ledger.records())?;
        let total = total_of(&known)?;
        let Some(share) = self.shard.or(self.part) else { return Ok(total) };
        let (title, kind) = if self.part.is_some() { ("Part", "part") } else { ("Shard", "shard") };
        note!("{title} {share} is finished. `queens ledger status` on all the {kind}s' ledgers gives the total.");
        Ok(None)
    }
}
