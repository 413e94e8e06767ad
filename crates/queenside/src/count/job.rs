//! A count as a list of units that can be done anywhere, in any order.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::card::Proved;
use super::crew::Crew;
use super::finished::Finished;
use super::plan::{Plan, WorkPlan};
use super::processor::Processor;
use super::share::Share;
use super::symmetric::{Classes, Symmetric};
use super::turns::in_turn;
use super::vigil::Checker;
use super::{choice, memory};
use crate::board::Board;
use crate::error::{Result, refuse};
use crate::grid::Grid;
use crate::options::Options;

/// The count of one board or puzzle, cut into the units of a [`Plan`]. Their counts add up to the
/// whole, and no engine, back end or machine changes them.
///
/// ```
/// use queenside::{Board, Job, Options};
///
/// let job = Job::new(&Board::new(12)?)?;
/// let units: Vec<usize> = (0..job.units()).collect();
/// let counted = job.count_units(&units, &Options::new())?;
/// assert_eq!(counted.iter().map(|unit| unit.value).sum::<u128>(), 14200);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Job {
    pub(crate) plan: Arc<WorkPlan>,
}

/// Two puzzles are the same job if they forbid the same squares, and have the same plan.
impl PartialEq for Job {
    fn eq(&self, other: &Self) -> bool {
        self.plan.grid == other.plan.grid && self.plan() == other.plan()
    }
}

/// Writes `N = 20`, `N = 20 in plan 2`, or `a puzzle of N = 20 with 5 forbidden squares`.
impl fmt::Display for Job {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.size();
        match n * n - self.plan.grid.open.iter().map(|open| open.count_ones() as usize).sum::<usize>() {
            0 if self.plan() == Plan::One => write!(out, "N = {n}"),
            0 => write!(out, "N = {n} in plan {}", self.plan()),
            1 => write!(out, "a puzzle of N = {n} with 1 forbidden square"),
            forbidden => write!(out, "a puzzle of N = {n} with {forbidden} forbidden squares"),
        }
    }
}

impl Job {
    /// The job of counting a puzzle's completions, or the solutions of an empty board, in plan 1.
    ///
    /// # Errors
    /// If the board is past [`MAX_COUNT_SIZE`](crate::MAX_COUNT_SIZE).
    pub fn new(puzzle: &Board) -> Result<Self> {
        Self::with_plan(puzzle, Plan::One)
    }

    /// The same job, in the units of the given plan.
    ///
    /// ```
    /// use queenside::{Board, Job, Options, Plan};
    ///
    /// let job = Job::with_plan(&Board::new(12)?, Plan::Two)?;
    /// assert_eq!((job.units(), job.count(&Options::new())?), (104, 14200));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Job::new`]; also for a puzzle with any plan but the first.
    pub fn with_plan(puzzle: &Board, plan: Plan) -> Result<Self> {
        Self::of_grid(Grid::of(puzzle)?, plan)
    }

    /// The same job, in the plan that these options count soonest. That differs between machines
    /// and releases, so use it only where units' numbers are not kept.
    ///
    /// # Errors
    /// As for [`Job::new`]; also if the engine has no units, or the processor lacks the back end.
    pub fn fastest(puzzle: &Board, options: &Options) -> Result<Self> {
        Ok(Self { plan: Arc::new(choice::fastest_plan(Grid::of(puzzle)?, options)?) })
    }

    pub(crate) fn of_grid(grid: Grid, plan: Plan) -> Result<Self> {
        if plan != Plan::One && !grid.is_empty() {
            refuse!("plan {plan} is for empty boards: a puzzle has only plan 1");
        }
        Ok(Self { plan: Arc::new(WorkPlan::new(grid, plan)) })
    }

    /// The plan that numbers its units.
    pub fn plan(&self) -> Plan {
        self.plan.version
    }

    /// The board's side.
    pub fn size(&self) -> usize {
        self.plan.grid.n
    }

    /// Whether any square is forbidden.
    pub fn is_puzzle(&self) -> bool {
        !self.plan.grid.is_empty()
    }

    /// The number of units. They are numbered from 0.
    pub fn units(&self) -> usize {
        self.plan.len()
    }

