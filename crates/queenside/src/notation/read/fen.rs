//! Forsyth-Edwards notation: ranks from the top, with a number for each run of empty squares.

use super::quoted;
use crate::error::malformed;
use crate::{Board, Result, Square};

/// The board, if the line is a FEN.
pub(super) fn read(text: &str, line: usize) -> Result<Option<Board>> {
    let mut fields = text.trim_matches([' ', '\t', '"', ',', ';']).split_whitespace();
    let (placement, has_side) = (fields.next().unwrap_or_default(), matches!(fields.next(), Some("w" | "b")));
    let ranks = || placement.split('/');
    let is_of = |letters: &str| placement.chars().all(|piece| piece.is_ascii_digit() || letters.contains(piece));
    // A date has slashes too, but neither a queen nor equal parts.
    let is_empty_board = ranks().all(|rank| rank.parse() == Ok(ranks().count()));
    let has_piece = placement.contains(['Q', 'q']) && placement.contains('/');
    if !is_of("/QqKkRrBbNnPp") || !(has_side || has_piece || (is_empty_board && placement.contains('/'))) {
        return Ok(None);
    } else if !is_of("/Qq") {
        malformed!(line, "the FEN has pieces that are not queens");
    }
    let (n, mut queens) = (ranks().count(), Vec::new());
    for (row, rank) in (0..).zip(ranks()) {
        let mut width = 0u32;
        for (index, run) in rank.split(['Q', 'q']).enumerate() {
            if index > 0 {
                queens.push(Square::new(row, width));
                width = width.saturating_add(1);
            }
            width = width.saturating_add(if run.is_empty() { 0 } else { run.parse().unwrap_or(u32::MAX) });
        }
        if width as usize != n {
            malformed!(line, "the FEN has {n} ranks, but the rank {} is {width} squares wide", quoted(rank));
        }
    }
    Board::new(n)?.with_queens(queens).map(Some)
}
