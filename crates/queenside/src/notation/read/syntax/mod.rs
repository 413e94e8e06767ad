//! What the forms share: sizes, brackets, rows of cells, and the prose around them.

pub(super) mod brackets;
pub(super) mod cells;
pub(super) mod clues;
pub(super) mod damage;
pub(super) mod key;
mod opening;
pub(super) mod parser;
pub(super) mod prose;
mod record;
pub(super) mod rows;
pub(super) mod sizes;
pub(super) mod traces;
pub(super) mod value;
mod walk;
mod wrapping;
