//! Counts the units of a plan on threads, with either engine of the colour split.

use super::grid::{Kind, Set};
use super::join::Join;
use super::plan::{Entry, Plan, Unit};
use super::walk::Walk;
use crate::control::Meter;
use crate::error::refuse;
use crate::parallel::sum_tasks;
use crate::simd::{Backend, with_simd};
use crate::{Engine, Options, Result};

const MEMORY_PER_THREAD: usize = 512 << 20;

/// Counts terms. It lives as long as its thread's share of a job.
type Worker<'a> = Box<dyn FnMut(&Unit, Meter) -> Result<u128> + 'a>;

/// The checked options of a job that counts units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crew {
    /// The join's back end, or `None` to walk.
    pub backend: Option<Backend>,
    pub threads: usize,
    pub memory_per_thread: usize,
}

impl Crew {
    pub fn new(options: &Options) -> Result<Self> {
        let backend = Backend::new(options.isa)?;
        let backend = match options.engine {
            Engine::Auto | Engine::Join => Some(backend),
            Engine::Walk => None,
            Engine::Backtrack => refuse!("the backtrack engine has no units: use join or walk"),
        };
        Ok(Self { backend, threads: options.thread_count()?, memory_per_thread: MEMORY_PER_THREAD })
    }

    fn worker(self, plan: &Plan) -> Worker<'_> {
        let Some(backend) = self.backend else {
            let walk = Walk::new(&plan.grid, self.memory_per_thread);
            return Box::new(move |unit, meter| walk.count(unit, meter));
        };
        with_simd!(backend, simd => {
            let mut join = Join::new(simd, &plan.grid, self.memory_per_thread);
            Box::new(move |unit, meter| join.count(unit, meter))
        })
    }

    /// The sum of some units.
    pub fn count(self, plan: &Plan, ids: &[usize], meter: Meter) -> Result<u128> {
        // Too few units for the threads are cut into slices of `q`.
        let slices = (self.threads / ids.len().max(1)).max(1);
        let total_cost: f64 = ids.iter().map(|&id| plan.cost(id)).sum();
        let allowed = [(true, Kind::A), (true, Kind::B), (false, Kind::A), (false, Kind::B)]
            .map(|(are_rows, kind)| plan.grid.allows(are_rows, kind));
        sum_tasks(
            self.threads,
            ids.len() * slices,
            || self.worker(plan),
            |worker, task| {
                let id = ids[task / slices];
                let meter = meter.part(plan.cost(id) / total_cost).split(slices * plan.parts(id).count());
                plan.parts(id).map(|unit| count_slice(worker, &unit, &allowed, (task % slices, slices), meter)).sum()
            },
        )
    }
}

/// `allowed` tells the sets of `u`, `v`, `p` and `q` that a puzzle leaves possible.
fn count_slice(
    worker: &mut Worker,
    unit: &Unit,
    allowed: &[impl Fn(Set) -> bool; 4],
    (slice, slices): (usize, usize),
    meter: Meter,
) -> Result<u128> {
    meter.check()?;
    let mut axes: [Vec<Entry>; 4] = Default::default();
    for (index, entries) in [unit.u, unit.v, unit.p, unit.q].into_iter().enumerate() {
        axes[index].extend(entries.iter().filter(|entry| allowed[index](entry.set)));
        if index == 3 {
            // Dealt out in eights, which is how the join takes them.
            axes[3] = axes[3].chunks(8).skip(slice).step_by(slices).flatten().copied().collect();
        }
        if axes[index].is_empty() {
            meter.finish();
            return Ok(0);
        }
    }
    let [u, v, p, q] = &axes;
    worker(&Unit { u, v, p, q, ..*unit }, meter)
}
