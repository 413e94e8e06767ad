//! What the symbols of one square grid stand for.

use crate::board::{Board, Square};
use crate::notation::read::Marks;
use crate::notation::read::fault::{Fault, fault};
use crate::notation::read::found::Found;
use crate::notation::read::lex::token::Symbol;
use crate::notation::read::note::Guess;
use crate::notation::read::row::{Cell, Row};
use crate::notation::read::squares::board_of;

pub(super) fn board(rows: &[Row], found: &mut Found) -> Result<Board, Fault> {
    let (n, line) = (rows.len(), rows[0].line);
    let (mut queens, mut hashes, mut marks) = (Vec::with_capacity(n), Vec::new(), Vec::new());
    for (index, row) in (0..).zip(rows) {
        for (column, &cell) in (0..).zip(&row.cells) {
            match cell {
                Cell::Square(Symbol::Queen) | Cell::Number(1) => queens.push(Square::new(index, column)),
                Cell::Square(Symbol::Hash) => hashes.push(Square::new(index, column)),
                Cell::Square(Symbol::Mark) => marks.push(Square::new(index, column)),
                Cell::Square(_) | Cell::Number(0) | Cell::Blank => {}
                Cell::Nothing if row.is_bracketed => {}
                _ => {
                    let cause = format!("square {} of this row is a number; in a grid only 0 and 1 are", column + 1);
                    let queens = numbered_queens(rows).ok_or_else(|| fault!(row.line, Unreadable, "{cause}"))?;
                    found.notes.add(Guess::NumbersAreQueens, line);
                    return board_of(n, queens, Vec::new(), line);
                }
            }
        }
    }
    let has_queen_a_row = queens.len() == n && queens.iter().zip(0..).all(|(queen, row)| queen.row == row);
    if n > 1 && has_queen_a_row && hashes.len() == n * n - n && found.settings.marks != Some(Marks::Blocked) {
        hashes.clear();
        if found.settings.marks.is_none() {
            found.notes.add(Guess::HashIsEmpty, line);
        }
    }
    let has_empty = queens.len() + hashes.len() + marks.len() < n * n;
    let reading = match found.settings.marks {
        Some(reading) => reading,
        None if marks.is_empty() || (!queens.is_empty() && !has_empty) => Marks::Empty,
        None if !queens.is_empty() => Marks::Blocked,
        None => {
            let reading = if found.settings.expects_solutions { Marks::Queens } else { Marks::Blocked };
            found.notes.add(Guess::Marks(reading), line);
            reading
        }
    };
    match reading {
        Marks::Queens => queens.append(&mut marks),
        Marks::Blocked => hashes.append(&mut marks),
        Marks::Empty => {}
    }
    board_of(n, queens, hashes, line)
}

/// The squares of the numbers, if each row has one, and empty squares beside it.
fn numbered_queens(rows: &[Row]) -> Option<Vec<Square>> {
    let is_empty =
        |cell: &Cell| matches!(cell, Cell::Blank | Cell::Square(Symbol::Dot | Symbol::Dash | Symbol::Underscore));
    let queen = |(index, row): (u32, &Row)| {
        let column = row.cells.iter().position(|cell| cell.number().is_some())?;
        let is_alone = row.cells.iter().filter(|cell| is_empty(cell)).count() + 1 == row.len();
        is_alone.then(|| Square::new(index, column as u32))
    };
    (0..).zip(rows).map(queen).collect()
}
