//! What some ledgers of one job say together.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::dispute::Dispute;
use super::published::{LARGEST_CONFIRMED, PUBLISHED};
use super::reading::{self, Contents};
use super::record::{Kind, Record};
use crate::count::job::Job;
use crate::count::share::Share;
use crate::error::{Error, Result, failed, refuse};

/// The disputes, and the damaged lines of a file, that a message names.
const NAMED: usize = 5;

/// The records of one or more ledgers of a job. Reading takes no lock, so a count may be running.
#[derive(Clone)]
pub struct Records {
    job: Job,
    paths: Vec<PathBuf>,
    /// By unit, with no line twice.
    units: BTreeMap<usize, Vec<Record>>,
    warnings: Vec<String>,
}

impl Records {
    /// Reads ledgers.
    ///
    /// # Errors
    /// If there are none, one cannot be read or is no ledger that this release knows, or their jobs differ.
    pub fn read(paths: &[impl AsRef<Path>]) -> Result<Self> {
        let Some((first, others)) = paths.split_first() else { refuse!("no ledger was given") };
        Self::new(first.as_ref(), read_file(first.as_ref(), 0, None)?).with_files(others)
    }

    /// Reads any number of ledgers of a known job.
    ///
    /// # Errors
    /// As for [`Records::read`].
    pub fn read_of(job: &Job, paths: &[impl AsRef<Path>]) -> Result<Self> {
        Self::none(job).with_files(paths)
    }

    /// Adds the records of other ledgers.
    ///
    /// # Errors
    /// If they are of another job.
    pub fn add(&mut self, other: &Self) -> Result<()> {
        if other.job.plan.grid == self.job.plan.grid && other.job != self.job {
            let ledger = other.paths.first().cloned().unwrap_or("a ledger".into());
            return Err(reading::other_plan(ledger, other.job.plan(), self.job.plan()));
        } else if other.job != self.job {
            refuse!("records of {} cannot be added to those of {}", other.job, self.job);
        }
        let first_file = self.paths.len();
        self.paths.extend_from_slice(&other.paths);
        self.warnings.extend_from_slice(&other.warnings);
        for record in other.all() {
            self.insert(Record { place: (first_file + record.place.0, record.place.1), ..record.clone() });
        }
        Ok(())
    }

    fn none(job: &Job) -> Self {
        Self { job: job.clone(), paths: Vec::new(), units: BTreeMap::new(), warnings: Vec::new() }
    }

    pub(super) fn new(path: &Path, contents: Contents) -> Self {
        let mut records = Self::none(&contents.job);
        records.absorb(path, contents);
        records
    }

    fn with_files(mut self, paths: &[impl AsRef<Path>]) -> Result<Self> {
        for path in paths.iter().map(AsRef::as_ref) {
            self.absorb(path, read_file(path, self.paths.len(), Some(&self.job))?);
        }
        Ok(self)
    }

    fn absorb(&mut self, path: &Path, contents: Contents) {
        let damaged = &contents.damaged_lines;
        if !damaged.is_empty() {
            let lines: Vec<String> = damaged.iter().take(NAMED).map(usize::to_string).collect();
            let more =
                if damaged.len() > NAMED { format!(" and {} more", damaged.len() - NAMED) } else { String::new() };
            let what = if damaged.len() == 1 {
                format!("line {} is", lines[0])
            } else {
                format!("lines {}{more} are", lines.join(", "))
            };
            self.warnings.push(format!(
                "{}: {what} damaged and left out; a unit with no other count is counted again",
                path.display()
            ));
        }
        self.paths.push(path.into());
        contents.records.into_iter().for_each(|record| self.insert(record));
    }

    pub(super) fn insert(&mut self, record: Record) {
        if !self.has(&record) {
            self.units.entry(record.unit).or_insert_with(|| Vec::with_capacity(1)).push(record);
        }
    }

