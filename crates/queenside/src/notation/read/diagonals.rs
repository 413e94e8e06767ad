//! The excluded diagonals of CSPLib's problem 79, and the squares that they block.
//!
//! Counted from 0, `[d, 1]` is the diagonal `row + column = d`, and `[d, 0]` is `row - column = d - (n - 1)`.

use super::fault::{Fault, Setting, fault};
use crate::board::Square;
use crate::notation::MAX_GRID_SIZE;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Diagonal {
    pub number: u32,
    pub is_rising: bool,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Diagonals {
    /// The line of their list, if there is one.
    pub line: Option<usize>,
    pub listed: Vec<Diagonal>,
    /// What `numdiags` says, and its line.
    pub stated: Option<(usize, usize)>,
}

impl Diagonals {
    pub fn absorb(&mut self, mut other: Self) {
        (self.line, self.stated) = (self.line.or(other.line), other.stated.or(self.stated));
        self.listed.append(&mut other.listed);
    }

    /// The squares of all, or of the `first` few.
    pub fn squares(&self, first: Option<usize>, size: Option<usize>) -> Result<Vec<Square>, Fault> {
        let mut diagonals = self.chosen(first)?.to_vec();
        let Some(line) = self.line else { return Ok(Vec::new()) };
        let n = match size {
            None => return Err(fault!(line, Ambiguous, "the board's size is not given").settled_by(Setting::Size)),
            Some(n) if n > MAX_GRID_SIZE => {
                return Err(fault!(
                    line,
                    PastLimit,
                    "a board with excluded diagonals has at most {MAX_GRID_SIZE} rows"
                ));
            }
            Some(n) => n as u32,
        };
        diagonals.sort_unstable();
        diagonals.dedup_by_key(|diagonal| (diagonal.number, diagonal.is_rising));
        let mut squares = Vec::new();
        for Diagonal { number, is_rising, line } in diagonals {
            if number.saturating_add(2) > 2 * n {
                return Err(fault!(line, OffBoard, "diagonal {number} is not on a board of size {n}"));
            }
            // A falling diagonal is a rising one in the mirror.
            let column = |row: u32| if is_rising { number - row } else { n - 1 - (number - row) };
            squares.extend((number.saturating_sub(n - 1)..=number.min(n - 1)).map(|row| Square::new(row, column(row))));
        }
        Ok(squares)
    }

    fn chosen(&self, first: Option<usize>) -> Result<&[Diagonal], Fault> {
        let len = self.listed.len();
        match (first, self.stated) {
            (Some(first), _) => self.listed.get(..first).ok_or_else(|| {
                fault!(
                    self.line.unwrap_or(1),
                    CutShort,
                    "the first {first} diagonals are asked for, but there are {len}"
                )
            }),
            (None, Some((stated, line))) if stated > len => {
                Err(fault!(line, CutShort, "numdiags is {stated}, but {len} are listed; is the file cut short?"))
            }
            (None, Some((stated, line))) if stated < len => {
                let fault = fault!(line, Ambiguous, "numdiags is {stated}, but {len} are listed");
                Err(fault.settled_by(Setting::FirstDiagonals))
            }
            (None, _) => Ok(&self.listed),
        }
    }
}
