//! From what the forms found to boards, by what only the text as a whole can tell.
//!
//! A draft passes `context` (sizes, numbering, statistics), `base` (from 0 or 1) and `answers` (restatements,
//! totals), in that order. Each holds a draft back only until it knows enough.

mod answers;
mod base;
pub(super) mod context;

use super::fault::Fault;
use super::label::Label;
use super::row::Row;
use super::squares::Squares;
use crate::board::Board;

/// The most drafts that wait for the text to show something.
const MOST_WAITING: usize = 100_000;

/// One board, as a form found it.
pub(crate) struct Draft {
    pub line: usize,
    pub label: Label,
    /// The size that is stated for it.
    pub size: Option<usize>,
    pub guise: Guise,
    /// Whether a title numbers it apart from the board before.
    pub is_next_answer: bool,
    pub body: Body,
}

pub(crate) enum Body {
    List(List),
    Squares(Box<Squares>),
    Board(Board),
    Damaged(Fault),
}

/// A column for each row.
pub(crate) struct List {
    pub row: Row,
    /// Whether each entry has a line of its own.
    pub is_downward: bool,
    /// The base of its language, in case no list shows one.
    pub usual_base: Option<u32>,
}

/// How an answer is given. The same answer in two guises is one board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Guise {
    Written,
    Drawn,
    /// With a solver's own identifier, hashed. Such a solver prints its last answer once more.
    Identified(u64),
}

impl List {
    pub fn new(row: Row) -> Self {
        Self { row, is_downward: false, usual_base: None }
    }

    fn line_of(&self, entry: usize) -> usize {
        self.row.line + if self.is_downward { entry } else { 0 }
    }
}
