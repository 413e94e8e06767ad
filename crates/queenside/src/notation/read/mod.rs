//! Reads boards, and tells their form from the text itself. `docs/formats.md` has the rules.
//!
//! `lines` decodes, `text` sorts the lines by their `clues`, `row` and `brackets` make rows of tokens, `block`
//! decides whether neighbouring rows are lists or a grid, and `sink` settles the base and hands on.

mod block;
mod brackets;
mod clues;
mod fen;
mod grid;
mod lines;
mod row;
mod sink;
mod squares;
mod text;

use std::io::Read;
use std::str::FromStr;

use self::lines::Lines;
use self::sink::Sink;
use self::text::Parser;
use crate::error::{malformed, refuse};
use crate::options::named;
use crate::{Board, Error, Result};

/// What `*`, `x` and `X` stand for in a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marks {
    /// Queens.
    Queens,
    /// Blocked squares.
    Blocked,
    /// Empty squares.
    Empty,
}
named!(Marks, "reading of marks", Queens = "queens", Blocked = "blocked", Empty = "empty");

/// Reads boards in any common form: lists of columns, grids, JSON, CSV, FEN, algebraic names,
/// and the files of ASP, MiniZinc and CSPLib. For one board, [`str::parse`] is enough.
///
/// ```
/// use queenside::{Board, Reader};
///
/// let board: Board = "2 4 1 3".parse()?;
/// let mut boards = Vec::new();
/// Reader::new().read(&b"[[1, 3, 0, 2], [2, 0, 3, 1]]"[..], |board, _line| Ok(boards.push(board)))?;
/// assert_eq!((boards.len(), &boards[0]), (2, &board));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    base: Option<u32>,
    marks: Option<Marks>,
    expects_solutions: bool,
    size: Option<usize>,
}

impl Reader {
    /// A reader that works everything out from the text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether lists count from 1 or from 0.
    #[must_use]
    pub fn one_based(self, one_based: bool) -> Self {
        Self { base: Some(one_based.into()), ..self }
    }

    /// Says what marks stand for.
    #[must_use]
    pub fn marks(self, marks: Marks) -> Self {
        Self { marks: Some(marks), ..self }
    }

    /// Takes the marks in a grid without queens for queens, and not for blocked squares.
    #[must_use]
    pub fn expect_solutions(self) -> Self {
        Self { expects_solutions: true, ..self }
    }

    /// Gives the size of boards that are written as squares, without one.
    #[must_use]
    pub fn size(self, n: usize) -> Self {
        Self { size: Some(n), ..self }
    }

    /// Calls `each` with every board and its first line, in order, as they are read. There may be
    /// none. Returns a note on each guess that had to be made.
    ///
    /// # Errors
    /// If the input cannot be read or is malformed, or `each` fails.
    pub fn read(&self, mut input: impl Read, mut each: impl FnMut(Board, usize) -> Result<()>) -> Result<Vec<String>> {
        Parser::new(Lines::new(&mut input), Sink::new(self, &mut each)).run()
    }

    /// Reads an input that holds exactly one board. Returns it with the notes.
    ///
    /// # Errors
    /// As for [`Reader::read`]; also if there is no board, or more than one.
    pub fn read_one(&self, input: impl Read) -> Result<(Board, Vec<String>)> {
        let mut first = None;
        let notes = self.read(input, |board, line| match first.replace(board) {
            Some(_) => malformed!(line, "a second board starts here, but only one is wanted"),
            None => Ok(()),
        })?;
        match first {
            Some(board) => Ok((board, notes)),
            None => refuse!(
                "there is no board: the text is empty, or has no list of columns, grid or other form that we read"
            ),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Reader::new().read_one(text.as_bytes())?.0)
    }
}

/// The start of a piece of the input, made safe to print in a message.
fn quoted(text: &str) -> String {
    let start: String = text.trim().chars().take(24).collect();
    format!("{start:?}{}", if start.len() < text.trim().len() { "..." } else { "" })
}
