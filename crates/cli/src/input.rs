//! Boards that come in: from files, and from the command line.

use std::fs::File;
use std::io::{IsTerminal, Read, stdin};
use std::path::{Path, PathBuf};

use clap::Args;
use queenside::{Board, Error, MAX_BOARD_SIZE, Marks, Reader, Square};

use crate::arguments::{choice, size};
use crate::outcome::{Failure, Outcome, note};

/// How to read what a file leaves open.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub struct Reading {
    /// Whether the file counts from 0 or from 1 [default: as its numbers show]
    #[arg(long, value_name = "0|1", value_parser = ["0", "1"], hide_possible_values = true)]
    input_base: Option<String>,

    /// What *, x and X stand for in a grid [default: as the grid shows]
    #[arg(long, value_parser = choice!(Marks))]
    marks: Option<Marks>,
}

impl Reading {
    pub fn reader(&self, size: Option<usize>) -> Reader {
        let reader = self.input_base.iter().fold(Reader::new(), |reader, base| reader.one_based(base == "1"));
        size.into_iter().fold(self.marks.into_iter().fold(reader, Reader::marks), Reader::size)
    }
}

pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, passes on the reader's notes, and puts the file's name on what is wrong with it.
pub fn read<T>(path: &Path, read: impl FnOnce(Box<dyn Read>) -> queenside::Result<(T, Vec<String>)>) -> Outcome<T> {
    let name = name(path);
    let input: Box<dyn Read> = if is_standard(path) {
        if stdin().is_terminal() {
            note!("Type or paste a board, then press Ctrl-D.");
        }
        Box::new(stdin().lock())
    } else {
        Box::new(File::open(path).map_err(|error| Failure::io(format!("cannot read {name}"), &error))?)
    };
    let (result, notes) = read(input).map_err(|error| match error {
        Error::Malformed { .. } => Failure::bad_input(format!("{name}, {error}")),
        Error::Io { action, source } if action == "cannot read" => Failure::io(format!("{action} {name}"), &source),
        error => error.into(),
    })?;
    notes.iter().for_each(|note| note!("note: {name}: {note}"));
    Ok(result)
}

fn name(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn no_board(path: &Path) -> Failure {
    Failure::bad_input(format!(
        "{}, line 1: there is no board: the text is empty, or has no list of columns, grid or other form that we read",
        name(path)
    ))
}

/// The one board of a file, which must have the size, if one is given.
pub fn read_puzzle(path: &Path, reader: &Reader, size: Option<usize>) -> Outcome<Board> {
    let board = read(path, |input| reader.read_one(input))?;
    match size.filter(|&n| n != board.size()) {
        Some(n) => Err(Failure::bad_input(format!("{} has a board of size {}, not {n}", name(path), board.size()))),
        None => Ok(board),
    }
}

/// Given queens and blocked squares.
#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Puzzle {
    /// A board to complete, in any format; - is standard input
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// A given queen: b4, or ROW,COLUMN from 0. May be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    queen: Vec<String>,

    /// A square that may hold no queen, but stops no attack. May be repeated
    #[arg(long, value_name = "SQUARE", allow_hyphen_values = true)]
    block: Vec<String>,

    #[command(flatten)]
    reading: Reading,
}

impl Puzzle {
    pub fn is_given(&self) -> bool {
        self.has_file() || !self.queen.is_empty() || !self.block.is_empty()
    }

    pub fn has_file(&self) -> bool {
        self.board.is_some()
    }

    /// The largest N, where that of an empty board is `plain`.
    pub fn limit(&self, plain: usize) -> usize {
        if self.is_given() { MAX_BOARD_SIZE } else { plain }
    }

    /// Reads N, where the limit for an empty board is `plain`.
    pub fn size(&self, text: Option<&str>, plain: usize) -> Outcome<Option<usize>> {
        text.map(|text| size(text, self.limit(plain))).transpose()
    }

    pub fn load(&self, size: Option<usize>) -> Outcome<Board> {
        let board = match (&self.board, size) {
            (Some(path), _) => read_puzzle(path, &self.reading.reader(size), size)?,
            (None, Some(n)) => Board::new(n)?,
            (None, None) => return Err(Failure::bad_input("give the board's size N, or --board FILE")),
        };
        let n = board.size();
        let squares = |texts: &[String]| texts.iter().map(|text| Square::parse(text, n)).collect::<Result<Vec<_>, _>>();
        Ok(board.with_queens(squares(&self.queen)?)?.with_blocked(squares(&self.block)?)?)
    }

    pub fn refuse_unique(&self, unique: bool) -> Outcome<()> {
        if unique && self.is_given() {
            let reason = "a turned or mirrored completion need not complete the same puzzle";
            return Err(Failure::bad_input(format!("--unique needs an empty board: {reason}")));
        }
        Ok(())
    }
}

/// Says why a puzzle has no completion, if its given queens are the reason.
pub fn report_clashes(puzzle: &Board) -> bool {
    let verdict = puzzle.check();
    if !verdict.is_peaceful() {
        note!("The given queens allow {verdict}");
    }
    !verdict.is_peaceful()
}
