//! The textbook search: a queen a row, with the attacked squares of the next row in three masks.

use super::grid::{Grid, low_bits, ones};
use crate::Result;
use crate::control::Meter;
use crate::parallel::sum_tasks;

/// A search of this many rows takes under a millisecond, and finds at most 10! solutions.
const UNCHECKED_ROWS: usize = 10;

/// The rows whose placements are handed out to threads.
const TASK_ROWS: usize = 3;

/// The squares of the next row that the queens above attack.
#[derive(Clone, Copy, Default)]
struct Attacks {
    columns: u32,
    falling: u32,
    rising: u32,
}

impl Attacks {
    fn safe(self, open: u32) -> u32 {
        open & !(self.columns | self.falling | self.rising)
    }

    fn below(self, queen: u32) -> Self {
        Self { columns: self.columns | queen, falling: (self.falling | queen) << 1, rising: (self.rising | queen) >> 1 }
    }

    fn children(self, open: u32) -> impl Iterator<Item = Self> {
        ones(self.safe(open)).map(move |column| self.below(1 << column))
    }
}

pub(crate) fn count(grid: &Grid, threads: usize, meter: Meter) -> Result<u128> {
    let (top, rest) = grid.open.split_at(TASK_ROWS.min(grid.n));
    // On an empty board, a first queen in the left half stands for its mirror image too.
    let left_half = if grid.is_empty() { low_bits(grid.n / 2) } else { 0 };
    let right_half = left_half.checked_shl(grid.n.div_ceil(2) as u32).unwrap_or(0);
    let mut tasks = vec![(Attacks::default(), 1)];
    for (row, &open) in top.iter().enumerate() {
        let open = if row == 0 { open & !right_half } else { open };
        let weigh =
            move |child: Attacks, weight| (child, if row == 0 && child.columns & left_half != 0 { 2 } else { weight });
        tasks = tasks
            .into_iter()
            .flat_map(|(above, weight)| above.children(open).map(move |child| weigh(child, weight)))
            .collect();
    }
    let threads = if grid.n <= UNCHECKED_ROWS { 1 } else { threads };
    let meter = meter.split(tasks.len());
    sum_tasks(
        threads,
        tasks.len(),
        || (),
        |(), task| {
            let (attacks, weight) = tasks[task];
            Ok(weight * search(rest, attacks, meter)?)
        },
    )
}

fn search(rows: &[u32], attacks: Attacks, meter: Meter) -> Result<u128> {
    meter.check()?;
    let choices = rows.first().map_or(0, |&open| attacks.safe(open).count_ones());
    if rows.len() <= UNCHECKED_ROWS || choices == 0 {
        let count = search_unchecked(rows, attacks);
        meter.finish();
        return Ok(count.into());
    }
    attacks.children(rows[0]).map(|child| search(&rows[1..], child, meter.split(choices as usize))).sum()
}

fn search_unchecked(rows: &[u32], attacks: Attacks) -> u32 {
    let Some((&open, rest)) = rows.split_first() else { return 1 };
    let (mut safe, mut count) = (attacks.safe(open), 0);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        count += search_unchecked(rest, attacks.below(queen));
        safe ^= queen;
    }
    count
}