    pub(super) fn has(&self, record: &Record) -> bool {
        self.units.get(&record.unit).is_some_and(|known| known.iter().any(|known| known.check == record.check))
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Record> {
        self.units.values().flatten()
    }

    pub(crate) fn len(&self) -> usize {
        self.all().count()
    }

    pub(super) fn paths(&self) -> &[PathBuf] {
        &self.paths
    }

    /// The job that the ledgers are about.
    pub fn job(&self) -> &Job {
        &self.job
    }

    /// A sentence for each file that has damaged lines.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A unit's counts and audits that are not void.
    pub(crate) fn live(&self, unit: usize) -> impl Iterator<Item = &Record> + Clone {
        live(self.units.get(&unit).map_or(&[], Vec::as_slice))
    }

    pub(crate) fn count_of(&self, unit: usize) -> Option<&Record> {
        self.live(unit).find(|record| record.kind == Kind::Count)
    }

    /// The units of a shard or part that have no count, ascending.
    pub fn missing(&self, share: impl Into<Share>) -> Vec<usize> {
        let share = share.into();
        (0..self.job.units()).filter(|&unit| self.job.has(share, unit) && self.count_of(unit).is_none()).collect()
    }

    /// The job's total, or `None` while units are missing.
    ///
    /// # Errors
    /// [`Error::Disputed`] if two records of a unit disagree, or the total is not the published one
    /// up to N = 28. [`Records::disputes`] has the details. For N = 29 see [`Records::doubt`].
    pub fn total(&self) -> Result<Option<u128>> {
        let disputes = self.disputes();
        if disputes.is_empty() || self.doubt_from(&disputes).is_some() {
            return Ok(self.sum());
        }
        let mut lines = Vec::from_iter(disputes.iter().take(NAMED).map(Dispute::to_string));
        lines.extend(
            (disputes.len() > NAMED).then(|| format!("and {} more units are disputed", disputes.len() - NAMED)),
        );
        Err(Error::Disputed(lines.join("\n")))
    }

    /// A warning if the total differs from a published count that rests on one computation, as Q(29) does. Either
    /// may be the wrong one, so [`Records::total`] still gives the total.
    pub fn doubt(&self) -> Option<String> {
        self.doubt_from(&self.disputes())
    }

    fn doubt_from(&self, disputes: &[Dispute]) -> Option<String> {
        let ([mismatch @ Dispute::Total { .. }], n) = (disputes, self.job.size()) else { return None };
        (n > LARGEST_CONFIRMED).then(|| format!("Q({n}) was computed only once, so either may be wrong: {mismatch}"))
    }

    /// Each unit whose records disagree, or if there is none, a total that is not the published one.
    pub fn disputes(&self) -> Vec<Dispute> {
        let disputed = self.units.values().filter(|records| is_disputed(records));
        let mut disputes = Vec::from_iter(disputed.map(|records| self.dispute_of(records)));
        if let Some((total, published)) = self.sum().zip(self.published()).filter(|_| disputes.is_empty()) {
            let ledgers = self.ledgers(0..self.paths.len());
            disputes.extend((total != published).then_some(Dispute::Total { total, published, ledgers }));
        }
        disputes
    }

    fn sum(&self) -> Option<u128> {
        (0..self.job.units()).map(|unit| Some(self.count_of(unit)?.value)).sum()
    }

    /// The published count with which [`Records::total`] compares, if the job has one.
    pub fn published(&self) -> Option<u128> {
        PUBLISHED.get(self.job.size()).copied().filter(|_| !self.job.is_puzzle())
    }

    /// The paths of some files, with none twice.
    fn ledgers(&self, files: impl Iterator<Item = usize>) -> Vec<PathBuf> {
        let mut seen = HashSet::new();
        files.map(|file| &self.paths[file]).filter(|&path| seen.insert(path)).cloned().collect()
    }

    fn dispute_of(&self, records: &[Record]) -> Dispute {
        let (unit, mut values) = (records[0].unit, HashSet::new());
        let sides: Vec<&Record> = live(records).filter(|record| values.insert(record.value)).collect();
        let path = |record: &Record| self.paths[record.place.0].display();
        let claim = |record: &&Record| {
            format!("{} line {} has {} ({})", path(record), record.place.1, record.value, record.source())
        };
        let ledgers = self.ledgers(sides.iter().map(|record| record.place.0));
        Dispute::Unit { unit, claims: sides.iter().map(claim).collect(), ledgers }
    }

    pub(super) fn is_disputed(&self, unit: usize) -> bool {
        self.units.get(&unit).is_some_and(|records| is_disputed(records))
    }

    pub(crate) fn is_confirmed(&self, unit: usize) -> bool {
        self.units.get(&unit).is_some_and(|records| is_confirmed(records))
    }
}

fn read_file(path: &Path, file: usize, expected: Option<&Job>) -> Result<Contents> {
    reading::read(
        File::open(path).map_err(failed(format_args!("cannot read {}", path.display())))?,
        path,
        file,
        expected,
    )
}

fn live(records: &[Record]) -> impl Iterator<Item = &Record> + Clone {
    let is_void = |record: &Record| records.iter().any(|other| other.kind == Kind::Void(record.check));
    records.iter().filter(move |record| !matches!(record.kind, Kind::Void(_)) && !is_void(record))
}

fn is_disputed(records: &[Record]) -> bool {
    live(records).zip(live(records).skip(1)).any(|(a, b)| a.value != b.value)
}

fn is_confirmed(records: &[Record]) -> bool {
    !is_disputed(records) && live(records).zip(live(records).skip(1)).any(|(a, b)| a.way() != b.way())
}
