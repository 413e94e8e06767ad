//! Counts recorded units again in another way, and settles disputes.

use crate::count::worker::Crew;
use crate::error::refuse;
use crate::ledger::record::{Kind, Record, finished_line, void_line, way_name};
use crate::search::random::Random;
use crate::simd::Backend;
use crate::{Engine, Error, Finished, Isa, Ledger, Options, Records, Result, Shard};

/// The join on a back end, or `None` for the walk.
type Way = Option<Isa>;

/// The ways to count on this machine, fastest first.
fn ways() -> impl Iterator<Item = Way> {
    Isa::available().map(Some).chain([None])
}

/// The way that the options insist on, if they do.
fn chosen_way(records: &Records, options: &Options) -> Result<Option<Way>> {
    let way = Crew::new(options, &records.job().plan, 0)?.backend.map(Backend::isa);
    Ok((options.engine == Engine::Walk || options.isa != Isa::Auto).then_some(way))
}

fn in_way(way: Way, options: &Options) -> Options {
    options.clone().engine(way.map_or(Engine::Walk, |_| Engine::Join)).isa(way.unwrap_or_default())
}

/// Roughly how many times longer than with AVX-512 a unit takes. The walk falls behind as boards grow.
fn slowness(way: &str, n: usize) -> f64 {
    match way.rsplit('=').next() {
        Some("avx512") => 1.0,
        Some("avx2") => 2.0,
        Some("portable") => 5.0,
        _ => 50.0 * 1.3f64.powi(n as i32 - 18).max(0.1),
    }
}

/// The units that an audit will count again, each in a way that has not counted it yet.
#[derive(Clone, Debug)]
pub struct Audit {
    by_way: Vec<(Way, Vec<usize>)>,
    seconds: f64,
}

impl Audit {
    /// Plans an audit of a shard: of `sample` random units that are not yet confirmed, or of all
    /// of them. If the options name the walk or a back end, that is used; otherwise the fastest other.
    ///
    /// # Errors
    /// If an option is out of range, or the chosen way is the very one that counted the units.
    pub fn plan(records: &Records, shard: Shard, sample: Option<usize>, seed: u64, options: &Options) -> Result<Self> {
        let (chosen, n) = (chosen_way(records, options)?, records.job().size());
        let ways: Vec<(Way, String)> =
            ways().filter(|&way| chosen.is_none_or(|chosen| chosen == way)).map(|way| (way, way_name(way))).collect();
        let counted = || {
            (0..records.job().units()).filter(|&unit| shard.contains(unit)).filter_map(|unit| records.count_of(unit))
        };
        let new_way =
            |count: &Record| ways.iter().position(|way| records.live(count.unit).all(|record| record.way() != way.1));
        let wanted = counted().filter(|count| chosen.is_some() || !records.is_confirmed(count.unit));
        let mut picks: Vec<(&Record, usize)> = wanted.filter_map(|count| Some((count, new_way(count)?))).collect();
        if chosen.is_some() && picks.is_empty() && counted().any(|count| !records.is_confirmed(count.unit)) {
            refuse!("the units were counted with {}, so an audit needs another engine or back end", ways[0].1);
        }
        if let Some(sample) = sample {
            Random::new(seed).shuffle(&mut picks);
            picks.truncate(sample);
            picks.sort_by_key(|pick| pick.0.unit);
        }
        let seconds = picks
            .iter()
            .map(|&(count, way)| count.seconds * slowness(&ways[way].1, n) / slowness(count.way(), n))
            .sum();
        let units = |index| Vec::from_iter(picks.iter().filter(|pick| pick.1 == index).map(|pick| pick.0.unit));
        let by_way = ways.iter().enumerate().map(|(index, way)| (way.0, units(index))).filter(|way| !way.1.is_empty());
        Ok(Self { by_way: by_way.collect(), seconds })
    }

    /// Each back end of the join, or `None` for the walk, with the units that it will count.
    pub fn ways(&self) -> impl Iterator<Item = (Option<Isa>, &[usize])> {
        self.by_way.iter().map(|(way, units)| (*way, &units[..]))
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
    /// The two ways that agree on it: back ends of the join, or `None` for the walk.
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
        for (way, units) in audit.ways() {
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
    /// If the options name the walk or a back end, that is the first way.
    ///
    /// # Errors
    /// As for [`Ledger::count`]; [`Error::Disputed`] if no two ways agree.
    pub fn recount(&mut self, unit: usize, options: &Options) -> Result<Recount> {
        let (job, chosen, mut results) =
            (self.records().job().clone(), chosen_way(self.records(), options)?, Vec::<Finished>::new());
        job.check_units(&[unit])?;
        for way in chosen.into_iter().chain(ways().filter(|&way| Some(way) != chosen)) {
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
            return Ok(Recount { value: new.value, ways: [old.isa, new.isa], voided });
        }
        Err(Error::Disputed(format!(
            "no two ways of counting unit {unit} agree on this machine, so nothing was voided; try another"
        )))
    }
}
