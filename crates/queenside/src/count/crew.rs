//! Counts the units of a plan on threads, with any engine of the colour split.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::join::Join;
use super::part::Part;
use super::plan::WorkPlan;
use super::stars::Stars;
use super::walk::Walk;
use super::way::Way;
use super::worker::Worker;
use super::{choice, memory};
use crate::clock::Stopwatch;
use crate::control::Meter;
use crate::error::Result;
use crate::options::{Engine, Isa, Options};
use crate::parallel::sum_runs;
use crate::simd::{Backend, with_simd};

/// The most neighbouring units that a thread takes at once. They share their lists.
const LONGEST_RUN: usize = 32;

/// A unit that has been counted.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finished {
    /// Its number.
    pub unit: usize,
    /// Its count, with its weights.
    pub value: u128,
    /// The time that it took, summed over threads.
    pub seconds: f64,
    /// The engine that counted it, and its back end.
    pub way: Way,
    /// The back end of [`Finished::way`]: `None` if the unit was walked.
    pub isa: Option<Isa>,
}

/// The checked options of a job that counts units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crew {
    pub way: Way,
    pub backend: Backend,
    pub threads: usize,
    pub memory_per_thread: usize,
}

impl Crew {
    /// `held` is the memory that the caller takes of the cap.
    pub fn new(options: &Options, plan: &WorkPlan, held: usize) -> Result<Self> {
        let way = choice::way(&plan.grid, plan.version, options)?;
        let backend = Backend::new(way.isa.unwrap_or_default())?;
        let (threads, memory_per_thread) = memory::share_out(plan, options.memory, held, options.thread_count()?)?;
        Ok(Self { way, backend, threads, memory_per_thread })
    }

    pub fn worker<'a>(self, plan: &'a WorkPlan) -> Box<dyn Worker + 'a> {
        let (grid, memory) = (&plan.grid, self.memory_per_thread);
        match self.way.engine {
            Engine::Stars => with_simd!(self.backend, simd => Box::new(Stars::new(simd, grid, memory))),
            Engine::Join => with_simd!(self.backend, simd => Box::new(Join::new(simd, grid, memory))),
            _ => Box::new(Walk::new(grid, memory)),
        }
    }

    /// The sum of all the units.
    pub fn total(self, plan: &WorkPlan, meter: Meter) -> Result<u128> {
        self.count(plan, &Vec::from_iter(0..plan.len()), meter, |_| Ok(()))
    }

    /// Some units, in ascending order.
    pub fn collect(self, plan: &WorkPlan, ids: &[usize], meter: Meter) -> Result<Vec<Finished>> {
        let mut all = Vec::new();
        self.count(plan, ids, meter, |finished| {
            all.push(finished);
            Ok(())
        })?;
        all.sort_by_key(|finished| finished.unit);
        Ok(all)
    }

    /// Starts the units in order, hands each to `each` as it ends, and returns their sum.
    pub fn count(
        self,
        plan: &WorkPlan,
        ids: &[usize],
        meter: Meter,
        each: impl FnMut(Finished) -> Result<()> + Send,
    ) -> Result<u128> {
        // Too few units for the threads are cut into parts. Those of stars differ more in cost, so there are more.
        let parts_a_thread = if self.way.engine == Engine::Stars { 3 } else { 1 };
        let parts = if ids.len() < self.threads { parts_a_thread * self.threads / ids.len().max(1) } else { 1 };
        let total_cost = plan.cost_of(ids.iter().copied(), meter.control())?;
        let shared = Mutex::new((each, HashMap::new()));
        let task = |worker: &mut Box<dyn Worker + '_>, task: usize| {
            let (index, part, began) = (task / parts, Part { index: task % parts, of: parts }, Stopwatch::start());
            let id = ids[index];
            let value = count_part(&mut **worker, plan, id, part, meter.part(plan.cost(id) / total_cost).split(parts))?;
            let seconds = began.elapsed().as_secs_f64();

            let (each, started) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let (done, sum, time) = started.remove(&index).unwrap_or((0, 0, 0.0));
            let (done, sum, time) = (done + 1, sum + value, time + seconds);
            if done < parts {
                started.insert(index, (done, sum, time));
                return Ok(value);
            }
            each(Finished { unit: id, value: sum, seconds: time, way: self.way, isa: self.way.isa })?;
            Ok(value)
        };
        sum_runs(self.threads, ids.len() * parts, LONGEST_RUN, || self.worker(plan), task)
    }
}

pub(crate) fn count_part(
    worker: &mut dyn Worker,
    plan: &WorkPlan,
    id: usize,
    part: Part,
    meter: Meter,
) -> Result<u128> {
    let (meter, mut sum) = (meter.split(plan.terms(id).count()), 0);
    for unit in plan.terms(id) {
        meter.check()?;
        if unit.is_empty() {
            meter.skip();
        } else {
            sum += worker.count(&unit, part, meter)?;
        }
    }
    Ok(sum)
}
