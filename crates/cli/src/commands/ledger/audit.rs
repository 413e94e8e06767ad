//! `queens ledger audit`

use std::path::PathBuf;

use clap::Args;
use queenside::{Ledger, Shard};

use super::status::confirmation;
use crate::arguments::{Counting, fresh_seed, whole_number};
use crate::outcome::{Outcome, Status, note, say, warn_of_damage};
use crate::watch::Watch;
use crate::words::{counted, duration};

#[derive(Args)]
pub struct Audit {
    /// The ledger
    file: PathBuf,

    /// How many units to count again, of those that are not yet confirmed
    #[arg(long, value_name = "K", default_value = "20", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole_number(text, "a sample", 1..=u32::MAX as usize))]
    sample: usize,

    /// The seed that picks the sample [default: a new one]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Count every unit again that is not yet confirmed
    #[arg(long, conflicts_with_all = ["sample", "seed"])]
    all: bool,

    /// Take only every K-th unit, from unit I (from 0)
    #[arg(long, value_name = "I/K", allow_hyphen_values = true)]
    shard: Option<Shard>,

    #[command(flatten)]
    counting: Counting,
}

impl Audit {
    pub fn run(self, watch: &Watch) -> Outcome {
        let (mut ledger, options) = (Ledger::open(&self.file)?, self.counting.options(watch));
        warn_of_damage(ledger.records());
        let (shard, sample) = (self.shard.unwrap_or(Shard::WHOLE), (!self.all).then_some(self.sample));
        let audit =
            queenside::Audit::plan(ledger.records(), shard, sample, self.seed.unwrap_or_else(fresh_seed), &options)?;
        let audited: usize = audit.by_way().map(|(_, units)| units.len()).sum();
        if audited > 0 {
            let ways: Vec<String> = audit
                .by_way()
                .map(|(way, units)| format!("{} by {way}", counted(units.len() as u64, "unit")))
                .collect();
            note!("Auditing {}. That will take about {} on one core.", ways.join(" and "), duration(audit.seconds()));
        }
        watch.if_stopped(format!("Every finished audit is in {}. Run the same command to go on.", self.file.display()));
        watch.show("Audit", || ledger.audit(&audit, &options))?;

        let (records, job) = (ledger.records(), ledger.records().job());
        let total = records.total()?;
        say!(
            "{} audited, with no mismatch. {}",
            counted(audited as u64, "unit"),
            confirmation(&records.progress(), job.units())
        );
        if let Some(total) = total.filter(|_| !job.is_puzzle()) {
            say!(
                "The total {total} {}.",
                if records.published().is_some() { "is the published one" } else { "has no published value to meet" }
            );
            // One shard's check serves for all.
            if shard.contains(0) {
                watch.show("Symmetric solutions", || job.classes(total, &options))?;
                say!("It agrees modulo 8 with the symmetric solutions.");
            }
        }
        Ok(Status::Done)
    }
}
