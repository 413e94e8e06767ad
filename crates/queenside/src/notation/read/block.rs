//! Neighbouring rows, held until it is clear whether they are lists, one list downwards, or a grid.

use super::grid;
use super::row::{BLANK, NO_QUEEN, Row, Token, is_ruler};
use super::sink::Sink;
use super::squares::Squares;
use crate::error::malformed;
use crate::{MAX_BOARD_SIZE, MAX_GRID_SIZE, Result};

/// The most tokens held at once. A row counts for 16 more than it has.
const MOST_HELD: usize = MAX_GRID_SIZE * (MAX_GRID_SIZE + 100);

#[derive(Default)]
pub(super) struct Block {
    rows: Vec<Row>,
    held: usize,
    /// Lines of one number each, and the first one's place.
    column: Vec<Token>,
    column_line: usize,
    /// The length of the list before, if the block has turned out to hold lists.
    last_list: Option<usize>,
    /// Whether a symbol has shown that `rows` is a grid.
    has_squares: bool,
}

fn is_bits(tokens: &[Token]) -> bool {
    tokens.iter().all(|&token| token <= 1)
}

/// The squares that a number such as 100 is in a grid of this width.
fn as_bits(number: Token, width: usize) -> Option<Vec<Token>> {
    let bits: Vec<Token> = number.to_string().bytes().map(|digit| (digit - b'0').into()).collect();
    (width > 1 && bits.len() == width && is_bits(&bits)).then_some(bits)
}

impl Block {
    pub fn push(&mut self, mut row: Row, sink: &mut Sink) -> Result<()> {
        let is_list = drop_padding(&mut row.tokens);
        if let ([number], true) = (&row.tokens[..], is_list) {
            match self.rows.last().and_then(|last| as_bits(*number, last.tokens.len())) {
                Some(bits) => return self.hold(Row { tokens: bits, ..row }),
                None => return self.push_down(*number, row.line, sink),
            }
        }
        let width = row.tokens.len();
        if !self.column.is_empty() {
            let bits: Option<Vec<_>> = self.column.iter().map(|&number| as_bits(number, width)).collect();
            match bits {
                Some(rows) if !is_list || is_bits(&row.tokens) => {
                    self.rows.extend((self.column_line..).zip(rows).map(|(line, tokens)| Row { tokens, line }));
                }
                // One number above a board is its size or its number.
                _ if self.column.len() == 1 && self.last_list.is_none() => {}
                _ => self.end_column(sink)?,
            }
            self.column.clear();
        }
        if !is_list {
            self.has_squares = true;
            return self.hold(row);
        }
        // With a label at either end, or as a label of each column, numbers may be a part of a grid.
        let unlabelled = row.tokens.get(1..width.saturating_sub(usize::from(row.tokens.first() == row.tokens.last())));
        if self.last_list.is_none() && (width == 2 || unlabelled.is_some_and(is_bits) || is_ruler(&row.tokens)) {
            return self.hold(row);
        }
        self.end_rows(true, sink)?;
        self.list(row, sink)
    }

    /// Whether a grid is under way, so that the next line should be a row of it.
    pub fn is_inside_grid(&self) -> bool {
        self.has_squares && grid::is_unfinished(&self.rows)
    }

    /// Whether an empty line is only the spacing of a grid that has one after every row.
    pub fn is_double_spaced(&self, was_indented: bool) -> bool {
        let [.., last] = &self.rows[..] else { return false };
        let is_grid = (self.has_squares || is_bits(&last.tokens)) && last.tokens.len() > 2;
        let is_spaced = self.rows.len() == 1 || self.rows[self.rows.len() - 2].line + 1 < last.line;
        let is_heading = self.rows.len() == 1 && was_indented && is_ruler(&last.tokens);
        is_heading || (is_grid && is_spaced && self.rows.len() < last.tokens.len())
    }

    pub fn end(&mut self, sink: &mut Sink) -> Result<()> {
        self.end_rows(false, sink)?;
        self.end_column(sink)?;
        self.last_list = None;
        Ok(())
    }

