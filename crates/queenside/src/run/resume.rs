//! Counts units into a ledger.

use crate::control::Meter;
use crate::count::crew::Crew;
use crate::count::job::Job;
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
    /// As for [`Job::count_units`]; also if writing fails.
    pub fn count(&mut self, units: &[usize], options: &Options) -> Result<()> {
        let job = self.records().job().clone();
        job.check_units(units)?;
        let crew = self.crew(&job, options, units)?;
        let counted = (0..job.units()).filter(|&unit| self.records().count_of(unit).is_some());
        let done = job.plan.cost_of(counted, &options.control)?;
        let to_do = job.plan.cost_of(units.iter().copied(), &options.control)?;
        let meter = options.control.begin(if units.is_empty() { 1.0 } else { done / (done + to_do) });
        self.record(&crew, Kind::Count, units, meter)
    }

    /// The records in memory, with those to come, take their part of a cap.
    pub(super) fn crew<'a>(&self, job: &'a Job, options: &Options, units: &[usize]) -> Result<Crew<'a>> {
        Crew::open(options, &job.plan, units, RECORD_BYTES * (self.records().len() + units.len()))
    }

    pub(super) fn record(&mut self, crew: &Crew, kind: Kind, units: &[usize], meter: Meter) -> Result<()> {
        let counted = crew.count(units, meter, |finished| {
            self.append(&Vec::from_iter(finished.iter().map(|finished| finished_line(&self.seal, kind, finished))))
        });
        let synced = self.sync();
        counted.and(synced)
    }
}
