//! The methods that courses teach, told a step at a time. They are written to be read, and not to be fast.
//!
//! Each method is a short file with one job: from the board and the last step, take the next.

mod backtracking;
mod draw;
mod forward_checking;
mod min_conflicts;
mod mrv;
mod position;
mod sentences;
pub(crate) mod step;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
pub(crate) mod walkthrough;
