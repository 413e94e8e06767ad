//! The row and column of each queen: `(0, 1) (1, 3)`, a table of two columns, `Queen at row 0, column 1`,
//! `[1-2, 2-4]` or `[{"row": 0, "col": 1}]`.

mod lines;
mod values;

use super::{Form, Step};
use crate::notation::read::fault::{Setting, fault};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::note::Guess;
use crate::notation::read::row::Row;
use crate::notation::read::squares::{Counting, Squares};
use crate::notation::read::statements::Waits;
use crate::notation::read::table::Table;

pub(super) const FORM: Form =
    Form { lines: Some(lines::read), value: Some(values::read), rows: Some(read_table), ..Form::named("pairs") };

/// Rows of two numbers, or more under a header that says which two.
fn read_table(table: &mut Table, found: &mut Found) -> Step {
    let (rows, header) = (&table.rows, found.stated.header);
    let (before, after) = header.map_or((0, 0), |header| (header.before, header.after));
    // pandas adds an index that its header does not name.
    let index = usize::from(
        header.is_some_and(|header| header.line + 1 == rows[0].line) && rows[0].len() == before + after + 3,
    );
    let (before, width) = (before + index, before + index + 2 + after);
    let pair = |row: &Row| Some([row.cells[before].number()?, row.cells[before + 1].number()?]);
    if table.is_drawn || !rows.iter().all(|row| row.len() == width && pair(row).is_some()) {
        return Ok(false);
    } else if let Some(header) = found.stated.header.as_mut() {
        header.before = before;
    }
    let pairs = Vec::from_iter(rows.iter().filter_map(|row| Some((pair(row)?, row.line))));
    let is_sure = found.insists() || header.is_some() || found.statements.waits() == Some(Waits::UntilGap);
    let is_likely = match found.size() {
        _ if pairs.len() == 1 && rows[0].label.role == Role::Other => false,
        Some(n) => n != 2 && (!table.is_beside_lists || table.is_enclosed),
        None => !table.is_beside_lists && pairs.len() > 1 && pairs.iter().any(|pair| pair.0.iter().any(|&at| at > 2)),
    };
    if !is_sure && !is_likely {
        return Ok(false);
    } else if !is_sure
        && !rows[0].is_bracketed
        && found.size().is_some_and(|n| pairs[0].0.map(|at| at as usize) == [n, pairs.len() - 1])
    {
        let fault = fault!(rows[0].line, Ambiguous, "this could be a queen, or the size and the number of queens");
        return Err(fault.settled_by(Setting::Form));
    }
    if table.is_enclosed {
        found.gap();
        found.statements.pass_title();
        add(pairs, Label::default(), found);
        found.statements.pass_title();
        found.gap();
    } else {
        pairs.into_iter().for_each(|pair| add([pair], rows[0].label, found));
    }
    Ok(true)
}

/// The pair in `0-1` or `0/1`.
fn joined(word: &str) -> Option<[u32; 2]> {
    let (row, column) = word.split_once(['-', '/'])?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

/// Adds pairs in the order that a header gives, as what their label says that they are.
fn add(pairs: impl IntoIterator<Item = ([u32; 2], usize)>, label: Label, found: &mut Found) {
    let role = label.or(found.stated.title).role;
    let mut part = squares(pairs, role != Role::Blocked);
    turn_as_headed(&mut part, found);
    let is_named = found.stated.header.is_some() || matches!(role, Role::Blocked | Role::Queens | Role::Given);
    found.part(part, if is_named { Waits::PastGaps } else { Waits::UntilGap });
}

pub(super) fn turn_as_headed(part: &mut Squares, found: &mut Found) {
    if let Some(header) = found.stated.header.filter(|header| header.is_column_first) {
        part.given.iter_mut().for_each(|given| given.at.reverse());
        found.notes.add(Guess::ColumnFirst, header.line);
    }
}

pub(super) fn squares(pairs: impl IntoIterator<Item = ([u32; 2], usize)>, are_queens: bool) -> Squares {
    let mut squares = Squares::default();
    pairs.into_iter().for_each(|(at, line)| squares.add(at, Counting::Unknown, are_queens, line));
    squares.line = squares.given.first().map_or(0, |first| first.line);
    squares
}
