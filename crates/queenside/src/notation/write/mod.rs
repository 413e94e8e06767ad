//! Writes boards, one after another, in one format.

mod columns;
mod glyphs;
mod grids;
mod svg;

use std::io::Write;

use self::columns::Punctuation;
use crate::board::FILES;
use crate::error::{failed, refuse};
use crate::options::named;
use crate::{Board, MAX_GRID_SIZE, Result};

/// The most boards in one picture.
const MAX_PICTURE_BOARDS: usize = 1000;

/// The most squares in one picture.
const MAX_PICTURE_SQUARES: usize = 1_000_000;

const BUFFER: usize = 1 << 16;

/// A way to write boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A titled grid of `Q`, `.` and `#`.
    Board,
    /// A chequered board with labels.
    Unicode,
    /// `1 3 0 2`, with -1 for an empty row.
    Lines,
    /// `1,3,0,2`, with -1 for an empty row.
    Csv,
    /// One array of arrays, with `null` for an empty row.
    Json,
    /// `[1,3,0,2]`, with `null` for an empty row.
    Jsonl,
    /// One array of grids such as `[".Q..","...Q","Q...","..Q."]`.
    Leetcode,
    /// `b4 d3 a2 c1`, and the size, as in `(8x8)`, where the queens do not show it.
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1 w - - 0 1`.
    Fen,
    /// A picture of one board, or a sheet of them.
    Svg,
}
named!(
    Format,
    "format",
    Board = "board",
    Unicode = "unicode",
    Lines = "lines",
    Csv = "csv",
    Json = "json",
    Jsonl = "jsonl",
    Leetcode = "leetcode",
    Algebraic = "algebraic",
    Fen = "fen",
    Svg = "svg"
);

impl Format {
    /// Checks that the format can hold boards of side `n`.
    ///
    /// # Errors
    /// If it cannot.
    pub fn check_size(self, n: usize) -> Result<()> {
        let sizes = match self {
            Self::Lines | Self::Csv | Self::Json | Self::Jsonl => return Ok(()),
            Self::Board | Self::Unicode | Self::Leetcode => 0..=MAX_GRID_SIZE,
            Self::Algebraic => 0..=FILES,
            Self::Fen => 1..=MAX_GRID_SIZE,
            Self::Svg => 1..=MAX_PICTURE_SQUARES.isqrt(),
        };
        if !sizes.contains(&n) {
            let what = if self == Self::Svg { "a picture".into() } else { format!("the {self} format") };
            refuse!("{what} holds sizes {} to {}, not {n}; the lines format holds any", sizes.start(), sizes.end());
        }
        Ok(())
    }

    /// Checks that the format can hold this board.
    ///
    /// # Errors
    /// If it cannot.
    pub fn check_board(self, board: &Board) -> Result<()> {
        let is_grid = matches!(self, Self::Board | Self::Unicode | Self::Leetcode | Self::Svg);
        if !is_grid && !board.blocked().is_empty() {
            refuse!("the {self} format cannot hold blocked squares; the board format can");
        } else if self != Self::Svg && board.queens().iter().any(|&queen| board.is_blocked(queen)) {
            refuse!("the {self} format cannot hold a queen on a blocked square; a picture can");
        } else if self.punctuation().is_some() && board.columns().is_none() {
            refuse!("the {self} format cannot hold two queens in one row; the board format can");
        }
        self.check_size(board.size())
    }

    fn punctuation(self) -> Option<Punctuation> {
        let (open, between, close, empty) = match self {
            Self::Lines => ("", b' ', "\n", "-1"),
            Self::Csv => ("", b',', "\n", "-1"),
            Self::Json => ("[", b',', "]", "null"),
            Self::Jsonl => ("[", b',', "]\n", "null"),
            _ => return None,
        };
        Some(Punctuation { open, between, close, empty })
    }
}

/// Writes boards in a [`Format`]. It has a buffer of its own, and needs [`Writer::finish`].
///
/// ```
/// use queenside::{Format, Writer};
///
/// let mut writer = Writer::new(Vec::new(), Format::Lines).one_based(true);
/// for solution in queenside::solutions(4)? {
///     writer.write_columns(solution)?;
/// }
/// assert_eq!(writer.finish()?, b"2 4 1 3\n3 1 4 2\n");
/// # Ok::<(), queenside::Error>(())
/// ```
pub struct Writer<W> {
    out: W,
    format: Format,
    base: u32,
    colour: bool,
    buffer: Vec<u8>,
    written: u64,
    /// A picture is drawn at the end.
    pictured: Vec<Board>,
}

