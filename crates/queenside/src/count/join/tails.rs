//! The last three queens of a placement, tabled by their columns.
//!
//! Most of a search's nodes are in its last levels. Here those levels are one vector operation:
//! of the six ways to put three queens on given rows and columns, keep those that the queens
//! before them do not attack.

use crate::count::grid::{Quarter, Set, ones};
use crate::simd::Six;

pub(super) const TAIL: usize = 3;

/// The rank of a set of at most three columns among the sets of its size.
pub(super) fn rank(columns: Set) -> usize {
    let choose = |n: usize, k| [n, n * n.saturating_sub(1) / 2, n * n.saturating_sub(1) * n.saturating_sub(2) / 6][k];
    ones(columns).enumerate().map(|(nth, column)| choose(column, nth)).sum()
}

/// The peaceful placements on at most three rows, by the [`rank`] of their columns.
#[derive(Default)]
pub(super) struct Tails {
    pub diagonals: Vec<Six>,
    /// What `describe` made of each.
    pub values: Vec<Six>,
}

impl Tails {
    /// `describe` takes a placement's (row, column) squares and its diagonals.
    pub fn new(quarter: &Quarter, rows: Set, describe: impl Fn(&[(usize, usize)], u64) -> u64) -> Self {
        let queens = rows.count_ones() as usize;
        let last_set = (((1u32 << queens) - 1) << (quarter.width - queens)) as Set;
        let empty = vec![Six::default(); rank(last_set) + 1];
        let mut tails = Self { diagonals: empty.clone(), values: empty };
        tails.place(quarter, rows, &mut Vec::new(), 0, 0, &describe);
        tails
    }

    fn place(
        &mut self,
        quarter: &Quarter,
        rows: Set,
        squares: &mut Vec<(usize, usize)>,
        columns: Set,
        taken: u64,
        describe: &impl Fn(&[(usize, usize)], u64) -> u64,
    ) {
        let Some(index) = ones(rows).next() else {
            let at = rank(columns);
            let bucket = &mut self.diagonals[at];
            let slot = bucket.filled.trailing_ones() as usize;
            (bucket.words[slot], bucket.filled) = (taken, bucket.filled | 1 << slot);
            self.values[at].words[slot] = describe(squares, taken);
            return;
        };
        let row = quarter.rows[index];
        for column in ones(row.safe(taken) & !columns) {
            squares.push((index, column));
            self.place(
                quarter,
                rows & (rows - 1),
                squares,
                columns | 1 << column,
                taken | row.diagonals(column),
                describe,
            );
            squares.pop();
        }
    }
}
