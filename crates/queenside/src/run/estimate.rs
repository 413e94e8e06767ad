//! Predicts a count's time from a sample of its batches: units for the processor, and all of one `q` for a card.
//!
//! A batch's turn comes at `x / cost`, where the `x` of neighbours are spread evenly over 0
//! to 1. So wherever the sample is cut off, it is stratified along the plan and proportional to
//! cost, and each batch's chance of being in it is known (priority sampling, after Duffield, Lund and Thorup).
//! Of a long batch only a random part is counted, so that many fit the time.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use crate::clock::{self, Stopwatch};
use crate::control::Meter;
use crate::count::counter::Counter;
use crate::count::crew::Crew;
use crate::count::job::Job;
use crate::count::memory;
use crate::count::part::Part;
use crate::error::Result;
use crate::options::Options;
use crate::parallel::on_threads;
use crate::random::Random;
use crate::sample::approximate::approximate;
use crate::sample::runs::Budget;
use crate::sample::statistics::student;

/// The parts that a thread or a card should get through in its time.
const PARTS_A_MEMBER: f64 = 150.0;

/// The share of the time for the few units that cards leave to the processor.
const SHARE_BESIDE_CARDS: u32 = 20;

/// The share of the time for the approximate count.
const SHARE_OF_COUNT: u32 = 10;

/// An error range needs this many batches.
const FEWEST: usize = 2;

/// A prediction. Its numbers are estimates unless every unit was sampled.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The units that were counted, whole or in part.
    pub sampled: usize,
    /// The samples in which they were counted. A card takes many units in one.
    pub samples: usize,
    /// The threads that the times assume.
    pub threads: usize,
    /// The cards that they assume.
    pub cards: usize,
    /// The time of the whole count on this machine.
    pub seconds: f64,
    /// The processor's share of the work, on one core.
    pub core_seconds: f64,
    /// Where that lies, with about 95% confidence, if the machine keeps its pace.
    pub core_seconds_range: RangeInclusive<f64>,
    /// The cards' share of the work, on one card.
    pub card_seconds: f64,
    /// Where that lies.
    pub card_seconds_range: RangeInclusive<f64>,
    /// The memory of all threads at the sample's peak.
    pub bytes: usize,
    /// The most memory that they would take for any unit.
    pub most_bytes: usize,
    /// The most memory that is taken on any card.
    pub card_bytes: usize,
    /// The count, as [`approximate_count`](crate::approximate_count) gives it.
    pub total: f64,
    /// Where the count lies, with about 95% confidence. If sampling found too few completions, that is from 0 to infinity.
    pub total_range: RangeInclusive<f64>,
}

/// A batch, or a part of one, that has been counted.
struct Sample {
    units: Range<usize>,
    parts: usize,
    value: u128,
    seconds: f64,
    bytes: usize,
}

/// What one device's units come to.
struct Prediction {
    sampled: usize,
    samples: usize,
    members: usize,
    /// On one of them.
    seconds: f64,
    range: RangeInclusive<f64>,
    peak_bytes: usize,
    /// Their sum, if the sample was all of them.
    total: Option<u128>,
}

impl Job {
    /// Counts a sample of units, starting no more once `budget` has passed, and predicts the whole.
    ///
    /// # Errors
    /// As for [`Job::count_units`].
    pub fn estimate(&self, budget: Duration, options: &Options) -> Result<Estimate> {
        clock::require("an estimate")?;
        let units = Vec::from_iter(0..self.units());
        let (crew, meter) = (Crew::open(options, &self.plan, &units, 0)?, options.control.begin(0.0));
        let budgets = [budget - budget / SHARE_OF_COUNT, budget / SHARE_BESIDE_CARDS];
        let all: Vec<Prediction> = crew.deal(&units, |shares| {
            let predict = |(&(counter, units), budget)| self.predict(counter, units, budget, meter.part(0.0));
            shares.iter().zip(budgets).map(predict).collect::<Result<_>>()
        })?;
        let (total, total_range) = match all.iter().map(|share| share.total).sum::<Option<u128>>() {
            Some(total) => (total as f64, total as f64..=total as f64),
            None => approximate(
                &self.plan.grid.board()?,
                Budget::Time(budget / SHARE_OF_COUNT),
                0,
                options,
                meter.part(0.0),
            )?
            .map_or((0.0, 0.0..=f64::INFINITY), |found| (found.estimate, found.range)),
        };
        meter.finish();

        let (own, cards) = all.split_last().expect("the processor is the last");
        let (threads, lists) = (own.members, crew.processor.memory_per_thread);
        let cores = threads.min(std::thread::available_parallelism().map_or(threads, usize::from));
        let on_one_core = |seconds: f64| seconds / threads as f64 * cores as f64;
        Ok(Estimate {
            sampled: all.iter().map(|share| share.sampled).sum(),
            samples: all.iter().map(|share| share.samples).sum(),
            threads,
            cards: cards.first().map_or(0, |cards| cards.members),
            seconds: all.iter().map(|share| share.seconds / share.members as f64).fold(0.0, f64::max),
            core_seconds: on_one_core(own.seconds),
            core_seconds_range: on_one_core(*own.range.start())..=on_one_core(*own.range.end()),
            card_seconds: cards.first().map_or(0.0, |cards| cards.seconds),
            card_seconds_range: cards.first().map_or(0.0..=0.0, |cards| cards.range.clone()),
            bytes: memory::most(&self.plan, threads, own.peak_bytes.min(lists)),
            most_bytes: memory::most(&self.plan, threads, lists),
            card_bytes: crew.cards.as_ref().map_or(0, |cards| cards.bytes),
            total,
            total_range,
        })
    }

