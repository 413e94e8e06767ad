//! The N-Queens problem: place `n` queens on an `n` by `n` board so that none attacks another.
//!
//! ```
//! assert_eq!(queenside::count(8)?, 92);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! The library prints nothing. Each job takes [`Options`], starts its own threads, and can be watched and stopped
//! through a [`Control`]. Jobs share no state but the graphics cards, which stay open once one has used them.

mod bits;
mod board;
mod cgroup;
mod clock;
mod control;
mod count;
mod cuda;
mod device;
mod error;
mod export;
mod generate;
mod grade;
mod grid;
mod ledger;
mod memory;
mod methods;
mod notation;
mod options;
mod parallel;
mod random;
#[cfg(test)]
mod reference;
mod run;
mod sample;
mod sanity;
mod search;
mod simd;
#[cfg(test)]
mod testing;

pub use board::{Attack, Board, Line, MAX_BOARD_SIZE, Square, Verdict, images};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use clock::lend_clock;
pub use control::Control;
pub use count::{
    Card, Classes, Finished, Job, Plan, Shard, Share, Way, count, count_by_square, count_completions, count_if_few,
    count_symmetric, count_unique, count_with, devices, tree_profile,
};
pub use device::Device;
pub use error::{Error, Result};
pub use export::{Language, export};
pub use generate::{Clues, Family, Puzzle, Puzzles, generate};
pub use grade::{Demand, Exam, Flaw, Grade, Grader, Missing, Mistake, Program, Reply};
pub use grid::MAX_COUNT_SIZE;
pub use ledger::record::COMMIT;
pub use ledger::{Dispute, Host, Ledger, Pace, Progress, Records};
pub use memory::{memory_limit, require_memory};
pub use methods::step::{Counters, Method, Step};
pub use methods::tree::Tree;
pub use methods::walkthrough::Walkthrough;
pub use notation::{
    Cause, Entries, Entry, Fault, Form, Format, Guess, Labels, MAX_GRID_SIZE, Marks, Note, Reader, Setting, Writer,
};
pub use options::{Engine, Isa, MAX_THREADS, Options};
pub use run::{Audit, Compared, Draw, Effort, Estimate, Findings, Growth, Measured, Numbering, Recount, Verification};
pub use sample::{Approximation, Budget, MAX_SAMPLE_SIZE, Samples, approximate_count, uniform_solutions};
pub use sanity::Check;
pub use search::{
    Answerer, Hint, MAX_CONSTRUCT_SIZE, MAX_LIST_SIZE, Removals, Solutions, Stats, Symmetry, completions, construct,
    fewest_removals, has_surely_more, hint, keep_more, keep_some, solutions, solve, solve_random, solve_with_stats,
    symmetric_solutions, unique_solutions,
};
