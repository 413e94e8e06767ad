//! A drawing, square by square: `.Q..`, `0 1 0 0`, `;Q;;`, `[ ][Q][ ][ ]` or a frame.

mod symbols;
mod trimming;

use super::{Form, Step};
use crate::notation::read::fault::{Fault, fault};
use crate::notation::read::found::Found;
use crate::notation::read::label::Label;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::row::{Cell, Row};
use crate::notation::read::settle::Guise;
use crate::notation::read::table::Table;

pub(super) const FORM: Form = Form { lines: Some(read_boxes), rows: Some(read), ..Form::named("grid") };

/// A row with each square in brackets.
fn read_boxes(text: &mut Text, found: &mut Found) -> Step {
    const OPEN: Token = Token::Open(Bracket::Square);
    let (line, mut cells) = (text.rest(), Vec::new());
    let mut rest = line;
    while !rest.is_empty() {
        let (cell, len) = match *rest.tokens {
            [OPEN, Token::Close(_), ..] => (Some(Cell::Blank), 2),
            [OPEN, token, Token::Close(_), ..] => (Cell::of(token).filter(|cell| cell.is_square() || cell.is_bit()), 3),
            _ => (None, 0),
        };
        let Some(cell) = cell else { return Ok(false) };
        cells.push(cell);
        rest = rest.from(len + usize::from(rest.get(len) == Some(Token::Comma)));
    }
    if cells.len() < 2 || (line.line.has_separators && cells.iter().all(|cell| cell.is_bit())) {
        return Ok(false);
    }
    found.row(Row::new(cells, line.number()));
    text.skip(1);
    Ok(true)
}

fn read(table: &mut Table, found: &mut Found) -> Step {
    if !table.is_drawn && !is_matrix(table, found) {
        return Ok(false);
    }
    let rows = &mut table.rows;
    trimming::trim(rows);
    if rows.is_empty() {
        // There were only rules.
        found.title(Label::default());
        return Ok(true);
    }
    let n = width(rows);
    if n == 1 && found.last_size > 1 {
        return Err(fault!(
            rows[0].line,
            CutShort,
            "this grid has one square, after a larger board; is the file cut short?"
        ));
    }
    trimming::drop_spare_fillers(rows, n);
    // Rows that make no whole number of boards cannot be shared out, unless only the last board is short.
    let is_even = rows.iter().all(|row| row.len() == n) || rows.len().is_multiple_of(n);
    for rows in rows.chunks(if is_even { n } else { rows.len() }) {
        match check_shape(rows, n).and_then(|()| symbols::board(rows, found)) {
            Ok(board) => found.board(board, rows[0].line, Guise::Drawn),
            Err(fault) => found.damaged(rows[0].line, fault),
        }
    }
    Ok(true)
}

/// Whether rows of numbers are a matrix of 0 and 1, perhaps with a number before each row.
fn is_matrix(table: &Table, found: &Found) -> bool {
    let is_bits = |cells: &[Cell]| cells.iter().all(|&cell| cell.is_bit() || cell == Cell::Unknown);
    let Some(width) = table
        .rows
        .iter()
        .rfind(|row| !row.is_label_line())
        .map(Row::len)
        .filter(|_| table.rows.len() > 1 || found.insists())
    else {
        return false;
    };
    let rows = Vec::from_iter(table.rows.iter().filter(|row| !row.is_label_line()));
    let n = rows.len();
    if rows.iter().all(|row| is_bits(&row.cells)) {
        let is_whole = n > 0 && n.is_multiple_of(width);
        return is_whole || (n > 0 && n == table.rows.len() && (found.insists() || !table.is_beside_lists));
    }
    let counts =
        |two: &[&Row]| two[0].cells[0].number().zip(two[1].cells[0].number()).is_some_and(|(a, b)| a.abs_diff(b) == 1);
    let is_labelled = |side: usize| {
        let is_row = |row: &&Row| row.len() == width && is_bits(&row.cells[1..=side]);
        side >= 3
            && n.is_multiple_of(side)
            && rows.iter().all(is_row)
            && rows.chunks(side).all(|rows| rows.windows(2).all(counts))
    };
    is_labelled(width.saturating_sub(1)) || is_labelled(width.saturating_sub(2))
}

fn width(rows: &[Row]) -> usize {
    let is_square = rows.iter().any(|row| row.len() == rows.len());
    let mut first = rows.iter().take(3).map(Row::len);
    let widths = [first.next(), first.next(), first.next()];
    if is_square {
        rows.len()
    } else {
        widths[usize::from(widths[1] == widths[2] && widths[1].is_some())].unwrap_or(1).max(1)
    }
}

fn check_shape(rows: &[Row], n: usize) -> Result<(), Fault> {
    if let Some(slip) = rows.iter().find_map(|row| row.slip.as_deref()) {
        Err(slip.clone())
    } else if let Some(row) = rows.iter().find(|row| row.len() != n) {
        Err(fault!(row.line, CutShort, "this row has {} squares, but the grid is {n} wide", row.len()))
    } else if let Some(last) = rows.last().filter(|_| rows.len() < n) {
        Err(fault!(last.line, CutShort, "the grid ends after {} of its {n} rows; a board is square", rows.len()))
    } else {
        Ok(())
    }
}
