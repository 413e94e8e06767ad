//! A list with one entry a line. A number alone is a board of size 1, or else a caption.

use super::{Form, Step, digits, grid};
use crate::board::MAX_BOARD_SIZE;
use crate::notation::read::fault::{Fault, fault};
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Token, is_squares};
use crate::notation::read::row::{Cell, Row, is_permutation};
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::syntax::cells::{has_data_at, is_bit_string, lone, numbering};
use crate::notation::read::syntax::damage::is_junk;

pub(super) const FORM: Form = Form { lines: Some(read), ..Form::named("column") };

fn read(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest().number();
    let Some(first) = entry(text.rest()) else { return Ok(false) };
    let is_grid_forced = found.settings.form == Some(grid::FORM) && first.is_bit();
    if !found.insists()
        && (is_grid_forced
            || has_empty_fields(text, found)
            || is_row_of_grid(text.rest(), found)
            || starts_grid(text, 0))
    {
        return Ok(false);
    }
    let is_caption = !found.insists() && (starts_grid(text, 1) || digits::starts(text, 1, found));
    let mut row = Row::new(vec![first], line);
    text.skip(1);
    while let Some(next) = text.peek(0).filter(|_| !is_caption && row.len() <= MAX_BOARD_SIZE) {
        let word = lone(next).map(|word| (is_junk(word.text()), word.tokens == [Token::Fraction]));
        if let Some(cell) = entry(next) {
            row.cells.push(cell);
        } else if !next.is_comment() {
            // A fraction at the end is a time.
            if !word.is_some_and(|(is_junk, is_fraction)| {
                is_junk || (is_fraction && text.peek(1).and_then(entry).is_some())
            }) {
                break;
            }
            row.cells.push(Cell::Unknown);
            row.blame(text.rest().text(), text.rest().number());
        }
        text.skip(1);
    }
    found.end_table();
    if row.len() > 1 {
        split(row, found.size())
            .into_iter()
            .for_each(|row| found.list(List { is_downward: true, ..List::new(row) }, Guise::Written));
    } else {
        read_lone(row, text, found)?;
    }
    Ok(true)
}

/// Columns without gaps between them, if each stretch of the stated size is one, and the whole therefore is not.
fn split(row: Row, size: Option<usize>) -> Vec<Row> {
    match size.filter(|&n| {
        n >= 4 && row.len() > n && row.cells.chunks(n).all(|cells| cells.len() == n && is_permutation(cells))
    }) {
        Some(n) => {
            row.cells.chunks(n).zip((row.line..).step_by(n)).map(|(cells, line)| Row::new(cells.into(), line)).collect()
        }
        None => vec![row],
    }
}

/// The entry of a line that has only one.
fn entry(line: Span) -> Option<Cell> {
    let token = lone(line.from(numbering(line))).filter(|_| line.count(|token| token == Token::Bar) <= 2)?.tokens[0];
    Cell::of(token).filter(|cell| cell.is_entry() && !matches!(token, Token::Truth(_)))
}

/// Whether the line's other fields are empty squares beside a queen, or the lost half of a pair.
fn has_empty_fields(text: &mut Text, found: &Found) -> bool {
    let line = text.rest();
    let fields = line.count(|token| token != Token::Quote) + line.line.text().matches('\t').count();
    let is_queen = |cell: Cell| cell == Cell::Number(1);
    match entry(line).is_some_and(is_queen) {
        _ if found.stated.header.is_some() => fields > 1,
        true => fields > 2 && text.peek(1).and_then(entry).is_none_or(is_queen),
        false => false,
    }
}

fn is_row_of_grid(line: Span, found: &Found) -> bool {
    let word = lone(line).map_or("", Span::text);
    let is_awaited = |width| (word.len() == width && is_squares(word)) || (width == 2 && line.len() == 2);
    found.table.awaited_width().is_some_and(is_awaited)
}

/// Whether a grid starts here whose first row also reads as a number, as `1000` does.
fn starts_grid(text: &mut Text, ahead: usize) -> bool {
    let Some(width) = text.peek(ahead).and_then(lone).map(|word| word.text().len()).filter(|&len| len > 1) else {
        return false;
    };
    let mut is_bits = true;
    for row in 0..width.min(10) {
        let word =
            text.peek(ahead + row).and_then(lone).filter(|word| word.text().len() == width && is_squares(word.text()));
        let Some(word) = word else { return false };
        // A column may be padded with zeros.
        if word.tokens == [Token::Squares] || (is_bit_string(word.text()) && (width > 2 || row == 1)) {
            return true;
        }
        is_bits &= !word.text().contains(['.', '-']);
    }
    is_bits && (width > 2 || text.peek(ahead + 2).and_then(entry).is_none())
}

fn read_lone(row: Row, text: &mut Text, found: &mut Found) -> Result<(), Fault> {
    let (cell, line) = (row.cells[0], row.line);
    let has_data_below = has_data_at(text, 0);
    let is_count =
        |number: u32| [found.drafts, found.drafts + usize::from(has_data_below)].contains(&(number as usize));
    let is_below_list = found.last_list.is_some_and(|last| last.0 + 1 == line) && found.last_size > 1;
    if is_below_list && cell.number().is_some_and(|number| number as usize <= found.last_size && !is_count(number)) {
        let before = found.last_size;
        let cause = format!("this list has 1 of the {before} numbers that the one before has");
        return Err(fault!(line, CutShort, "{cause}; is the file cut short?"));
    }
    let can_be_board = (cell.is_bit() || cell.is_empty_row()) && found.size().is_none_or(|n| n == 1);
    if can_be_board && found.last_size <= 1 && !has_data_below {
        found.list(List::new(row), Guise::Written);
    } else {
        found.gap();
        found.stated.caption = cell.number().filter(|_| found.drafts == 0);
    }
    Ok(())
}
