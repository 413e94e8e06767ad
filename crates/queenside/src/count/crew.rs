//! The devices of a job, each of which serves a queue of the units that it can count.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::card::Cards;
use super::counter::Counter;
use super::finished::Finished;
use super::plan::WorkPlan;
use super::processor::Processor;
use super::queue::Queue;
use super::vigil::{Checker, Vigil};
use super::{choice, memory};
use crate::clock::{IS_BARE, Stopwatch};
use crate::control::Meter;
use crate::error::{Error, Result};
use crate::options::{Engine, Options};
use crate::parallel::on_threads;
use crate::sanity;

/// Work of this many seconds of a core is watched, and starts in the middle.
const LONG_SECONDS: f64 = 120.0;

/// A pace needs work that should take a core this long, or this share. A large unit starts with its slowest steps.
const PACE_SECONDS: f64 = 2.0;
const PACE_SHARE: f64 = 0.002;

pub(crate) struct Crew<'a> {
    pub cards: Option<Cards<'a>>,
    /// It takes what the cards do not.
    pub processor: Processor<'a>,
    /// With the seconds of a core that the count should take.
    pub(super) watch: Option<(Checker<'a>, f64)>,
}

impl<'a> Crew<'a> {
    /// Opens the devices that these options want for these units. `held` is the memory that the caller takes of the cap.
    pub fn open(options: &Options, plan: &'a WorkPlan, units: &[usize], held: usize) -> Result<Self> {
        let processor = Processor::open(options, plan, held)?;
        let cards = Cards::open(&choice::cards(plan, units.iter().copied(), 1.0, options)?, plan, options)?;
        Ok(Self { cards, processor, watch: None })
    }

    /// The same for a first count, which is watched if it is long and the memory allows one more thread.
    pub fn open_watched(options: &Options, plan: &'a WorkPlan, units: &[usize], held: usize) -> Result<Self> {
        let mut crew = Self::open(options, plan, units, held)?;
        let seconds = plan.cost_of(units.iter().copied(), &options.control)? * crew.processor.pace();
        if seconds >= LONG_SECONDS && !IS_BARE {
            let (threads, memory) = memory::share_out(plan, options.memory, held, crew.processor.threads + 1)?;
            if threads > crew.processor.threads {
                (crew.processor.memory_per_thread, crew.watch) = (memory, Some((Checker { plan, memory }, seconds)));
            }
        }
        Ok(crew)
    }

    /// The sum of all the units, if it passes its checks.
    pub fn total(options: &Options, plan: &'a WorkPlan, meter: Meter) -> Result<u128> {
        memory::require_least(plan, 0)?;
        let (units, began) = (Vec::from_iter(0..plan.len()), Stopwatch::start());
        let crew = Self::open_watched(options, plan, &units, 0)?;
        let total = crew.count_watched(&units, meter, |_, _| Ok(()))?;
        let by_another_engine = || {
            let engine = if crew.processor.way().engine == Engine::Join { Engine::Stars } else { Engine::Join };
            let other = Self::open(&options.clone().engine(engine), plan, &units, 0)?;
            other.count(&units, options.control.begin(0.0), |_| Ok(()))
        };
        sanity::checked(&plan.grid.board()?, total, began.elapsed(), options, meter, by_another_engine)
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

    /// As [`Crew::count`]. `each` is told whether it gets a check, and one that differs ends the count with a dispute.
    pub fn count_watched(
        &self,
        units: &[usize],
        meter: Meter,
        each: impl FnMut(&[Finished], bool) -> Result<()> + Send,
    ) -> Result<u128> {
        let (each, has_failed) = (Mutex::new(each), AtomicBool::new(false));
        let tell = |batch: &[Finished], is_check| each.lock().unwrap_or_else(PoisonError::into_inner)(batch, is_check);
        let Some((checker, seconds)) = self.watch else { return self.count(units, meter, |batch| tell(&batch, false)) };
        let report = |first: &Finished, second: Finished| {
            let Finished { unit, value, way, .. } = second;
            let agrees = || match value == first.value {
                true => Ok(()),
                false => Err(Error::Disputed(format!(
                    "this machine miscounts: unit {unit} was {} by {}, and then {value} by {way}. Test its memory and its cooling, or use another",
                    first.value, first.way
                ))),
            };
            tell(&[second], true).and_then(|()| agrees()).inspect_err(|_| has_failed.store(true, Relaxed))
        };
        Vigil::keep(checker, seconds, report, |vigil| {
            self.count(units, meter, |batch| {
                tell(&batch, false)?;
                vigil.offer(&batch);
                // The watch's own error takes the place of this one.
                if has_failed.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
            })
        })
    }

    /// The first units of a plan are lopsided, and their pace says nothing of the whole. So long work that comes in the
    /// plan's order starts with its third quarter. It still ends with the last units, which are short.
    fn middle_first<'b>(&self, units: &'b [usize], cost: f64) -> Cow<'b, [usize]> {
        let plan = self.processor.plan;
        if cost * self.processor.pace() < LONG_SECONDS || !units.is_sorted() {
            return units.into();
        }
        let [middle, late] = [0.5, 0.75].map(|share| {
            let mut left = share * cost;
            let is_past = |&&unit: &&usize| {
                left -= plan.cost(unit);
                left < 0.0
            };
            let unit =
                units.iter().find(is_past).map_or(0, |&unit| plan.band(unit).map_or(unit, |band| band.units.start));
            units.partition_point(|&earlier| earlier < unit)
        });
        [&units[middle..late], &units[..middle], &units[late..]].concat().into()
    }

    /// Counts the units, hands those of each batch to `each` as it ends, and returns their sum.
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
                    card: whole.card,
                };
                let finished = task.units.iter().zip(whole.values).zip(costs).map(finished).collect();
                each.lock().unwrap_or_else(PoisonError::into_inner)(finished)?;
            }
            Ok(sum)
        };
        self.deal(&self.middle_first(units, total_cost), |shares| {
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
            meter.start_work((PACE_SECONDS / self.processor.pace() / total_cost).min(PACE_SHARE));
            on_threads(threads, work).into_iter().sum()
        })
    }
}
