//! The open squares of a board of side 64 or less: a word for each row and each column.
//!
//! Every loop runs over all the lines without a branch, so the compiler makes vector code of it.

use super::exact::{Field, Spot, urgency};

pub(super) const SIDE: usize = 64;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Level {
    /// By row, then by column.
    open: [[u64; SIDE]; 2],
    /// A bit for each row, and each column, that needs no queen.
    filled: [u64; 2],
}

#[derive(Clone)]
pub(super) struct Narrow {
    /// One for each number of queens.
    levels: Vec<Level>,
    depth: usize,
}

impl Narrow {
    pub fn new(rows: &[u32], columns: &[u32], is_open: impl Fn(u32, u32) -> bool) -> Self {
        let filled = [rows, columns].map(|lines| !lines.iter().map(|line| 1u64 << line).sum::<u64>());
        let mut root = Level { open: [[0; SIDE]; 2], filled };
        for &row in rows {
            for &column in columns.iter().filter(|&&column| is_open(row, column)) {
                root.open[0][row as usize] |= 1 << column;
                root.open[1][column as usize] |= 1 << row;
            }
        }
        Self { levels: vec![root; rows.len() + 1], depth: 0 }
    }
}

impl Field for Narrow {
    fn lines(&self) -> usize {
        2 * SIDE
    }

    #[inline(always)]
    fn tightest(&self, weights: &[f32]) -> (usize, usize) {
        let (level, weights) = (&self.levels[self.depth], &weights[..2 * SIDE]);
        let mut least = u32::MAX;
        for way in 0..2 {
            for index in 0..SIDE {
                let line = way * SIDE + index;
                let if_filled = (level.filled[way] >> index & 1).wrapping_neg() as u32;
                least =
                    least.min(urgency(level.open[way][index].count_ones(), weights[line], line as u32, 7) | if_filled);
            }
        }
        let line = least as usize % (2 * SIDE);
        (line, level.open[line / SIDE][line % SIDE].count_ones() as usize)
    }

    #[inline(always)]
    fn nth_open(&self, line: usize, nth: usize) -> Spot {
        let open = (0..nth).fold(self.levels[self.depth].open[line / SIDE][line % SIDE], |open, _| open & (open - 1));
        let (along, across) = ((line % SIDE) as u16, open.trailing_zeros() as u16);
        if line < SIDE { [along, across] } else { [across, along] }
    }

    #[inline(always)]
    fn place(&mut self, spot: Spot) {
        let [above, below] = &mut self.levels[self.depth..self.depth + 2] else { unreachable!("the slice has two") };
        add_queen(above, spot, below);
        self.depth += 1;
    }

    #[inline(always)]
    fn take_back(&mut self) {
        self.depth -= 1;
    }

    #[inline(always)]
    fn close(&mut self, [row, column]: Spot) {
        let open = &mut self.levels[self.depth].open;
        open[0][usize::from(row)] &= !(1 << column);
        open[1][usize::from(column)] &= !(1 << row);
    }

    fn on_board(&self, [row, column]: Spot) -> (u32, u32) {
        (row.into(), column.into())
    }
}

#[inline(always)]
fn add_queen(above: &Level, spot: Spot, below: &mut Level) {
    for way in 0..2 {
        let (along, bit) = (i64::from(spot[way]), 1u64 << spot[1 - way]);
        below.filled[way] = above.filled[way] | 1 << along;
        for index in 0..SIDE {
            let away = (index as i64 - along).unsigned_abs() % 64;
            below.open[way][index] = above.open[way][index] & !(bit | bit << away | bit >> away);
        }
    }
}
