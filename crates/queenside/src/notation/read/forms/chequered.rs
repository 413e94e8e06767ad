//! A grid whose dark squares are dots and whose light ones are spaces, so that a square is known by its place.

use super::{Form, Step};
use crate::board::Square;
use crate::notation::read::found::Found;
use crate::notation::read::lex::text::Text;
use crate::notation::read::settle::Guise;
use crate::notation::read::squares::board_of;

pub(super) const FORM: Form = Form { lines: Some(read), ..Form::named("chequered") };

/// Larger boards are not drawn so, and the bound keeps the look ahead short.
const LARGEST: usize = 64;

fn read(text: &mut Text, found: &mut Found) -> Step {
    let line = text.rest().number();
    let first = text.rest().line.text();
    if first.as_bytes().windows(2).take(3).any(|two| !matches!(two, b". " | b" ." | [b'Q', _] | [_, b'Q'])) {
        return Ok(false);
    }
    // A last space may have been trimmed.
    let (shortest, longest) = (first.trim_end().len(), first.trim_end().len() + 1);
    if !(3..=LARGEST).contains(&shortest) || found.table.awaited_width().is_some() {
        return Ok(false);
    }
    for (n, parity) in [shortest, longest].into_iter().flat_map(|n| [(n, 0), (n, 1)]).filter(|&(n, _)| n >= 4) {
        if let Some(queens) = queens(text, n, parity) {
            text.skip(n);
            found.board(board_of(n, queens, Vec::new(), line)?, line, Guise::Drawn);
            return Ok(true);
        }
    }
    Ok(false)
}

/// The queens, if the next `n` lines are such a board.
fn queens(text: &mut Text, n: usize, parity: usize) -> Option<Vec<Square>> {
    let mut queens = Vec::new();
    for row in 0..n {
        let squares = text.peek(row)?.line.text().trim_end().as_bytes();
        for column in 0..n.max(squares.len()) {
            let empty = if (row + column) % 2 == parity { b'.' } else { b' ' };
            match squares.get(column).unwrap_or(&b' ') {
                _ if column >= n => return None,
                b'Q' => queens.push(Square::new(row as u32, column as u32)),
                &square if square != empty => return None,
                _ => {}
            }
        }
    }
    (!queens.is_empty()).then_some(queens)
}
