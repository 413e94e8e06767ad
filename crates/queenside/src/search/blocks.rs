//! A quick test of whether a square is blocked, for puzzles with millions of blocked squares.

use crate::board::{Board, Square};

/// A row with one square in so many blocked gets a bit for each, which takes no more memory than its list.
const DENSE: usize = 64;

#[derive(Clone)]
pub(super) struct Blocks {
    /// Where each row's blocked squares start in the puzzle's list, and then its length.
    starts: Vec<usize>,
    /// For each dense row, where its bits start.
    first_words: Vec<usize>,
    words: Vec<u64>,
}

impl Blocks {
    /// `None` if they are so few that the rows would take more memory.
    pub fn of(puzzle: &Board) -> Option<Self> {
        let (n, blocked) = (puzzle.size(), puzzle.blocked());
        if blocked.len() < n / 2 {
            return None;
        }
        let mut blocks = Self { starts: vec![0], first_words: Vec::new(), words: Vec::new() };
        for row in 0..n {
            let (rest, first_word) = (&blocked[blocks.starts[row]..], blocks.words.len());
            let squares = &rest[..rest.iter().take_while(|square| square.row as usize == row).count()];
            blocks.starts.push(blocks.starts[row] + squares.len());
            blocks.first_words.push(first_word);
            if squares.len() > n / DENSE {
                blocks.words.resize(first_word + n.div_ceil(64), 0);
                for &Square { column, .. } in squares {
                    blocks.words[first_word + column as usize / 64] |= 1 << (column % 64);
                }
            }
        }
        Some(blocks)
    }

    #[inline]
    pub fn has(&self, puzzle: &Board, square: Square) -> bool {
        let (row, column) = (square.row as usize, square.column as usize);
        let squares = &puzzle.blocked()[self.starts[row]..self.starts[row + 1]];
        if squares.len() > puzzle.size() / DENSE {
            self.words[self.first_words[row] + column / 64] >> (column % 64) & 1 == 1
        } else {
            squares.binary_search(&square).is_ok()
        }
    }
}
