//! Counting: the plan, the engines, and the counts up to symmetry.

mod backtrack;
mod colour;
mod cost;
pub(crate) mod grid;
mod join;
pub(crate) mod plan;
mod puzzle;
pub(crate) mod symmetric;
#[cfg(test)]
mod tests;
mod walk;
pub(crate) mod worker;

pub use self::grid::MAX_COUNT_SIZE;
pub use self::puzzle::count_completions;
pub use self::symmetric::Classes;

use self::grid::Grid;
use self::plan::Plan;
use self::symmetric::Symmetric;
use self::worker::Crew;
use crate::control::Meter;
use crate::error::refuse;
use crate::simd::Backend;
use crate::{Engine, Options, Result};

/// Below this size the join spends longer on its tables than backtracking does on the answer.
const SMALLEST_JOIN: usize = 11;

/// Counts the ways to place `n` peaceful queens on a board of side `n`, on every core.
///
/// ```
/// assert_eq!(queenside::count(8)?, 92);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// If `n` is past [`MAX_COUNT_SIZE`].
pub fn count(n: usize) -> Result<u128> {
    count_with(n, &Options::new())
}

/// [`count`], with [`Options`].
///
/// # Errors
/// If the size or an option is out of range, or the job is stopped.
pub fn count_with(n: usize, options: &Options) -> Result<u128> {
    count_grid(empty_grid(n)?, options, options.control.begin(0.0))
}

/// Counts the solutions up to rotation and reflection.
///
/// ```
/// let classes = queenside::count_unique(8, &queenside::Options::new())?;
/// assert_eq!((classes.unique(), classes.solutions()), (12, 92));
/// assert_eq!(classes.by_size(), [(1, 0), (2, 0), (4, 1), (8, 11)]);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// As for [`count_with`].
pub fn count_unique(n: usize, options: &Options) -> Result<Classes> {
    let meter = options.control.begin(0.0);
    let solutions = count_grid(empty_grid(n)?, options, meter.part(0.999))?;
    let symmetric = Symmetric::count(n, options.thread_count()?, meter.part(0.001))?;
    Ok(symmetric.classes(solutions).expect("the solutions fall into classes"))
}

/// The number of units that plan 1 cuts a count into. Their counts add up to the whole.
///
/// # Errors
/// If `n` is past [`MAX_COUNT_SIZE`].
pub fn units(n: usize) -> Result<usize> {
    Ok(Plan::new(empty_grid(n)?).len())
}

/// Counts one unit of plan 1. Every engine that has units gives the same value.
///
/// ```
/// let options = queenside::Options::new();
/// let mut sum = 0;
/// for unit in 0..queenside::units(12)? {
///     sum += queenside::count_unit(12, unit, &options)?;
/// }
/// assert_eq!(sum, 14200);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// As for [`count_with`]; also if there is no such unit, or the engine is [`Engine::Backtrack`].
pub fn count_unit(n: usize, unit: usize, options: &Options) -> Result<u128> {
    let plan = Plan::new(empty_grid(n)?);
    if unit >= plan.len() {
        refuse!("there is no unit {unit}: those of N = {n} are 0 to {}", plan.len() - 1);
    }
    Crew::new(options)?.count(&plan, &[unit], options.control.begin(0.0))
}

fn empty_grid(n: usize) -> Result<Grid> {
    if n > MAX_COUNT_SIZE {
        refuse!("a board of size {n} is too large to count: the limit is {MAX_COUNT_SIZE}");
    }
    Ok(Grid::empty(n))
}

fn count_grid(grid: Grid, options: &Options, meter: Meter) -> Result<u128> {
    if options.engine == Engine::Backtrack || (options.engine == Engine::Auto && grid.n < SMALLEST_JOIN) {
        Backend::new(options.isa)?;
        return backtrack::count(&grid, options.thread_count()?, meter);
    }
    let plan = Plan::new(grid);
    Crew::new(options)?.count(&plan, &Vec::from_iter(0..plan.len()), meter)
}
