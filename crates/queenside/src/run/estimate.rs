//! Predicts a count, and its time, from a sample of its units.
//!
//! A unit's turn comes at `x / cost`, where the `x` of neighbouring units are spread evenly over 0
//! to 1. So wherever the sample is cut off, it is stratified along the plan and proportional to
//! cost, and each unit's chance of being in it is known (priority sampling, after Duffield, Lund and Thorup).

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use crate::count::memory;
use crate::count::worker::Crew;
use crate::{Finished, Job, Options, Result};

/// An error range needs this many units.
const FEWEST: usize = 2;

/// A prediction. Its numbers are estimates unless every unit was sampled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The units that were counted.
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

impl Job {
    /// Counts a sample of units, starting no more once `budget` has passed, and predicts the whole.
    ///
    /// # Errors
    /// As for [`Job::count_units`].
    pub fn estimate(&self, budget: Duration, options: &Options) -> Result<Estimate> {
        let (crew, began) = (Crew { longest_run: 1, ..Crew::new(options, &self.plan, 0)? }, Instant::now());
        let spread = |unit: usize| ((unit + 1) as f64 * 0.618_033_988_749_894_9).fract();
        let mut turns: Vec<(f64, usize)> =
            (0..self.units()).map(|unit| (spread(unit) / self.plan.cost(unit), unit)).collect();
        turns.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (order, mut sample) = (Vec::from_iter(turns.iter().map(|turn| turn.1)), Vec::new());
        // Units that are under way are waited for: dropping them would favour the quick ones.
        crew.count(&self.plan, &order, options.control.begin(0.0), |finished| {
            sample.push(finished);
            let is_enough = began.elapsed() >= budget && sample.len() + crew.threads > FEWEST;
            Ok(if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;

        let cut = turns.get(sample.len()).map_or(f64::INFINITY, |turn| turn.0);
        let rest: f64 = order[sample.len()..].iter().map(|&unit| self.plan.cost(unit)).sum();
        let costs: Vec<f64> = sample.iter().map(|finished| self.plan.cost(finished.unit)).collect();
        let predict =
            |measure: fn(&Finished) -> f64| extrapolate(&Vec::from_iter(sample.iter().map(measure)), &costs, cut, rest);
        let ((total, total_range), (thread_seconds, _)) =
            (predict(|unit| unit.value as f64), predict(|unit| unit.seconds));
        let threads = crew.threads;
        let cores = threads.min(std::thread::available_parallelism().map_or(threads, usize::from));
        let seconds = thread_seconds / threads as f64;
        let peak = sample.iter().map(|finished| finished.bytes).max().unwrap_or(0);
        let bytes = memory::most(&self.plan, threads, peak.min(crew.memory_per_thread));
        let (core_seconds, most_bytes) =
            (seconds * cores as f64, memory::most(&self.plan, threads, crew.memory_per_thread));
        Ok(Estimate { sampled: sample.len(), threads, seconds, core_seconds, bytes, most_bytes, total, total_range })
    }
}

/// The sum of some measure over all units, and its range. `rest` is the cost of those not sampled.
fn extrapolate(values: &[f64], costs: &[f64], cut: f64, rest: f64) -> (f64, RangeInclusive<f64>) {
    let known: f64 = values.iter().sum();
    if rest == 0.0 {
        return (known, known..=known);
    }
    let chances = || costs.iter().map(|cost| (cost * cut).min(0.999));
    // Each sampled unit stands for this many that were not.
    let weighed = |numbers: &[f64]| {
        numbers.iter().zip(chances()).map(|(number, chance)| number * (1.0 / chance - 1.0)).sum::<f64>()
    };
    let ratio = weighed(values) / weighed(costs);
    let errors = values
        .iter()
        .zip(costs)
        .zip(chances())
        .map(|((value, cost), chance)| (1.0 - chance) * ((value - ratio * cost) / chance).powi(2));
    let freedom = (values.len() as f64 - 1.0).max(1.0);
    // Student's 97.5% point, to within 3%.
    let student = 1.96 + 2.8 / freedom + 7.9 / freedom.powi(3);
    let (total, margin) = (known + ratio * rest, student * (errors.sum::<f64>() * (freedom + 1.0) / freedom).sqrt());
    (total, (total - margin).max(known)..=total + margin)
}
