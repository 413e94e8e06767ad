//! The processor as a device: threads that each count a unit at a time, with any engine of the colour split.

use std::ops::Range;

use super::counter::{Counted, Counter, Seat};
use super::join::Join;
use super::part::Part;
use super::plan::WorkPlan;
use super::stars::Stars;
use super::walk::Walk;
use super::way::{Routine, Way};
use super::worker::Worker;
use super::{choice, memory};
use crate::clock::Stopwatch;
use crate::control::Meter;
use crate::error::Result;
use crate::grid::Grid;
use crate::options::Options;
use crate::simd::{Backend, with_simd};

/// A shorter part would be slowed too much by the lists that a unit makes once.
const SHORTEST_PART_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Processor<'a> {
    pub plan: &'a WorkPlan,
    pub routine: Routine,
    pub backend: Backend,
    pub threads: usize,
    pub memory_per_thread: usize,
}

impl<'a> Processor<'a> {
    /// `held` is the memory that the caller takes of the cap.
    pub fn open(options: &Options, plan: &'a WorkPlan, held: usize) -> Result<Self> {
        let routine = choice::routine(&plan.grid, plan.version, options)?;
        let (threads, memory_per_thread) = memory::share_out(plan, options.memory, held, options.thread_count()?)?;
        Ok(Self { plan, routine, backend: Backend::new(options.isa)?, threads, memory_per_thread })
    }

    pub fn worker(&self) -> Box<dyn Worker + 'a> {
        let (grid, memory): (&Grid, _) = (&self.plan.grid, self.memory_per_thread);
        match self.routine {
            Routine::Stars(_) => with_simd!(self.backend, simd => Box::new(Stars::new(simd, grid, memory))),
            Routine::Join(_) => with_simd!(self.backend, simd => Box::new(Join::new(simd, grid, memory))),
            Routine::Walk => Box::new(Walk::new(grid, memory)),
        }
    }
}

impl Counter for Processor<'_> {
    fn way(&self) -> Way {
        self.routine.way()
    }

    fn members(&self) -> usize {
        self.threads
    }

    fn seats(&self) -> usize {
        self.threads
    }

    fn pace(&self) -> f64 {
        choice::slowness(self.routine, self.plan.grid.n, self.plan.version)
    }

    fn batch_of(&self, unit: usize) -> Option<Range<usize>> {
        Some(unit..unit + 1)
    }

    /// The parts of stars differ more in cost, so there are more.
    fn parts_a_seat(&self) -> usize {
        if matches!(self.routine, Routine::Stars(_)) { 3 } else { 1 }
    }

    fn parts_of(&self, batch: Range<usize>, seconds: f64) -> usize {
        let most = self.plan.terms(batch.start).map(|terms| Part::most(&terms, self.way().engine)).min().unwrap_or(1);
        let cost_a_part = seconds.max(SHORTEST_PART_SECONDS) / self.pace();
        ((self.plan.cost(batch.start) / cost_a_part).round() as usize).clamp(1, most)
    }

    fn seat(&self, _: usize) -> Box<dyn Seat + '_> {
        Box::new(Thread { plan: self.plan, worker: self.worker() })
    }
}

struct Thread<'a> {
    plan: &'a WorkPlan,
    worker: Box<dyn Worker + 'a>,
}

impl Seat for Thread<'_> {
    fn count(&mut self, units: &[usize], part: Part, meter: Meter) -> Result<Counted> {
        let (began, meter, mut sum) = (Stopwatch::start(), meter.split(self.plan.terms(units[0]).count()), 0);
        for terms in self.plan.terms(units[0]) {
            meter.check()?;
            if terms.is_empty() {
                meter.skip();
            } else {
                sum += self.worker.count(&terms, part, meter)?;
            }
        }
        // A batch has one unit, which may be asked for twice.
        Ok(Counted { values: vec![sum; units.len()], seconds: began.elapsed().as_secs_f64(), card: None })
    }

    fn bytes(&self) -> usize {
        self.worker.bytes()
    }
}
