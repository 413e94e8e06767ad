//! The N-Queens problem: place `n` queens on an `n` by `n` board so that none attacks another.
//!
//! ```
//! assert_eq!(queenside::count(8)?, 92);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! The library prints nothing and has no global state. Each job takes [`Options`], starts its own
//! threads, and can be watched and stopped through a [`Control`].

mod board;
mod control;
mod count;
mod error;
mod grade;
mod notation;
mod options;
mod parallel;
#[cfg(test)]
mod reference;
mod search;
mod simd;
#[cfg(test)]
mod testing;

pub use board::{Attack, Board, Line, MAX_BOARD_SIZE, Square, Verdict, images};
pub use control::Control;
pub use count::{Classes, MAX_COUNT_SIZE, count, count_completions, count_unique, count_unit, count_with, units};
pub use error::{Error, Result};
pub use grade::{Grade, Grader, Missing};
pub use notation::{Format, MAX_GRID_SIZE, Marks, Reader, Writer};
pub use options::{Engine, Isa, MAX_THREADS, Options};
pub use search::{
    MAX_CONSTRUCT_SIZE, MAX_LIST_SIZE, Solutions, completions, construct, keep_some, solutions, solve, solve_random,
    unique_solutions,
};