    /// The units are whole batches of this device.
    fn predict(&self, counter: &dyn Counter, units: &[usize], budget: Duration, meter: Meter) -> Result<Prediction> {
        let (began, control) = (Stopwatch::start(), meter.control());
        let batch = |unit: usize| counter.batch_of(unit).expect("the device counts its units");
        let turn = |(&first, place): (&usize, usize)| {
            let spread = (place as f64 * 0.618_033_988_749_894_9).fract();
            Ok((spread / self.plan.cost_of(batch(first), control)?, first))
        };
        let firsts = units.iter().filter(|&&unit| batch(unit).start == unit);
        let mut turns = firsts.zip(1..).map(turn).collect::<Result<Vec<(f64, usize)>>>()?;
        turns.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        // On a slow machine, the turns of a large board could use up all the time.
        let sample = sample(counter, &turns, budget.saturating_sub(began.elapsed()).max(budget / 2), meter)?;

        let cut = turns.get(sample.len()).map_or(f64::INFINITY, |turn| turn.0);
        let mut rest = self.plan.cost_of(turns[sample.len()..].iter().flat_map(|turn| batch(turn.1)), control)?;
        let (mut costs, mut chances) = (Vec::new(), Vec::new());
        for Sample { units, parts, .. } in &sample {
            let (whole, parts) = (self.plan.cost_of(units.clone(), control)?, *parts as f64);
            costs.push(whole / parts);
            chances.push((whole * cut).min(0.999) / parts);
            rest += whole / parts * (parts - 1.0);
        }
        let (seconds, range) =
            extrapolate(&Vec::from_iter(sample.iter().map(|part| part.seconds)), &costs, &chances, rest);
        Ok(Prediction {
            sampled: sample.iter().map(|part| part.units.len()).sum(),
            samples: sample.len(),
            members: counter.members(),
            seconds,
            range,
            peak_bytes: sample.iter().map(|part| part.bytes).max().unwrap_or(0),
            total: (rest == 0.0).then(|| sample.iter().map(|part| part.value).sum()),
        })
    }
}

/// Counts the first batches, in turn. Those under way are waited for: dropping them would favour the quick ones.
fn sample(counter: &dyn Counter, turns: &[(f64, usize)], budget: Duration, meter: Meter) -> Result<Vec<Sample>> {
    let (next, next_seat, began) = (AtomicUsize::new(0), AtomicUsize::new(0), Stopwatch::start());
    let goes_on = |turn: usize| (turn < turns.len() && (turn < FEWEST || began.elapsed() < budget)).then_some(turn + 1);
    let shares = on_threads(counter.seats().min(turns.len()), || {
        let (mut seat, mut sample) = (counter.seat(next_seat.fetch_add(1, Relaxed)), Vec::new());
        while let Ok(turn) = next.fetch_update(Relaxed, Relaxed, goes_on) {
            let units = counter.batch_of(turns[turn].1).expect("the device counts its units");
            let parts = counter.parts_of(units.clone(), budget.as_secs_f64() / PARTS_A_MEMBER);
            let part = Part { index: Random::new(units.start as u64).below(parts), of: parts };
            let counted = seat.count(&Vec::from_iter(units.clone()), part, meter)?;
            let value = counted.values.iter().sum();
            sample.push(Sample { units, parts, value, seconds: counted.seconds, bytes: seat.bytes() });
        }
        Ok(sample)
    });
    Ok(shares.into_iter().collect::<Result<Vec<Vec<Sample>>>>()?.into_iter().flatten().collect())
}

/// The sum of some measure over all units, and its range. `rest` is the cost of what was not sampled.
fn extrapolate(values: &[f64], costs: &[f64], chances: &[f64], rest: f64) -> (f64, RangeInclusive<f64>) {
    // An empty `sum` would be -0.
    let known = values.iter().fold(0.0, |sum, value| sum + value);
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
    let (total, margin) =
        (known + ratio * rest, student(freedom) * (errors.sum::<f64>() * (freedom + 1.0) / freedom).sqrt());
    (total, (total - margin).max(known)..=total + margin)
}
