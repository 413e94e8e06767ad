//! Neighbouring rows, held until the forms can tell whether they are lists, pairs or a grid.

use super::row::{Cell, Row};
use crate::notation::MAX_GRID_SIZE;

/// The most cells held at once. A row counts for 16 more than it has.
const MOST_HELD: usize = MAX_GRID_SIZE * (MAX_GRID_SIZE + 100);

#[derive(Default)]
pub(super) struct Table {
    pub rows: Vec<Row>,
    /// Whether some row has a square's symbol or an empty field.
    pub is_drawn: bool,
    /// Whether a row that is surely a list touches the table, above or below.
    pub is_beside_lists: bool,
    /// Whether one pair of brackets holds all the rows.
    pub is_enclosed: bool,
    is_double_spaced: bool,
    held: usize,
    /// The rows that are surely rows of a grid, and the squares in the latest of them.
    grid_rows: usize,
    grid_width: usize,
}

impl Table {
    /// Whether a row is a list whatever its neighbours are.
    pub fn is_surely_list(&self, row: &Row) -> bool {
        let (cells, width) = (&row.cells[..], row.len());
        // With a label at either end, or as a label of each column, numbers may be a part of a grid.
        let unlabelled = cells.get(1..width.saturating_sub(usize::from(cells.first() == cells.last())));
        let may_be_squares = unlabelled.is_some_and(|cells| cells.iter().all(|&at| at.is_bit() || at == Cell::Unknown));
        let is_spoilt_row = row.slip.is_some() && self.awaited_width().is_some();
        !row.is_drawn() && !is_spoilt_row && (width == 1 || !(width == 2 || may_be_squares || row.is_ruler()))
    }

    /// Whether a row cannot belong with those that are held, as a drawing below a column of pairs does not.
    pub fn is_ended_by(&self, row: &Row) -> bool {
        let is_pair = |row: &Row| row.len() == 2 && !row.is_drawn();
        let is_after_grid = self.is_drawn && self.awaited_width().is_none();
        self.rows.last().is_some_and(|last| {
            !row.label.is_none()
                || (is_pair(last) && row.len() > 3)
                || (is_after_grid && last.len() > 3 && is_pair(row))
        })
    }

    pub fn has_room_for(&self, row: &Row) -> bool {
        self.held + row.len() <= MOST_HELD && !(row.len() > MAX_GRID_SIZE + 2 && row.is_drawn())
    }

    pub fn hold(&mut self, row: Row) {
        let is_drawn = row.is_drawn();
        if row.filler().is_none() && (is_drawn || row.is_bits() || row.slip.is_some()) && !row.is_label_line() {
            let labels = [row.cells.first(), row.cells.last()].into_iter().flatten().filter_map(|cell| cell.number());
            let is_labelled = is_drawn && !row.cells[1..].contains(&Cell::Number(0));
            self.grid_width = row.len().saturating_sub(if is_labelled { labels.count() } else { 0 });
            self.grid_rows += 1;
        }
        self.is_drawn |= is_drawn;
        self.held += row.len() + 16;
        self.rows.push(row);
    }

    /// The squares that the next line should have, if a grid is under way.
    pub fn awaited_width(&self) -> Option<usize> {
        (self.grid_width > 1 && !self.grid_rows.is_multiple_of(self.grid_width)).then_some(self.grid_width)
    }

    /// Whether an empty line is only the spacing of a grid that has one after every row. `recurs` says whether the
    /// next line has one after it too.
    pub fn passes_empty_line(&mut self, recurs: bool) -> bool {
        let [.., last] = &self.rows[..] else { return false };
        let is_grid = (self.is_drawn || last.is_bits()) && last.len() > 2;
        let is_heading = self.rows.len() == 1 && last.is_indented && last.is_ruler();
        self.is_double_spaced |= self.rows.len() == 1 && recurs;
        let has_rows_to_come =
            self.rows.iter().take(2).filter(|row| row.is_ruler()).count() + last.len() > self.rows.len();
        is_heading
            || (is_grid
                && self.is_double_spaced
                && has_rows_to_come
                && (self.awaited_width().is_some() || last.filler().is_some()))
    }

    /// Rules among rows of numbers do not make a drawing of them.
    pub fn drop_rules_among_numbers(&mut self) {
        let is_rule = |row: &Row| row.filler().is_some();
        if self.is_drawn
            && self.rows.iter().all(|row| is_rule(row) || !row.is_drawn())
            && !self.rows.iter().all(is_rule)
        {
            self.rows.retain(|row| !is_rule(row));
            self.is_drawn = false;
        }
    }

    /// An empty table in the same place, which keeps the memory.
    pub fn emptied(mut self) -> Self {
        self.rows.clear();
        Self { rows: self.rows, is_enclosed: self.is_enclosed, ..Self::default() }
    }
}