    fn hold(&mut self, row: Row) -> Result<()> {
        self.held += row.tokens.len() + 16;
        if self.held > MOST_HELD || row.tokens.len() > MAX_GRID_SIZE + 2 && self.has_squares {
            malformed!(row.line, "a grid has at most {MAX_GRID_SIZE} rows and columns; put empty lines between boards");
        }
        self.rows.push(row);
        Ok(())
    }

    fn push_down(&mut self, number: Token, line: usize, sink: &mut Sink) -> Result<()> {
        self.end_rows(false, sink)?;
        if self.column.is_empty() {
            self.column_line = line;
        } else if self.column.len() == MAX_BOARD_SIZE {
            malformed!(line, "a board has at most {MAX_BOARD_SIZE} rows");
        }
        self.column.push(number);
        Ok(())
    }

    fn end_column(&mut self, sink: &mut Sink) -> Result<()> {
        let (tokens, line) = (std::mem::take(&mut self.column), self.column_line);
        match tokens[..] {
            [] => Ok(()),
            // A number alone that can be no board is a caption, such as the count of solutions.
            [number] if self.last_list.is_none() && ((2..NO_QUEEN).contains(&number) || sink.last_size > 1) => Ok(()),
            [number] if number as usize == sink.boards && sink.last_size > 1 => Ok(()),
            [_] => self.list(Row { tokens, line }, sink),
            _ => sink.list(tokens, line, 1),
        }
    }

    fn end_rows(&mut self, lists_follow: bool, sink: &mut Sink) -> Result<()> {
        if self.rows.is_empty() {
            return Ok(());
        }
        let (rows, has_squares) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.has_squares));
        self.held = 0;
        let all = |test: fn(&[Token]) -> bool| rows.iter().all(|row| test(&row.tokens));
        if has_squares || (!lists_follow && rows.len() > 1 && (all(is_bits) || grid::is_labelled_matrix(&rows))) {
            return grid::read(rows, sink);
        }
        if !lists_follow
            && rows.len() > 2
            && all(|tokens| tokens.len() == 2)
            && !all(|tokens| tokens.iter().all(|&at| at <= 2))
        {
            return Squares::from_pairs(&rows).finish(sink);
        }
        rows.into_iter().try_for_each(|row| self.list(row, sink))
    }

    fn list(&mut self, row: Row, sink: &mut Sink) -> Result<()> {
        let len = row.tokens.len();
        if let Some(before) = self.last_list.replace(len).filter(|&before| len < before && !is_whole(&row.tokens)) {
            malformed!(
                row.line,
                "this list has {len} of the {before} numbers that the one before has; is the file cut short?"
            );
        }
        sink.list(row.tokens, row.line, 0)
    }
}

/// Whether a list is surely a board of its own size, and not the start of a larger one.
fn is_whole(tokens: &[Token]) -> bool {
    let mut sorted = tokens.to_vec();
    sorted.sort_unstable();
    sorted.len() >= 4 && is_ruler(&sorted)
}

/// Says whether the tokens are all numbers, once the empty cells of a list are dealt with.
fn drop_padding(tokens: &mut Vec<Token>) -> bool {
    let is_number = |token: &Token| *token <= NO_QUEEN;
    if tokens.iter().all(is_number) {
        return true;
    }
    let is_filled = |token: &Token| *token != BLANK;
    let (Some(first), Some(last)) = (tokens.iter().position(is_filled), tokens.iter().rposition(is_filled)) else {
        return false;
    };
    let filled = &tokens[first..=last];
    if !filled.iter().all(|token| is_number(token) || *token == BLANK)
        || filled.iter().all(|&token| token == 1 || token == BLANK)
    {
        return false;
    }
    if filled.iter().all(is_number) {
        *tokens = filled.to_vec();
    } else if filled[1..].iter().all(|&token| token <= 1 || token == BLANK) && first == 0 && !filled[1..].contains(&0) {
        // A label, then one queen among empty cells.
        return false;
    } else {
        tokens.iter_mut().filter(|token| **token == BLANK).for_each(|token| *token = NO_QUEEN);
    }
    true
}
