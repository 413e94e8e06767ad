//! Counts the units of a plan on threads, with either engine of the colour split.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use super::join::Join;
use super::memory;
use super::plan::{Plan, Unit};
use super::walk::Walk;
use crate::control::Meter;
use crate::error::refuse;
use crate::parallel::sum_runs;
use crate::simd::{Backend, with_simd};
use crate::{Engine, Isa, Options, Result};

/// One thread's engine. It lives as long as the thread's share of a job.
pub(super) trait Worker {
    fn count(&mut self, unit: &Unit, meter: Meter) -> Result<u128>;
    /// The most memory that it has held.
    fn bytes(&self) -> usize;
}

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
    /// The join's back end, or `None` if the unit was walked.
    pub isa: Option<Isa>,
    pub(crate) bytes: usize,
}

/// The checked options of a job that counts units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crew {
    /// The join's back end, or `None` to walk.
    pub backend: Option<Backend>,
    pub threads: usize,
    pub memory_per_thread: usize,
    /// The most neighbouring units that a thread takes at once. They share their lists.
    pub longest_run: usize,
}

impl Crew {
    /// `held` is the memory that the caller takes of the cap.
    pub fn new(options: &Options, plan: &Plan, held: usize) -> Result<Self> {
        let backend = Backend::new(options.isa)?;
        let backend = match options.engine {
            Engine::Auto | Engine::Join => Some(backend),
            Engine::Walk => None,
            Engine::Backtrack => refuse!("the backtrack engine has no units: use join or walk"),
        };
        let (threads, memory_per_thread) = memory::share_out(plan, options.memory, held, options.thread_count()?)?;
        Ok(Self { backend, threads, memory_per_thread, longest_run: 32 })
    }

    fn worker<'a>(self, plan: &'a Plan) -> Box<dyn Worker + 'a> {
        match self.backend {
            Some(backend) => with_simd!(backend, simd => Box::new(Join::new(simd, &plan.grid, self.memory_per_thread))),
            None => Box::new(Walk::new(&plan.grid, self.memory_per_thread)),
        }
    }

    /// The sum of all the units.
    pub fn total(self, plan: &Plan, meter: Meter) -> Result<u128> {
        self.count(plan, &Vec::from_iter(0..plan.len()), meter, |_| Ok(ControlFlow::Continue(())))
    }

    /// Some units, in ascending order.
    pub fn collect(self, plan: &Plan, ids: &[usize], meter: Meter) -> Result<Vec<Finished>> {
        let mut all = Vec::new();
        self.count(plan, ids, meter, |finished| {
            all.push(finished);
            Ok(ControlFlow::Continue(()))
        })?;
        all.sort_by_key(|finished| finished.unit);
        Ok(all)
    }

    /// Starts the units in order, hands each to `each` as it ends, and returns their sum. After
    /// `each` breaks, no more are started.
    pub fn count(
        self,
        plan: &Plan,
        ids: &[usize],
        meter: Meter,
        each: impl FnMut(Finished) -> Result<ControlFlow<()>> + Send,
    ) -> Result<u128> {
        // Too few units for the threads are cut into slices of `q`.
        let slices = (self.threads / ids.len().max(1)).max(1);
        let total_cost: f64 = ids.iter().map(|&id| plan.cost(id)).sum();
        let (shared, is_enough) = (Mutex::new((each, HashMap::new())), AtomicBool::new(false));
        let task = |worker: &mut Box<dyn Worker + '_>, task: usize| {
            let (index, slice, began) = (task / slices, task % slices, Instant::now());
            if slices == 1 && is_enough.load(Relaxed) {
                return Ok(0);
            }
            let id = ids[index];
            let meter = meter.part(plan.cost(id) / total_cost).split(slices * plan.parts(id).count());
            let parts = plan.parts(id).map(|unit| count_slice(&mut **worker, &unit, slice, slices, meter));
            let (value, seconds) = (parts.sum::<Result<u128>>()?, began.elapsed().as_secs_f64());

            let (each, started) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            let (done, sum, time) = started.remove(&index).unwrap_or((0, 0, 0.0));
            let (done, sum, time) = (done + 1, sum + value, time + seconds);
            if done < slices {
                started.insert(index, (done, sum, time));
                return Ok(value);
            }
            let (isa, bytes) = (self.backend.map(Backend::isa), worker.bytes());
            if each(Finished { unit: id, value: sum, seconds: time, isa, bytes })?.is_break() {
                is_enough.store(true, Relaxed);
            }
            Ok(value)
        };
        sum_runs(self.threads, ids.len() * slices, self.longest_run, || self.worker(plan), task)
    }
}

fn count_slice(worker: &mut dyn Worker, unit: &Unit, slice: usize, slices: usize, meter: Meter) -> Result<u128> {
    meter.check()?;
    if unit.is_empty() || unit.q.len() <= 8 * slice {
        meter.finish();
        return Ok(0);
    }
    // Dealt out in eights, which is how the join takes them.
    let q: Vec<_> = unit.q.chunks(8).skip(slice).step_by(slices).flatten().copied().collect();
    worker.count(&Unit { q: &q, ..*unit }, meter)
}
