//! Counts recorded units again in another way, and settles disputes.

use std::collections::BTreeSet;

use crate::count::choice::slowness;
use crate::count::crew::{Crew, Finished};
use crate::count::job::{Job, Shard};
use crate::count::way::Way;
use crate::error::{Error, Result, refuse};
use crate::ledger::file::Ledger;
use crate::ledger::record::{Kind, Record, finished_line, void_line, way_name};
use crate::ledger::records::Records;
use crate::options::{Engine, Isa, Options};
use crate::random::Random;

/// Another engine makes the better check, and is worth up to this many times the time.
const WORTH_OF_AN_ENGINE: f64 = 10.0;

const NAMED_HOSTS: usize = 8;

/// The ways to count a job on this machine.
struct Ways<'a> {
    job: &'a Job,
    fastest_first: Vec<Way>,
    /// Those that the options insist on, if they name an engine or a back end.
    chosen: Option<Vec<Way>>,
}

impl<'a> Ways<'a> {
    fn new(job: &'a Job, options: &Options) -> Result<Self> {
        let (usual, mut all) = (Crew::new(options, &job.plan, 0)?.way, Vec::from_iter(Way::all()));
        all.sort_by(|&a, &b| slowness(a, job.size(), job.plan()).total_cmp(&slowness(b, job.size(), job.plan())));
        let chosen = match (options.engine, options.isa) {
            (Engine::Auto, Isa::Auto) => None,
            (engine, Isa::Auto) => Some(all.iter().copied().filter(|way| way.engine == engine).collect()),
            _ => Some(vec![usual]),
        };
        Ok(Self { job, fastest_first: all, chosen })
    }

    fn allowed(&self) -> &[Way] {
        self.chosen.as_ref().unwrap_or(&self.fastest_first)
    }

    /// How many times longer one way takes than another, which may be one that this release does not know.
    fn ratio(&self, way: Way, other: Option<Way>) -> f64 {
        let slowness = |way| slowness(way, self.job.size(), self.job.plan());
        slowness(way) / slowness(other.unwrap_or(self.fastest_first[0]))
    }

    /// The best of some ways with which to check those that have been used.
    fn next(&self, among: &[Way], used: &[Way]) -> Option<Way> {
        let mut unused = among.iter().copied().filter(|way| !used.contains(way));
        let is_worth_it = |&way: &Way| {
            used.iter().all(|used| used.engine != way.engine)
                && self.ratio(way, used.first().copied()) < WORTH_OF_AN_ENGINE
        };
        unused.clone().find(is_worth_it).or_else(|| unused.next())
    }
}

fn in_way(way: Way, options: &Options) -> Options {
    options.clone().engine(way.engine).isa(way.isa.unwrap_or_default())
}

/// The units that an audit will count again, each in a way that has not counted it yet.
#[derive(Clone, Debug)]
pub struct Audit {
    by_way: Vec<(Way, Vec<usize>)>,
    seconds: f64,
}

impl Audit {
    /// Plans an audit of a shard: of `sample` random units that are not yet confirmed, or of all
    /// of them. If the options name an engine or a back end, that is used. Otherwise it is another
    /// engine than the record's, if one takes under ten times as long, or else the fastest other way.
    ///
    /// # Errors
    /// If an option is out of range, or the chosen way is the very one that counted the units.
    pub fn plan(records: &Records, shard: Shard, sample: Option<usize>, seed: u64, options: &Options) -> Result<Self> {
        let ways = Ways::new(records.job(), options)?;
        let among = ways.allowed();
        let counted = || {
            (0..records.job().units()).filter(|&unit| shard.contains(unit)).filter_map(|unit| records.count_of(unit))
        };
        let pick = |count: &Record| {
            let used: Vec<Way> = records.live(count.unit).filter_map(Record::known_way).collect();
            let lacks_chosen = ways.chosen.is_some() && !used.iter().any(|way| among.contains(way));
            ways.next(among, &used).filter(|_| lacks_chosen || !records.is_confirmed(count.unit))
        };
        let picks: Vec<(&Record, Way)> = counted().filter_map(|count| Some((count, pick(count)?))).collect();
        if ways.chosen.is_some() && picks.is_empty() && counted().any(|count| !records.is_confirmed(count.unit)) {
            refuse!("the units were counted with {}, so an audit needs another engine or back end", way_name(among[0]));
        }
        Ok(Self::of(picks, &ways, sample, seed))
    }

