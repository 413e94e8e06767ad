//! Statements that add up to one board, such as facts or pairs on several lines, and where that board ends.

use std::collections::HashSet;

use super::squares::Squares;

/// How long a statement waits for more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waits {
    /// As the lines of a table do.
    UntilGap,
    /// As the facts and parameters of a model's file do.
    PastGaps,
}

#[derive(Default)]
pub(super) struct Statements {
    open: Option<(Squares, Waits)>,
    /// The rows that have a queen, and the greatest row or column.
    rows: HashSet<u32>,
    reach: u32,
    /// Whether a title has come since the last queen.
    is_titled: bool,
}

impl Statements {
    pub fn waits(&self) -> Option<Waits> {
        self.open.as_ref().map(|open| open.1)
    }

    pub fn pass_title(&mut self) {
        self.is_titled = true;
    }

    /// Whether these queens cannot be more of the open board: a title parts them, or they take its rows again.
    pub fn is_next_board(&self, part: &Squares) -> bool {
        let queens = part.queens().count();
        let repeats = part.queens().filter(|queen| self.rows.contains(&queen.at[0])).count();
        let is_full = self.rows.len() >= (self.reach as usize).max(4);
        let starts_again = (2 * repeats > queens && (queens > 1 || is_full))
            || (repeats > 0 && queens >= 4 && queens > self.rows.len());
        queens > 0 && !self.rows.is_empty() && (self.is_titled || starts_again)
    }

    pub fn add(&mut self, part: Squares, waits: Waits) {
        for queen in part.queens() {
            self.rows.insert(queen.at[0]);
            self.reach = self.reach.max(queen.at[0]).max(queen.at[1]);
            self.is_titled = false;
        }
        match &mut self.open {
            Some((squares, until)) => {
                squares.absorb(part);
                *until = if waits == Waits::PastGaps { waits } else { *until };
            }
            None => self.open = Some((part, waits)),
        }
    }

    pub fn take(&mut self) -> Option<Squares> {
        let (squares, _) = self.open.take()?;
        *self = Self::default();
        Some(squares)
    }
}
