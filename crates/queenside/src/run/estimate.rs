//! Predicts a count, and its time, from a sample of its units.
//!
//! A unit's turn comes at `x / cost`, where the `x` of neighbouring units are spread evenly over 0
//! to 1. So wherever the sample is cut off, it is stratified along the plan and proportional to
//! cost, and each unit's chance of being in it is known (priority sampling, after Duffield, Lund and Thorup).
//! Of a long unit only a random part is counted, so that many units fit the time.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::clock::{self, Stopwatch};
use crate::count::choice::slowness;
use crate::count::crew::{Crew, count_part};
use crate::count::job::Job;
use crate::count::memory;
use crate::count::part::Part;
use crate::error::Result;
use crate::options::Options;
use crate::parallel::on_threads;
use crate::random::Random;

/// The parts that a thread should get through in its time.
const PARTS_A_THREAD: f64 = 150.0;

/// A shorter part would be slowed too much by the lists that a unit makes once.
const SHORTEST_SECONDS: f64 = 1.0;

/// An error range needs this many units.
const FEWEST: usize = 2;

/// A prediction. Its numbers are estimates unless every unit was sampled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The units that were counted, whole or in part.
    pub sampled: usize,
    /// The threads that the times assume.
    pub threads: usize,
    /// The time of the whole count on this machine.
    pub seconds: f64,
    /// The same work on one core.
    pub core_seconds: f64,
    /// The memory of all threads at the sample's peak.
    pub bytes: usize,
    /// The most memory that they would take for any unit.
    pub most_bytes: usize,
    /// The count.
    pub total: f64,
    /// Where the count lies, with about 95% confidence.
    pub total_range: RangeInclusive<f64>,
}

/// A unit, or a part of one, that has been counted.
struct Sample {
    unit: usize,
    parts: usize,
    value: u128,
    seconds: f64,
    bytes: usize,
}

impl Job {
    /// Counts a sample of units, starting no more once `budget` has passed, and predicts the whole.
    ///
    /// # Errors
    /// As for [`Job::count_units`].
    pub fn estimate(&self, budget: Duration, options: &Options) -> Result<Estimate> {
        clock::require("an estimate")?;
        let (crew, began) = (Crew::new(options, &self.plan, 0)?, Stopwatch::start());
        let turn = |unit: usize| {
            let spread = ((unit + 1) as f64 * 0.618_033_988_749_894_9).fract();
            options.control.check().map(|()| (spread / self.plan.cost(unit), unit))
        };
        let mut turns = (0..self.units()).map(turn).collect::<Result<Vec<(f64, usize)>>>()?;
        turns.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let sample = self.sample(&turns, crew, budget.saturating_sub(began.elapsed()), options)?;

        let cut = turns.get(sample.len()).map_or(f64::INFINITY, |turn| turn.0);
        let costs = Vec::from_iter(sample.iter().map(|part| self.plan.cost(part.unit) / part.parts as f64));
        let chance = |part: &Sample| (self.plan.cost(part.unit) * cut).min(0.999) / part.parts as f64;
        let chances = Vec::from_iter(sample.iter().map(chance));
        let rest = self.plan.cost_of(turns[sample.len()..].iter().map(|turn| turn.1), &options.control)?
            + sample.iter().zip(&costs).map(|(part, cost)| cost * (part.parts - 1) as f64).sum::<f64>();
        let predict = |measure: fn(&Sample) -> f64| {
            extrapolate(&Vec::from_iter(sample.iter().map(measure)), &costs, &chances, rest)
        };
        let ((total, total_range), (thread_seconds, _)) =
            (predict(|part| part.value as f64), predict(|part| part.seconds));
        let threads = crew.threads;
        let cores = threads.min(std::thread::available_parallelism().map_or(threads, usize::from));
        let seconds = thread_seconds / threads as f64;
        let peak = sample.iter().map(|part| part.bytes).max().unwrap_or(0);
        let bytes = memory::most(&self.plan, threads, peak.min(crew.memory_per_thread));
        let (core_seconds, most_bytes) =
            (seconds * cores as f64, memory::most(&self.plan, threads, crew.memory_per_thread));
        Ok(Estimate { sampled: sample.len(), threads, seconds, core_seconds, bytes, most_bytes, total, total_range })
    }

    /// Counts the first units, in turn. Those under way are waited for: dropping them would favour the quick ones.
    fn sample(&self, turns: &[(f64, usize)], crew: Crew, budget: Duration, options: &Options) -> Result<Vec<Sample>> {
        let (plan, meter, next, began) =
            (&*self.plan, options.control.begin(0.0), AtomicUsize::new(0), Stopwatch::start());
        let seconds_a_part = (budget.as_secs_f64() / PARTS_A_THREAD).max(SHORTEST_SECONDS);
        let cost_a_part = seconds_a_part / slowness(crew.way, self.size(), self.plan());
        let goes_on =
            |turn: usize| (turn < turns.len() && (turn < FEWEST || began.elapsed() < budget)).then_some(turn + 1);
        let shares = on_threads(crew.threads.min(turns.len()), || {
            let (mut worker, mut sample) = (crew.worker(plan), Vec::new());
            while let Ok(turn) = next.fetch_update(Relaxed, Relaxed, goes_on) {
                let (unit, started) = (turns[turn].1, Stopwatch::start());
                let most = plan.terms(unit).map(|terms| Part::most(&terms, crew.way.engine)).min().unwrap_or(1);
                let parts = ((plan.cost(unit) / cost_a_part).round() as usize).clamp(1, most);
                let part = Part { index: Random::new(unit as u64).below(parts), of: parts };
                let value = count_part(&mut *worker, plan, unit, part, meter.part(0.0))?;
                sample.push(Sample {
                    unit,
                    parts,
                    value,
                    seconds: started.elapsed().as_secs_f64(),
                    bytes: worker.bytes(),
                });
            }
            Ok(sample)
        });
        let sample = shares.into_iter().collect::<Result<Vec<Vec<Sample>>>>()?;
        meter.finish();
        Ok(sample.into_iter().flatten().collect())
    }
}

/// The sum of some measure over all units, and its range. `rest` is the cost of what was not sampled.
fn extrapolate(values: &[f64], costs: &[f64], chances: &[f64], rest: f64) -> (f64, RangeInclusive<f64>) {
    let known: f64 = values.iter().sum();
    if rest == 0.0 {
        return (known, known..=known);
    }
    // Each sample stands for this many that were not.
    let weighed = |numbers: &[f64]| {
        numbers.iter().zip(chances).map(|(number, chance)| number * (1.0 / chance - 1.0)).sum::<f64>()
    };
    let ratio = weighed(values) / weighed(costs);
    let errors = values
        .iter()
        .zip(costs)
        .zip(chances)
        .map(|((value, cost), chance)| (1.0 - chance) * ((value - ratio * cost) / chance).powi(2));
    let freedom = (values.len() as f64 - 1.0).max(1.0);
    // Student's 97.5% point, to within 3%.
    let student = 1.96 + 2.8 / freedom + 7.9 / freedom.powi(3);
    let (total, margin) = (known + ratio * rest, student * (errors.sum::<f64>() * (freedom + 1.0) / freedom).sqrt());
    (total, (total - margin).max(known)..=total + margin)
}
