//! Takes the rulers, rules, margins and labels off the rows of a grid.

use crate::notation::read::lex::token::Symbol;
use crate::notation::read::row::{Cell, FILLERS, Row};

pub(super) fn trim(rows: &mut Vec<Row>) {
    let has_symbols = rows.iter().any(|row| row.cells.iter().any(|cell| cell.is_square()));
    rows.retain(|row| !if has_symbols { row.is_ruler() } else { row.is_label_line() });
    drop_rules(rows);
    if !rows.is_empty() {
        drop_margins(rows);
        drop_labels(rows);
    }
}

/// Where the rows make no whole number of boards, lines that could have been rows were rules or gaps after all.
pub(super) fn drop_spare_fillers(rows: &mut Vec<Row>, n: usize) {
    if rows.len().is_multiple_of(n) {
        return;
    }
    let sure = rows.iter().filter(|row| row.filler().is_none()).count();
    if sure > 0 && sure % n == 0 {
        rows.retain(|row| row.filler().is_none());
    } else if rows.len() > n && rows[0].filler().is_none() && rows[n..].iter().all(|row| row.filler().is_some()) {
        rows.truncate(n);
    }
}

fn drop_rules(rows: &mut Vec<Row>) {
    // A line of stars or hashes is a rule if it does not fit the grid.
    let is_solid = |row: &Row| {
        [Symbol::Mark, Symbol::Hash].iter().any(|&symbol| row.cells.iter().all(|&cell| cell == Cell::Square(symbol)))
    };
    match rows.iter().find(|row| !is_solid(row) && row.filler().is_none()).map(Row::len) {
        Some(width) => rows.retain(|row| row.len() <= width || !is_solid(row)),
        None if rows.len() == 1 && rows[0].len() > 2 => rows.clear(),
        None => {}
    }
    let sure = || rows.iter().filter(|row| row.filler().is_none());
    let Some(width) = sure().next().map(Row::len) else {
        // An empty board, if it is square.
        let n = rows.len();
        if n < 2 || rows.iter().any(|row| row.len() != n) {
            rows.clear();
        }
        return;
    };
    if sure().count() < rows.len() {
        let is_in_use = |cell: Cell| sure().any(|row| row.cells.contains(&cell));
        let has_dots = is_in_use(Cell::Square(Symbol::Dot)) || is_in_use(Cell::Number(0));
        let in_use = Vec::from_iter(FILLERS.into_iter().filter(|&filler| !has_dots && is_in_use(filler)));
        rows.retain(|row| row.filler().is_none_or(|filler| in_use.contains(&filler) && row.len() == width));
    }
}

/// Drops the empty columns that a spreadsheet or an indent leaves beside a grid.
fn drop_margins(rows: &mut [Row]) {
    let is_dot = |cell: &Cell| matches!(cell, Cell::Square(Symbol::Dot | Symbol::Dash | Symbol::Underscore));
    let has_dots = rows.iter().any(|row| row.cells.iter().any(is_dot));
    let spare = if has_dots { usize::MAX } else { rows[0].len().saturating_sub(rows.len()) };
    let is_blank = |cell: &&Cell| **cell == Cell::Blank;
    let right = rows.iter().map(|row| row.cells.iter().rev().take_while(is_blank).count()).fold(spare, usize::min);
    let left = rows.iter().map(|row| row.cells.iter().take_while(is_blank).count()).fold(spare - right, usize::min);
    // Beside empty cells, a margin on both sides could as well be a part of the board.
    let is_clear = has_dots || left == 0 || right == 0;
    let looks_cut_short = !has_dots && right + left < spare;
    if is_clear && !looks_cut_short && right + left > 0 {
        for row in rows {
            row.cells.truncate(row.len() - right);
            row.cells.drain(..left.min(row.len()));
        }
    }
}

fn drop_labels(rows: &mut [Row]) {
    for at_end in [false, true] {
        let label = |row: &Row| if at_end { row.cells.last() } else { row.cells.first() }?.number();
        let Some(labels) = rows.iter().map(label).collect::<Option<Vec<u32>>>() else { continue };
        let stand_out = rows.len() < rows[0].len() && rows[0].cells.iter().any(|cell| cell.is_square());
        let counts = labels.windows(2).take(2).all(|pair| pair[0].abs_diff(pair[1]) == 1);
        if counts && (stand_out || labels.iter().any(|&label| label > 1)) {
            for row in rows.iter_mut() {
                row.cells.remove(if at_end { row.len() - 1 } else { 0 });
            }
        }
    }
}
