//! Boards given as a size and some squares: algebraic names, ASP atoms, CSPLib parameters and JSON objects.

use super::row::{HUGE, Row, Token, number};
use super::sink::Sink;
use crate::board::split_name;
use crate::error::malformed;
use crate::{Board, MAX_BOARD_SIZE, Result, Square};

/// How a square's numbers count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Counting {
    From(u32),
    /// The row is a rank, from 1 at the bottom.
    Algebraic,
    /// As a list does: from 0 if there is a 0.
    Unknown,
}

pub(super) struct Given {
    pub at: [Token; 2],
    pub counting: Counting,
    pub is_queen: bool,
    pub line: usize,
}

/// The parts of one board, as they are gathered.
#[derive(Default)]
pub(super) struct Squares {
    pub size: Option<usize>,
    /// Where a statement that is sure to be about a board first stood.
    pub line: Option<usize>,
    pub given: Vec<Given>,
}

/// A size that the text declares.
pub(super) fn checked_size(size: Token, line: usize) -> Result<usize> {
    if size as usize > MAX_BOARD_SIZE {
        malformed!(line, "the size is out of range: a board has 0 to {MAX_BOARD_SIZE} rows");
    }
    Ok(size as usize)
}

impl Squares {
    pub fn from_pairs(rows: &[Row]) -> Self {
        let mut squares = Self::default();
        for Row { tokens, line } in rows {
            squares.add(Given { at: [tokens[0], tokens[1]], counting: Counting::Unknown, is_queen: true, line: *line });
        }
        squares
    }

    /// Reads a line of names such as `a5, Qc4`, with a size such as `(8x8)` if it has one.
    pub fn from_names(text: &str, line: usize) -> Result<Option<Self>> {
        let mut squares = Self::default();
        for word in text.split([' ', '\t', ',', ';', '"', '\'']).filter(|word| !word.is_empty()) {
            let sides = word.strip_prefix('(').and_then(|word| word.strip_suffix(')')?.split_once('x'));
            if let Some(size) = sides.filter(|sides| sides.0 == sides.1).and_then(|sides| number(sides.0)) {
                (squares.size, squares.line) = (Some(checked_size(size, line)?), Some(line));
            } else if let Some((file, rank @ 1..)) =
                split_name(word).or_else(|| split_name(word.strip_prefix(['Q', '♛', '♕'])?))
            {
                squares.add(Given { at: [rank, file], counting: Counting::Algebraic, is_queen: true, line });
            } else {
                return Ok(None);
            }
        }
        Ok(squares.line.map(|_| squares))
    }

    /// Reads the atoms of a line of ASP, such as `queen(2,3)`, `block(1,1).` and `row(1..8).`
    pub fn from_atoms(text: &str, line: usize) -> Result<Option<Self>> {
        let mut squares = Self::default();
        for atom in text.split_inclusive(')').filter(|_| !text.contains(":-")) {
            let Some((before, inside)) = atom.rsplit_once('(') else { continue };
            let name = before.rsplit(|character: char| !character.is_ascii_alphabetic()).next().unwrap_or_default();
            let numbers = inside.strip_suffix(')').and_then(|inside| {
                inside.trim_start_matches("1..").split(',').map(|word| number(word.trim())).collect::<Option<Vec<_>>>()
            });
            match (name, numbers.as_deref()) {
                ("q" | "queen" | "queens" | "block" | "blocked", Some(&[row, column])) => {
                    squares.add(Given {
                        at: [row, column],
                        counting: Counting::From(1),
                        is_queen: name.starts_with('q'),
                        line,
                    });
                }
                ("row" | "col" | "column" | "num" | "size", Some(&[size])) => {
                    squares.size = squares.size.max(Some(checked_size(size, line)?));
                    squares.line = Some(line);
                }
                ("q" | "queen" | "queens" | "block" | "blocked", _) if !inside.contains(char::is_alphabetic) => {
                    malformed!(line, "{name}( needs a row, a column and a closing bracket; is the file cut short?")
                }
                _ => {}
            }
        }
        Ok(squares.line.map(|_| squares))
    }

    pub fn add(&mut self, given: Given) {
        self.line.get_or_insert(given.line);
        self.given.push(given);
    }

    pub fn absorb(&mut self, mut other: Self) {
        (self.size, self.line) = (self.size.max(other.size), self.line.or(other.line));
        self.given.append(&mut other.given);
    }

    /// Hands the board on, if there is one, and keeps only the size for the next.
    pub fn finish(&mut self, sink: &mut Sink) -> Result<()> {
        let (Some(line), given) = (self.line.take(), std::mem::take(&mut self.given)) else { return Ok(()) };
        let has_zero = given.iter().any(|given| given.at.contains(&0));
        let base = |given: &Given| match given.counting {
            Counting::From(base) => sink.settings.base.unwrap_or(base),
            Counting::Algebraic => 0,
            Counting::Unknown => sink.settings.base.unwrap_or((!has_zero).into()),
        };
        let reach = |given: &Given| match given.counting {
            Counting::Algebraic => given.at[0].max(given.at[1] + 1),
            _ => (given.at[0].max(given.at[1]) + 1).saturating_sub(base(given)),
        };
        let known_size = self.size.or(sink.settings.size);
        let n = known_size.unwrap_or(given.iter().map(reach).max().unwrap_or(0).min(MAX_BOARD_SIZE as u32) as usize);
        let (mut queens, mut blocked) = (Vec::new(), Vec::new());
        for given in &given {
            let ([row, column], base) = (given.at, base(given));
            if reach(given) as usize > n || row.min(column) < base {
                let square = match given.counting {
                    Counting::Algebraic => format!("{}{row}", char::from(b'a' + column as u8)),
                    _ if row.max(column) >= HUGE => "a square".into(),
                    _ => format!("({row},{column}), counted from {base},"),
                };
                malformed!(given.line, "{square} is not on a board of size {n}");
            }
            let row = if given.counting == Counting::Algebraic { n as u32 - row } else { row - base };
            if given.is_queen { &mut queens } else { &mut blocked }.push(Square::new(row, column - base));
        }
        if let Some(pair) = given.iter().find(|given| given.counting == Counting::Unknown) {
            sink.note(format!(
                "pairs of numbers were read as the row and column of a queen, counted from {}",
                base(pair)
            ));
        }
        if known_size.is_none() && queens.len() != n {
            sink.note(format!(
                "no size is given, so the board was read as the smallest that holds its squares, {n} by {n}"
            ));
        }
        sink.board(Board::new(n)?.with_queens(queens)?.with_blocked(blocked)?, line)
    }
}
