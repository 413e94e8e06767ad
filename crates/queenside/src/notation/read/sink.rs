//! Hands boards on in order, once it is known whether the file counts from 0 or from 1.

use super::Reader;
use super::row::{HUGE, NO_QUEEN, Token};
use crate::error::malformed;
use crate::{Board, MAX_BOARD_SIZE, Result};

/// After this many boards that fit either base, the file is taken to count from 0.
const MOST_WAITING: usize = 100_000;

enum Waiting {
    Board(Board),
    List(Vec<Token>),
}

pub(super) struct Sink<'a> {
    pub settings: &'a Reader,
    each: &'a mut dyn FnMut(Board, usize) -> Result<()>,
    /// The base, and the line that showed it.
    base: Option<(u32, Option<usize>)>,
    /// The base of the file's language, for lists that fit either.
    pub usual_base: Option<u32>,
    waiting: Vec<(Waiting, usize)>,
    notes: Vec<String>,
    /// The boards that have come in.
    pub boards: usize,
    pub last_size: usize,
}

impl<'a> Sink<'a> {
    pub fn new(settings: &'a Reader, each: &'a mut dyn FnMut(Board, usize) -> Result<()>) -> Self {
        let base = settings.base.map(|base| (base, None));
        Self { settings, each, base, usual_base: None, waiting: Vec::new(), notes: Vec::new(), boards: 0, last_size: 0 }
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < 8 && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn board(&mut self, board: Board, line: usize) -> Result<()> {
        self.hand_on(Waiting::Board(board), line)
    }

    /// A column for each row. Each stands `lines_apart` below the one before.
    pub fn list(&mut self, columns: Vec<Token>, line: usize, lines_apart: usize) -> Result<()> {
        let n = columns.len();
        if n > MAX_BOARD_SIZE {
            malformed!(line, "a board has at most {MAX_BOARD_SIZE} rows");
        }
        let line_of = |row: usize| line + row * lines_apart;
        if let Some(row) = columns.iter().position(|&column| column as usize > n && column != NO_QUEEN) {
            let value = if columns[row] < HUGE { columns[row].to_string() } else { format!("entry {}", row + 1) };
            malformed!(line_of(row), "{value} is out of range: a list of {n} holds 0 to {}, or 1 to {n}", n - 1);
        }
        let [zero, last] = [0, n as Token].map(|wanted| columns.iter().position(|&column| column == wanted));
        let (base, at, value) = match (zero, last) {
            (Some(zero), Some(last)) => {
                malformed!(
                    line_of(zero.max(last)),
                    "the list holds both 0 and {n}, so it counts neither from 0 nor from 1"
                )
            }
            (Some(row), None) => (0, line_of(row), 0),
            (None, Some(row)) => (1, line_of(row), n),
            (None, None) => return self.hand_on(Waiting::List(columns), line),
        };
        match *self.base.get_or_insert((base, Some(at))) {
            (known, _) if known == base => self.hand_on(Waiting::List(columns), line),
            (known, Some(shown)) => {
                malformed!(at, "this list holds {value}, but line {shown} counts from {known}; a file has one base")
            }
            (known, None) => malformed!(at, "{value} is out of range in a list of {n} that counts from {known}"),
        }
    }

    /// The notes, once every board is handed on.
    pub fn finish(mut self) -> Result<Vec<String>> {
        self.release()?;
        Ok(self.notes)
    }

    fn hand_on(&mut self, item: Waiting, line: usize) -> Result<()> {
        self.boards += 1;
        self.last_size = match &item {
            Waiting::Board(board) => board.size(),
            Waiting::List(columns) => columns.len(),
        };
        let needs_base = matches!(&item, Waiting::List(columns) if columns.iter().any(|&column| column != NO_QUEEN));
        let must_wait = self.base.is_none() && (needs_base || !self.waiting.is_empty());
        if !must_wait && self.waiting.is_empty() {
            return self.give(item, line);
        }
        self.waiting.push((item, line));
        if must_wait && self.waiting.len() < MOST_WAITING { Ok(()) } else { self.release() }
    }

    fn release(&mut self) -> Result<()> {
        if self.base.is_none() && !self.waiting.is_empty() {
            self.base = Some((self.usual_base.unwrap_or(0), None));
            if self.usual_base.is_none() {
                self.note(
                    "no list holds 0 or N, so columns were read as counting from 0; --input-base settles it".into(),
                );
            }
        }
        std::mem::take(&mut self.waiting).into_iter().try_for_each(|(item, line)| self.give(item, line))
    }

    fn give(&mut self, item: Waiting, line: usize) -> Result<()> {
        let base = self.base.map_or(0, |base| base.0);
        let board = match item {
            Waiting::Board(board) => board,
            Waiting::List(columns) => {
                Board::from_columns(columns.into_iter().map(|at| (at != NO_QUEEN).then(|| at - base)))?
            }
        };
        (self.each)(board, line)
    }
}