impl<W: Write> Writer<W> {
    /// A writer that counts from 0, without colour.
    pub fn new(out: W, format: Format) -> Self {
        Self { out, format, base: 0, colour: false, buffer: Vec::new(), written: 0, pictured: Vec::new() }
    }

    /// Whether lists count their columns from 1.
    #[must_use]
    pub fn one_based(self, one_based: bool) -> Self {
        Self { base: one_based.into(), ..self }
    }

    /// Whether [`Format::Unicode`] uses a terminal's colours.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }

    /// Writes a board given as the column of each row, or `None` for an empty row. The formats
    /// that are lists do it in constant memory.
    ///
    /// # Errors
    /// If the format cannot hold the board, a column is off it, or writing fails.
    #[inline]
    pub fn write_columns(
        &mut self,
        columns: impl IntoIterator<Item: Into<Option<u32>>, IntoIter: ExactSizeIterator>,
    ) -> Result<()> {
        let mut columns = columns.into_iter().map(Into::into);
        let (n, Some(punctuation)) = (columns.len(), self.format.punctuation()) else {
            self.format.check_size(columns.len())?;
            return self.write_board(&Board::from_columns(columns)?);
        };
        self.begin_board();
        self.buffer.extend(punctuation.open.bytes());
        while columns.len() > 0 {
            self.spill()?;
            punctuation.write_some(&mut columns, n, self.base, &mut self.buffer)?;
        }
        self.buffer.truncate(self.buffer.len() - usize::from(n > 0));
        self.buffer.extend(punctuation.close.bytes());
        self.spill()
    }

    /// Writes a board.
    ///
    /// # Errors
    /// If the format cannot hold the board, or writing fails.
    pub fn write_board(&mut self, board: &Board) -> Result<()> {
        self.format.check_board(board)?;
        if let Some(columns) = self.format.punctuation().and_then(|_| board.columns()) {
            // Boxed, or the two methods would instantiate each other without end.
            return self.write_columns(Box::new(columns) as Box<dyn ExactSizeIterator<Item = Option<u32>>>);
        }
        self.begin_board();
        match self.format {
            Format::Svg => return self.add_to_picture(board),
            Format::Algebraic => grids::algebraic(board, &mut self.buffer),
            Format::Fen => grids::fen(board, &mut self.buffer),
            format => {
                let style = grids::Style::new(format, self.colour, board, self.written);
                style.head(&mut self.buffer);
                for row in 0..board.size() {
                    style.row(row, &mut self.buffer);
                    self.spill()?;
                }
                style.foot(&mut self.buffer);
            }
        }
        self.spill()
    }

    /// Passes on all that is written so far.
    ///
    /// # Errors
    /// If writing fails.
    pub fn flush(&mut self) -> Result<()> {
        let result = self.out.write_all(&self.buffer).and_then(|()| self.out.flush());
        self.buffer.clear();
        result.map_err(failed("cannot write the output"))
    }

    /// Ends the text, and returns the output.
    ///
    /// # Errors
    /// If writing fails.
    pub fn finish(mut self) -> Result<W> {
        match (self.format, self.written) {
            (Format::Json | Format::Leetcode, 0) => self.buffer.extend(b"[]\n"),
            (Format::Json | Format::Leetcode, _) => self.buffer.extend(b"]\n"),
            (Format::Svg, _) => self.buffer = svg::sheet(&self.pictured).into_bytes(),
            _ => {}
        }
        self.flush()?;
        Ok(self.out)
    }

    #[inline]
    fn begin_board(&mut self) {
        match (self.format, self.written) {
            (Format::Json | Format::Leetcode, 0) => self.buffer.push(b'['),
            (Format::Json | Format::Leetcode, _) => self.buffer.extend(b",\n "),
            (Format::Board | Format::Unicode, 1..) => self.buffer.push(b'\n'),
            _ => {}
        }
        self.written += 1;
    }

    #[inline]
    fn spill(&mut self) -> Result<()> {
        if self.buffer.len() >= BUFFER { self.flush() } else { Ok(()) }
    }

    fn add_to_picture(&mut self, board: &Board) -> Result<()> {
        self.pictured.push(board.clone());
        let largest = self.pictured.iter().map(Board::size).max().unwrap_or(1);
        let most = MAX_PICTURE_BOARDS.min(MAX_PICTURE_SQUARES / (largest * largest));
        if self.pictured.len() > most {
            refuse!("a picture holds at most {most} boards of size {largest}; take fewer, or choose a text format");
        }
        Ok(())
    }
}
