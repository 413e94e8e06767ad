//! Goes down a value. Each part is offered to the forms; of the rest, a list becomes a table of its rows.

use super::value::{Group, Item, Place, Value};
use super::{damage, record, rows};
use crate::notation::read::fault::fault;
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::text::tokenised;
use crate::notation::read::lex::token::{Bracket, Symbol, Token, is_squares};
use crate::notation::read::row::{Cell, Row};
use crate::notation::read::squares::Squares;

/// Reads a value with the `label` that stands straight before it, and says whether it held data.
pub(super) fn read(value: Value, place: Place, label: Label, found: &mut Found) -> bool {
    if offer(&value, place, found) {
        return true;
    }
    match value {
        Value::Row(row) if row.len() > 0 => found.row(Row { label, ..with_open_entries(row) }),
        Value::Word(word) => return read_word(&word, place.line, found),
        Value::Group(group) if group.items.iter().any(|item| item.key.is_some()) => return record::read(group, found),
        Value::Group(group) => return list(group, place, label, found),
        Value::Pairs(pairs) => {
            let items = pairs.into_iter().map(Item::of_pair).collect();
            let group = Group { name: String::new(), bracket: Bracket::Square, line: place.line, items };
            return read(Value::Group(group), place, label, found);
        }
        _ => return false,
    }
    true
}

pub(super) fn end_list(found: &mut Found) {
    found.end_table();
    found.table.is_enclosed = false;
}

/// Reads one item of a list of rows or boards.
pub(super) fn element(Item { value, line, .. }: Item, found: &mut Found) -> bool {
    found.table.is_enclosed = true;
    let place = Place { label: Label::default(), line, is_field: false };
    let has_number = value.items().iter().any(|item| item.key.is_none() && item.value.number().is_some());
    match value {
        _ if value.is_empty_list() => {
            found.fault(fault!(
                line,
                Unreadable,
                "a list of boards holds empty ones; was each saved without being copied?"
            ));
        }
        Value::Cell(_) => found.fault(fault!(line, Unreadable, "the list mixes single entries with lists or rows")),
        Value::Word(ref word) if Token::of_word(word) == Token::Squares => found.row(Row::of_word(word, line)),
        Value::Word(ref word) if !offer(&value, place, found) && !read_word(word, line, found) => {
            let mut row = Row::of_word(word, line);
            row.blame(word, line);
            found.row(row);
        }
        Value::Word(_) => {}
        value => {
            let is_data = read(value, place, Label::default(), found);
            if !is_data && has_number {
                found.skipped(line);
            }
            return is_data;
        }
    }
    true
}

fn offer(value: &Value, place: Place, found: &mut Found) -> bool {
    found.offer(|form, found| form.value.map_or(Ok(false), |read| read(value, place, found)))
}

fn list(Group { mut items, bracket, line, .. }: Group, place: Place, label: Label, found: &mut Found) -> bool {
    let has_compounds = items.iter().any(|item| item.value.is_compound());
    let words = || items.iter().filter_map(|item| item.value.word());
    if !has_compounds && is_spoilt_list(&items, bracket, place) {
        let cells = items.iter().map(|item| item.value.cell().unwrap_or(Cell::Unknown)).collect();
        let mut row = Row { label, is_bracketed: true, ..Row::new(cells, line) };
        items
            .iter()
            .filter_map(|item| Some((item.value.word()?, item.line)))
            .for_each(|(word, line)| row.blame(word, line));
        found.row(row);
        return true;
    } else if let [Item { value: Value::Word(word), .. }] = &items[..] {
        let is_row = word.contains(['Q', 'q']) || word.contains(' ') || found.table.awaited_width().is_some();
        return is_row && read_word(word, line, found);
    } else if !has_compounds
        && (words().count() < items.len() || !words().any(|word| row_of(word, line, found).is_some()))
    {
        return false;
    } else if matches!(&items[..], [only] if only.value.is_empty_list()) {
        found.squares(Squares { size: Some(0), ..Squares::new(line) });
        return bracket == Bracket::Square;
    }
    // A tuple may hold other results beside its board, and prose may hold anything.
    if has_compounds
        && (bracket == Bracket::Round || !items.iter().any(|item| item.value.has_cells() || item.value.is_empty_list()))
    {
        items.retain(|item| item.value.is_compound() && !item.value.is_empty_list());
    }
    found.end_table();
    let has_data = items.into_iter().fold(false, |has_data, item| element(item, found) | has_data);
    end_list(found);
    has_data
}

/// Whether words and cells together were meant for a list, as `[1, 3, undefined, 2]` was.
fn is_spoilt_list(items: &[Item], bracket: Bracket, place: Place) -> bool {
    let is_entry = |item: &Item| item.value.word().is_none_or(damage::is_junk);
    let entries = items.iter().filter(|item| is_entry(item)).count();
    let has_one_slip = place.label.role != Role::Other && entries + 1 == items.len() && entries >= 3;
    let has_run = items.windows(2).any(|two| two.iter().all(is_entry));
    has_one_slip
        || (is_entry(&items[0]) && has_run && 2 * entries >= items.len() + usize::from(bracket == Bracket::Round))
}

/// A string may hold a whole grid, with `\n` after each row.
fn read_word(word: &str, line: usize, found: &mut Found) -> bool {
    let mut read = |word: &str| row_of(word, line, found).map(|row| found.row(row)).is_some();
    if word.contains('\\') { word.split("\\n").filter(|row| read(row)).count() > 0 } else { read(word) }
}

/// A word or a string as a row, such as `.Q..` or `1 3 0 2`.
fn row_of(word: &str, line: usize, found: &Found) -> Option<Row> {
    let row = match Token::of_word(word) {
        Token::Fraction => return None,
        kind if kind == Token::Squares || is_squares(word) => Row::of_word(word, line),
        _ => {
            let text = tokenised(word, line);
            rows::bare(text.span(), found).or_else(|| damage::row(text.span(), found))?
        }
    };
    (row.len() > 1).then_some(row)
}

/// MiniZinc and Prolog leave an entry open with an underscore.
fn with_open_entries(mut row: Row) -> Row {
    let is_open = |cell: &&mut Cell| **cell == Cell::Square(Symbol::Underscore);
    if row.cells.iter().any(|cell| matches!(cell, Cell::Number(2..))) {
        row.cells.iter_mut().filter(is_open).for_each(|cell| *cell = Cell::Nothing);
    }
    row
}