    /// As [`Audit::plan`], for the units that rest on one host's word: it has a record of them, and no other has.
    /// The way is another than the recorded ones where there is one.
    ///
    /// # Errors
    /// If an option is out of range, or no record is from that host.
    pub fn of_host(
        records: &Records,
        host: &str,
        shard: Shard,
        sample: Option<usize>,
        seed: u64,
        options: &Options,
    ) -> Result<Self> {
        let (ways, units) = (Ways::new(records.job(), options)?, || 0..records.job().units());
        if !units().any(|unit| records.live(unit).any(|record| record.is_from(host))) {
            let hosts = BTreeSet::from_iter(
                units().flat_map(|unit| records.live(unit)).filter_map(|record| record.field("host")),
            );
            let known = Vec::from_iter(hosts.into_iter().take(NAMED_HOSTS)).join(", ");
            refuse!(
                "no record is from the host {host:?}; {}",
                if known.is_empty() { "none names its host".into() } else { format!("some are from {known}") }
            );
        }
        let among = ways.allowed();
        let pick = |unit: usize| {
            let count = records.count_of(unit).filter(|_| records.live(unit).all(|record| record.is_from(host)))?;
            let used = Vec::from_iter(records.live(unit).filter_map(Record::known_way));
            Some((count, ways.next(among, &used).or(among.first().copied())?))
        };
        Ok(Self::of(units().filter(|&unit| shard.contains(unit)).filter_map(pick).collect(), &ways, sample, seed))
    }

    fn of(mut picks: Vec<(&Record, Way)>, ways: &Ways, sample: Option<usize>, seed: u64) -> Self {
        let among = ways.allowed();
        if let Some(sample) = sample {
            Random::new(seed).shuffle(&mut picks);
            picks.truncate(sample);
            picks.sort_by_key(|pick| pick.0.unit);
        }
        let seconds = picks.iter().map(|&(count, way)| count.seconds * ways.ratio(way, count.known_way())).sum();
        let units = |way| Vec::from_iter(picks.iter().filter(|pick| pick.1 == way).map(|pick| pick.0.unit));
        let by_way = among.iter().map(|&way| (way, units(way))).filter(|way| !way.1.is_empty());
        Self { by_way: by_way.collect(), seconds }
    }

    /// Each way, with the units that it will count.
    pub fn by_way(&self) -> impl Iterator<Item = (Way, &[usize])> {
        self.by_way.iter().map(|(way, units)| (*way, &units[..]))
    }

    /// As [`Audit::by_way`], with only the back ends: `None` for the walk.
    pub fn ways(&self) -> impl Iterator<Item = (Option<Isa>, &[usize])> {
        self.by_way().map(|(way, units)| (way.isa, units))
    }

    /// Roughly how long it will take on one core, going by the recorded times.
    pub fn seconds(&self) -> f64 {
        self.seconds
    }
}

/// What [`Ledger::recount`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recount {
    /// The unit's count.
    pub value: u128,
    /// The two ways that agree on it.
    pub agreeing: [Way; 2],
    /// Their back ends: `None` for the walk.
    pub ways: [Option<Isa>; 2],
    /// The line and the value of each record that was voided.
    pub voided: Vec<(usize, u128)>,
}

impl Ledger {
    /// Carries out an audit, and records each result. A mismatch is recorded too, and
    /// [`Records::total`] then reports it.
    ///
    /// # Errors
    /// As for [`Ledger::count`].
    pub fn audit(&mut self, audit: &Audit, options: &Options) -> Result<()> {
        let (meter, all) = (options.control.begin(0.0), audit.ways().map(|way| way.1.len()).sum::<usize>());
        for (way, units) in audit.by_way() {
            self.records().job().check_units(units)?;
            self.record(
                self.crew(&in_way(way, options), units.len())?,
                Kind::Audit,
                units,
                meter.part(units.len() as f64 / all as f64),
            )?;
        }
        Ok(())
    }

    /// Counts a unit until two ways agree, records both, and voids every record that differs.
    /// If the options name an engine or a back end, that is the first way.
    ///
    /// # Errors
    /// As for [`Ledger::count`]; [`Error::Disputed`] if no two ways agree.
    pub fn recount(&mut self, unit: usize, options: &Options) -> Result<Recount> {
        let (job, mut results) = (self.records().job().clone(), Vec::<Finished>::new());
        let ways = Ways::new(&job, options)?;
        job.check_units(&[unit])?;
        let next = |results: &[Finished]| match &ways.chosen {
            Some(chosen) if results.is_empty() => chosen.first().copied(),
            _ => ways.next(&ways.fastest_first, &Vec::from_iter(results.iter().map(|result| result.way))),
        };
        while let Some(way) = next(&results) {
            let new =
                self.crew(&in_way(way, options), 0)?.collect(&job.plan, &[unit], options.control.begin(0.0))?.remove(0);
            let Some(old) = results.iter().find(|old| old.value == new.value) else {
                results.push(new);
                continue;
            };
            let wrong: Vec<&Record> = self.records().live(unit).filter(|record| record.value != new.value).collect();
            let voided = wrong.iter().map(|record| (record.place.1, record.value)).collect();
            let mut lines =
                vec![finished_line(&self.seal, Kind::Count, old), finished_line(&self.seal, Kind::Audit, &new)];
            lines.extend(wrong.iter().map(|record| void_line(&self.seal, record)));
            self.append(&lines).and_then(|()| self.sync())?;
            return Ok(Recount { value: new.value, agreeing: [old.way, new.way], ways: [old.isa, new.isa], voided });
        }
        Err(Error::Disputed(format!(
            "no two ways of counting unit {unit} agree on this machine, so nothing was voided; try another"
        )))
    }
}
