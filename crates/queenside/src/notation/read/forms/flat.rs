//! A matrix of 0 and 1 in one row, as FlatZinc and XCSP3 print it.

use super::{Form, Step};
use crate::board::Square;
use crate::notation::read::fault::Fault;
use crate::notation::read::found::Found;
use crate::notation::read::row::Cell;
use crate::notation::read::settle::Guise;
use crate::notation::read::squares::board_of;
use crate::notation::read::table::Table;

pub(super) const FORM: Form = Form { rows: Some(read), ..Form::named("flat") };

fn read(table: &mut Table, found: &mut Found) -> Step {
    if table.is_drawn || !table.rows.iter().all(|row| side(&row.cells, found).is_some()) {
        return Ok(false);
    }
    table.rows.iter().try_for_each(|row| add(&row.cells, row.line, Guise::Written, found)).map(|()| true)
}

/// The side of the matrix, if the cells are one. A row of a larger matrix has one queen, and not one for each of ours.
pub(super) fn side(cells: &[Cell], found: &Found) -> Option<usize> {
    let n = cells.len().isqrt();
    let has_queens = || n >= 4 && cells.iter().filter(|&&cell| cell == Cell::Number(1)).count() == n;
    let is_square = n * n == cells.len() && cells.iter().all(|cell| cell.is_bit());
    let is_stated = found.size().map(|size| n > 1 && size == n);
    (is_square
        && (found.insists()
            || is_stated.unwrap_or_else(has_queens)
            || (found.size() != Some(cells.len()) && has_queens())))
    .then_some(n)
}

pub(super) fn add(cells: &[Cell], line: usize, guise: Guise, found: &mut Found) -> Result<(), Fault> {
    let n = cells.len().isqrt();
    let queens = (0..cells.len()).filter(|&at| cells[at] == Cell::Number(1));
    let queens = queens.map(|at| Square::new((at / n) as u32, (at % n) as u32)).collect();
    found.board(board_of(n, queens, Vec::new(), line)?, line, guise);
    Ok(())
}