    /// How long a unit is expected to take. Only ratios mean anything, and they may change.
    ///
    /// # Errors
    /// If there is no such unit.
    pub fn cost(&self, unit: usize) -> Result<f64> {
        self.check_units(&[unit])?;
        Ok(self.plan.cost(unit))
    }

    /// The units that stars count together with this one, and faster than apart:
    /// those of its `q` in plan 2, and in plan 1 itself alone.
    ///
    /// # Errors
    /// If there is no such unit.
    pub fn batch(&self, unit: usize) -> Result<Range<usize>> {
        self.check_units(&[unit])?;
        Ok(self.plan.band(unit).map_or(unit..unit + 1, |band| band.units))
    }

    /// Some ascending units in the order in which a count takes them. Batches stay whole, and any start of long work is
    /// a fair sample of it, so that its pace foretells the rest.
    ///
    /// # Errors
    /// As for [`Job::count_units`].
    pub fn in_working_order(&self, units: &[usize], options: &Options) -> Result<Vec<usize>> {
        self.check_units(units)?;
        let processor = Processor::open(options, &self.plan, 0)?;
        let cost = self.plan.cost_of(units.iter().copied(), &options.control)?;
        Ok(in_turn(&processor, &self.plan, units, cost, &options.control)?.into())
    }

    /// The numbers of the cards on which these options would count the whole job.
    ///
    /// # Errors
    /// If they insist on cards that cannot be used, or that cannot count it.
    pub fn cards(&self, options: &Options) -> Result<Vec<usize>> {
        Ok(choice::cards(&self.plan, 0..self.units(), 1.0, options)?.iter().map(Proved::number).collect())
    }

    /// Whether a share has this unit.
    pub fn has(&self, share: impl Into<Share>, unit: usize) -> bool {
        let share = share.into();
        unit < self.units() && share.shard().contains(share.place(&self.plan, unit))
    }

    /// The least [`Options::memory`] with which units can be counted.
    pub fn least_memory(&self) -> usize {
        memory::least(&self.plan)
    }

    /// Counts every unit, and returns their sum.
    ///
    /// # Errors
    /// As for [`Job::count_units`]; [`Error::Disputed`](crate::Error::Disputed) if the total or a unit fails a check.
    pub fn count(&self, options: &Options) -> Result<u128> {
        Crew::total(options, &self.plan, options.control.begin(0.0))
    }

    /// Counts some units, and returns them in ascending order.
    ///
    /// # Errors
    /// If there is no such unit, an option is out of range, the engine is
    /// [`Engine::Backtrack`](crate::Engine::Backtrack), a card that is asked for cannot be used or fails, or the job is stopped.
    pub fn count_units(&self, units: &[usize], options: &Options) -> Result<Vec<Finished>> {
        self.check_units(units)?;
        Crew::open(options, &self.plan, units, 0)?.collect(units, options.control.begin(0.0))
    }

    /// Counts a unit again on one thread, in the fastest other way, unless that should take longer than `within`.
    ///
    /// # Errors
    /// As for [`Job::count_units`].
    pub fn count_again(&self, first: &Finished, within: Duration, options: &Options) -> Result<Option<Finished>> {
        self.check_units(&[first.unit])?;
        let checker = Checker { plan: &self.plan, memory: memory::share_out(&self.plan, options.memory, 0, 1)?.1 };
        let fits = checker.seconds(first).1 <= within.as_secs_f64();
        fits.then(|| checker.count(first, options.control.begin(0.0))).transpose()
    }

    /// The classes up to symmetry, given the job's total. It counts the symmetric solutions.
    ///
    /// # Errors
    /// If the job is a puzzle or is stopped. [`Error::Disputed`](crate::Error::Disputed) if the total cannot be right,
    /// because it disagrees with the symmetric solutions modulo 8.
    pub fn classes(&self, total: u128, options: &Options) -> Result<Classes> {
        if self.is_puzzle() {
            refuse!("a puzzle has no classes up to symmetry");
        }
        let symmetric = Symmetric::count(self.size(), options.thread_count()?, options.control.begin(0.0))?;
        symmetric.checked_classes(total)
    }

    pub(crate) fn check_units(&self, units: &[usize]) -> Result<()> {
        match units.iter().find(|&&unit| unit >= self.units()) {
            Some(unit) => refuse!("there is no unit {unit}: those of {self} are 0 to {}", self.units() - 1),
            None => Ok(()),
        }
    }
}
