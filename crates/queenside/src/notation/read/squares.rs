//! A board that is given as some of its squares: pairs, names, facts or parameters.

use super::Reader;
use super::diagonals::Diagonals;
use super::fault::{Fault, Setting, fault};
use super::note::{Guess, Notes};
use crate::board::{Board, MAX_BOARD_SIZE, Square};

/// How a square's numbers count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    From(u32),
    /// The row is a rank, from 1 at the bottom.
    Algebraic,
    /// From 0 if there is a 0.
    Unknown,
}

#[derive(Clone, Copy)]
pub(super) struct Given {
    /// The row and the column.
    pub at: [u32; 2],
    pub counting: Counting,
    pub is_queen: bool,
    pub line: usize,
}

#[derive(Default)]
pub(super) struct Squares {
    pub line: usize,
    /// The size that the squares bring with them.
    pub size: Option<usize>,
    pub given: Vec<Given>,
    pub diagonals: Diagonals,
}

/// A size that the text states.
pub(super) fn checked_size(size: u32, line: usize) -> Result<usize, Fault> {
    if size as usize > MAX_BOARD_SIZE {
        return Err(fault!(line, PastLimit, "the size is out of range: a board has 0 to {MAX_BOARD_SIZE} rows"));
    }
    Ok(size as usize)
}

/// A board of squares that are known to be on it.
pub(super) fn board_of(n: usize, queens: Vec<Square>, blocked: Vec<Square>, line: usize) -> Result<Board, Fault> {
    let board = || Board::new(n)?.with_queens(queens)?.with_blocked(blocked);
    board().map_err(|error| fault!(line, PastLimit, "{error}"))
}

impl Squares {
    pub fn new(line: usize) -> Self {
        Self { line, ..Self::default() }
    }

    pub fn add(&mut self, at: [u32; 2], counting: Counting, is_queen: bool, line: usize) {
        self.given.push(Given { at, counting, is_queen, line });
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.size = self.size.max(other.size);
        // A long list is not copied behind an empty one.
        if self.given.is_empty() {
            self.given = other.given
        } else {
            self.given.append(&mut other.given)
        }
        self.diagonals.absorb(other.diagonals);
    }

    pub fn queens(&self) -> impl Iterator<Item = &Given> {
        self.given.iter().filter(|given| given.is_queen)
    }

    /// Whether they are too few to show their own size, and fit this one.
    pub fn may_be_of_size(&self, n: u32) -> bool {
        let reach = self.given.iter().flat_map(|given| given.at).max().unwrap_or(0);
        self.queens().count() < reach as usize && reach <= n
    }

    /// The board, of the `stated` size unless the squares bring one.
    pub fn into_board(self, stated: Option<usize>, settings: &Reader, notes: &mut Notes) -> Result<Board, Fault> {
        let base = settings.base;
        let unknown = || self.given.iter().filter(|given| given.counting == Counting::Unknown);
        let shown_base = u32::from(!unknown().any(|given| given.at.contains(&0)));
        let base_of = |given: &Given| match given.counting {
            Counting::From(own) => base.unwrap_or(own),
            Counting::Algebraic => 0,
            Counting::Unknown => base.unwrap_or(shown_base),
        };
        let reach = |given: &Given| match (given.counting, given.at.map(u64::from)) {
            (Counting::Algebraic, [rank, file]) => rank.max(file + 1),
            (_, [row, column]) => (row.max(column) + 1).saturating_sub(base_of(given).into()),
        };
        let known = self.size.or(stated);
        let n = known.unwrap_or(self.given.iter().map(reach).max().unwrap_or(0).min(MAX_BOARD_SIZE as u64) as usize);
        let (mut queens, mut blocked) = (Vec::new(), self.diagonals.squares(settings.first_diagonals, known)?);
        for given in &self.given {
            let ([row, column], base) = (given.at, base_of(given));
            if reach(given) > n as u64 || row.min(column) < base {
                return Err(off_board(given, base, n));
            }
            let row = if given.counting == Counting::Algebraic { n as u32 - row } else { row - base };
            if given.is_queen { &mut queens } else { &mut blocked }.push(Square::new(row, column - base));
        }
        if let Some(pair) = unknown().next().filter(|_| base.is_none()) {
            notes.add(Guess::Pairs(shown_base), pair.line);
        }
        let board = board_of(n, queens, blocked, self.line)?;
        if known.is_none() && board.queens().len() != n {
            notes.add(Guess::Smallest(n), self.line);
        }
        Ok(board)
    }
}

fn off_board(given: &Given, base: u32, n: usize) -> Fault {
    let [row, column] = given.at;
    let square = match given.counting {
        Counting::Algebraic => format!("{}{row}", char::from(b'a' + column as u8)),
        _ if row.max(column) == u32::MAX => "a square".into(),
        _ => format!("({row},{column}), counted from {base},"),
    };
    let fault = fault!(given.line, OffBoard, "{square} is not on a board of size {n}");
    let fits_other_base = given.counting != Counting::Algebraic && row.max(column) as usize + base as usize <= n;
    if fits_other_base { fault.settled_by(Setting::Base) } else { fault }
}
