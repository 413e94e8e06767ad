//! Counts units into a ledger.

use crate::control::Meter;
use crate::count::crew::Crew;
use crate::error::Result;
use crate::ledger::file::Ledger;
use crate::ledger::record::Kind;
use crate::options::Options;

/// What a record takes in memory, with a copy that a caller may keep.
pub(super) const RECORD_BYTES: usize = 850;

impl Ledger {
    /// Counts these units, and records each as it ends. Those that ended are kept whatever happens.
    ///
    /// # Errors
    /// As for [`Job::count_units`](crate::Job::count_units); also if writing fails. A long count checks about 1% of its
    /// work as it goes, records that too, and ends with [`Error::Disputed`](crate::Error::Disputed) on a mismatch.
    pub fn count(&mut self, units: &[usize], options: &Options) -> Result<()> {
        let job = self.records().job().clone();
        job.check_units(units)?;
        let crew = Crew::open_watched(options, &job.plan, units, self.held(units))?;
        let counted = (0..job.units()).filter(|&unit| self.records().count_of(unit).is_some());
        let done = job.plan.cost_of(counted, &options.control)?;
        let to_do = job.plan.cost_of(units.iter().copied(), &options.control)?;
        let meter = options.control.begin(if units.is_empty() { 1.0 } else { done / (done + to_do) });
        self.record(&crew, Kind::Count, "", units, meter)
    }

    /// The records in memory, with those to come, take their part of a cap.
    pub(super) fn held(&self, units: &[usize]) -> usize {
        RECORD_BYTES * (self.records().len() + units.len())
    }

    /// `further` has more fields for each line.
    pub(super) fn record(
        &mut self,
        crew: &Crew,
        kind: Kind,
        further: &str,
        units: &[usize],
        meter: Meter,
    ) -> Result<()> {
        let known = self.records().warnings().len();
        let warn = |ledger: &Self| {
            ledger.records().warnings()[known..].iter().for_each(|text| meter.control().warn(text.clone()))
        };
        let counted = crew.count_watched(units, meter, |finished, is_check| {
            let line = |finished| self.line(if is_check { Kind::Audit } else { kind }, finished, further);
            self.append(&Vec::from_iter(finished.iter().map(line))).map(|()| warn(self))
        });
        let synced = self.sync().map(|()| warn(self));
        counted.and(synced)
    }
}
