//! Boards as text: every form that people write, and the formats that we do.

mod read;
#[cfg(test)]
mod tests;
pub(crate) mod write;

pub use self::read::{Cause, Entries, Entry, Fault, Form, Guess, Marks, Note, Reader, Setting};
pub use self::write::{Format, Labels, Writer};

/// The largest board that is read or written square by square.
pub const MAX_GRID_SIZE: usize = 10_000;
