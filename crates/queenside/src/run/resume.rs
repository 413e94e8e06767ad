//! Counts units into a ledger.

use crate::control::Meter;
use crate::count::crew::Crew;
use crate::error::Result;
use crate::ledger::file::Ledger;
use crate::ledger::record::{Kind, finished_line};
use crate::options::Options;

/// What a record takes in memory, with a copy that a caller may keep.
const RECORD_BYTES: usize = 700;

impl Ledger {
    /// Counts these units, and records each as it ends. Those that ended are kept whatever happens.
    ///
    /// # Errors
    /// As for [`Job::count_units`](crate::Job::count_units); also if writing fails.
    pub fn count(&mut self, units: &[usize], options: &Options) -> Result<()> {
        let (crew, job) = (self.crew(options, units.len())?, self.records().job());
        job.check_units(units)?;
        let counted = (0..job.units()).filter(|&unit| self.records().count_of(unit).is_some());
        let done = job.plan.cost_of(counted, &options.control)?;
        let to_do = job.plan.cost_of(units.iter().copied(), &options.control)?;
        self.record(
            crew,
            Kind::Count,
            units,
            options.control.begin(if units.is_empty() { 1.0 } else { done / (done + to_do) }),
        )
    }

    /// The records in memory, with those to come, take their part of a cap.
    pub(super) fn crew(&self, options: &Options, to_come: usize) -> Result<Crew> {
        Crew::new(options, &self.records().job().plan, RECORD_BYTES * (self.records().len() + to_come))
    }

    pub(super) fn record(&mut self, crew: Crew, kind: Kind, units: &[usize], meter: Meter) -> Result<()> {
        let job = self.records().job().clone();
        let counted =
            crew.count(&job.plan, units, meter, |finished| self.append(&[finished_line(&self.seal, kind, &finished)]));
        let synced = self.sync();
        counted.and(synced)
    }
}
