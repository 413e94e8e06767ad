//! Counting: the plan, the engines, the devices, and the counts up to symmetry.

pub(crate) mod backtrack;
pub(crate) mod card;
pub(crate) mod choice;
mod colour;
mod cost;
pub(crate) mod counter;
pub(crate) mod crew;
pub(crate) mod finished;
pub(crate) mod forecast;
pub(crate) mod job;
mod join;
pub(crate) mod memory;
pub(crate) mod part;
pub(crate) mod plan;
pub(crate) mod prediction;
pub(crate) mod processor;
pub(crate) mod puzzle;
mod queue;
pub(crate) mod share;
mod spread;
mod squares;
mod stage;
mod stars;
pub(crate) mod symmetric;
#[cfg(test)]
mod tests;
mod turns;
mod vigil;
mod walk;
mod wanted;
pub(crate) mod way;
mod worker;
mod workload;

pub use self::backtrack::tree_profile;
pub use self::card::{Card, devices};
pub use self::finished::Finished;
pub use self::job::Job;
pub use self::plan::Plan;
pub use self::puzzle::{count_completions, count_if_few};
pub use self::share::{Shard, Share};
pub use self::squares::count_by_square;
pub use self::symmetric::{Classes, count_symmetric};
pub use self::way::Way;

use self::crew::Crew;
use self::symmetric::Symmetric;
use crate::clock::Stopwatch;
use crate::control::Meter;
use crate::error::Result;
use crate::grid::Grid;
use crate::options::{Engine, Options};
use crate::sanity;
use crate::simd::Backend;

/// Below this size the join spends longer on its tables than backtracking does on the answer.
const SMALLEST_JOIN: usize = 11;

/// Counts the ways to place `n` peaceful queens on a board of side `n`, on every core or card.
///
/// ```
/// assert_eq!(queenside::count(8)?, 92);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// If `n` is past [`MAX_COUNT_SIZE`](crate::MAX_COUNT_SIZE).
pub fn count(n: usize) -> Result<u128> {
    count_with(n, &Options::new())
}

/// [`count`], with [`Options`].
///
/// # Errors
/// If the size or an option is out of range, or the job is stopped. [`Error::Disputed`](crate::Error::Disputed) if the
/// total or a unit fails a check, which only a fault of the machine or the program can cause.
pub fn count_with(n: usize, options: &Options) -> Result<u128> {
    count_grid(Grid::checked(n)?, options, options.control.begin(0.0))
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
/// As for [`count_with`]. The count must agree with the symmetric solutions too.
pub fn count_unique(n: usize, options: &Options) -> Result<Classes> {
    let meter = options.control.begin(0.0);
    let solutions = count_grid(Grid::checked(n)?, options, meter.part(0.999))?;
    let symmetric = Symmetric::count(n, options.thread_count()?, meter.part(0.001))?;
    symmetric.checked_classes(solutions)
}

fn count_grid(grid: Grid, options: &Options, meter: Meter) -> Result<u128> {
    let backtracks = options.engine == Engine::Backtrack || (options.engine == Engine::Auto && grid.n < SMALLEST_JOIN);
    if backtracks && !choice::allows_cards(grid.is_empty(), grid.n, options)? {
        Backend::new(options.isa)?;
        let began = Stopwatch::start();
        let total = backtrack::count(&grid, options.thread_count()?, meter)?;
        let board = grid.board()?;
        return sanity::checked(&board, total, began.elapsed(), options, meter, || {
            puzzle::count_turned(&board, options)
        });
    }
    let plan = choice::fastest_plan(grid, options)?;
    Crew::total(options, &plan, meter)
}
