//! The N-Queens problem: place `n` queens on an `n` by `n` board so that none attacks another.
//!
//! ```
//! assert_eq!(queenside::count(8)?, 92);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! The library prints nothing and has no global state. Each job takes [`Options`], starts its own
//! threads, and can be watched and stopped through a [`Control`].

mod control;
mod count;
mod error;
mod options;
mod parallel;
#[cfg(test)]
mod reference;
mod simd;
#[cfg(test)]
mod testing;

pub use control::Control;
pub use count::{Classes, MAX_COUNT_SIZE, count, count_unique, count_unit, count_with, units};
pub use error::{Error, Result};
pub use options::{Engine, Isa, MAX_THREADS, Options};
