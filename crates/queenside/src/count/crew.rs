//! The devices of a job, each of which serves a queue of the units that it can count.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::card::Cards;
use super::choice;
use super::counter::Counter;
use super::plan::WorkPlan;
use super::processor::Processor;
use super::queue::Queue;
use super::way::Way;
use crate::control::Meter;
use crate::error::Result;
use crate::options::Options;
use crate::parallel::on_threads;

/// A unit that has been counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finished {
    /// Its number.
    pub unit: usize,
    /// Its count, with its weights.
    pub value: u128,
    /// The time that it took, summed over threads or cards. Units that a card counts together share theirs by cost.
    pub seconds: f64,
    /// The engine that counted it, and what that ran on.
    pub way: Way,
}

pub(crate) struct Crew<'a> {
    pub cards: Option<Cards<'a>>,
    /// It takes what the cards do not.
    pub processor: Processor<'a>,
}

impl<'a> Crew<'a> {
    /// Opens the devices that these options want for these units. `held` is the memory that the caller takes of the cap.
    pub fn open(options: &Options, plan: &'a WorkPlan, units: &[usize], held: usize) -> Result<Self> {
        let processor = Processor::open(options, plan, held)?;
        let cards = Cards::open(&choice::cards(plan, units.iter().copied(), 1.0, options)?, plan, options)?;
        Ok(Self { cards, processor })
    }

    /// The sum of all the units.
    pub fn total(options: &Options, plan: &'a WorkPlan, meter: Meter) -> Result<u128> {
        let units = Vec::from_iter(0..plan.len());
        Self::open(options, plan, &units, 0)?.count(&units, meter, |_| Ok(()))
    }

    /// Some units, in ascending order.
    pub fn collect(&self, units: &[usize], meter: Meter) -> Result<Vec<Finished>> {
        let (mut units, mut all) = (units.to_vec(), Vec::new());
        units.sort_unstable();
        self.count(&units, meter, |finished| {
            all.extend(finished);
            Ok(())
        })?;
        all.sort_by_key(|finished| finished.unit);
        Ok(all)
    }

    /// Each device with its units, in their order.
    pub fn deal<T>(&self, units: &[usize], work: impl FnOnce(&[(&dyn Counter, &[usize])]) -> T) -> T {
        let Some(cards) = &self.cards else { return work(&[(&self.processor, units)]) };
        let (theirs, rest): (Vec<usize>, Vec<usize>) = units.iter().partition(|&&unit| cards.batch_of(unit).is_some());
        work(&[(cards, &theirs), (&self.processor, &rest)])
    }

    /// Starts the units in order, hands those of each batch to `each` as it ends, and returns their sum.
    pub fn count(
        &self,
        units: &[usize],
        meter: Meter,
        each: impl FnMut(Vec<Finished>) -> Result<()> + Send,
    ) -> Result<u128> {
        let plan = self.processor.plan;
        let total_cost = plan.cost_of(units.iter().copied(), meter.control())?;
        let (each, has_failed) = (Mutex::new(each), AtomicBool::new(false));
        let serve = |queue: &Queue, seat: usize| {
            let (mut opened, mut sum) = (None, 0);
            let tasks = std::iter::repeat_with(|| queue.take()).take_while(|tasks| !tasks.is_empty()).flatten();
            for task in tasks.take_while(|_| !has_failed.load(Relaxed)) {
                let costs = Vec::from_iter(task.units.iter().map(|&unit| plan.cost(unit)));
                let (seat, cost) = (opened.get_or_insert_with(|| queue.counter.seat(seat)), costs.iter().sum::<f64>());
                let counted = seat.count(task.units, task.part, meter.part(cost / total_cost).split(task.part.of))?;
                let Some(whole) = queue.end(&task, counted) else { continue };
                sum += whole.values.iter().sum::<u128>();
                let finished = |((&unit, value), own_cost): ((&usize, u128), f64)| Finished {
                    unit,
                    value,
                    seconds: whole.seconds * own_cost / cost,
                    way: queue.counter.way(),
                };
                let finished = task.units.iter().zip(whole.values).zip(costs).map(finished).collect();
                each.lock().unwrap_or_else(PoisonError::into_inner)(finished)?;
            }
            Ok(sum)
        };
        self.deal(units, |shares| {
            let queues = Vec::from_iter(shares.iter().map(|&(counter, units)| Queue::new(counter, units)));
            let seats =
                Vec::from_iter(queues.iter().flat_map(|queue| (0..queue.seats()).map(move |seat| (queue, seat))));
            // Where threads are short, one takes several seats in turn.
            let (threads, seats) = (seats.len(), Mutex::new(seats.into_iter()));
            let next_seat = || seats.lock().unwrap_or_else(PoisonError::into_inner).next();
            let work = || {
                let sums = std::iter::from_fn(next_seat).map(|(queue, seat)| serve(queue, seat));
                sums.sum::<Result<u128>>().inspect_err(|_| has_failed.store(true, Relaxed))
            };
            on_threads(threads, work).into_iter().sum()
        })
    }
}
