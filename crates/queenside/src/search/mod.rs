//! Searches that give boards: all of them in order, one at any size, or a puzzle's completions.

mod around;
mod construct;
mod divide;
pub(crate) mod exact;
mod hint;
mod list;
mod local;
mod narrow;
pub(crate) mod random;
pub(crate) mod residue;
mod solve;
mod sweep;
#[cfg(test)]
mod tests;
mod trace;
mod wide;

pub use self::construct::{MAX_CONSTRUCT_SIZE, construct};
pub use self::hint::{Hint, hint};
pub use self::list::{MAX_LIST_SIZE, Solutions, completions, solutions, unique_solutions};
pub use self::random::keep_some;
pub use self::solve::{solve, solve_random};
pub use self::trace::{Counters, Event, Trace};
