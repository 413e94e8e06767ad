//! A puzzle as the samplers see it: its empty rows as bits, or all of its completions if they are few.

use crate::board::Board;
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::random::Random;
use crate::search::exact::Exact;
use crate::search::residue::Residue;
use crate::simd::Backend;

/// The largest board that can be counted approximately or by square, or sampled uniformly.
pub const MAX_SAMPLE_SIZE: usize = 128;

/// A search of this many nodes lists N = 12, and takes a small part of a second on any board.
pub(super) const QUICK_NODES: usize = 500_000;

/// No list holds more solutions.
const MOST_LISTED: usize = 1 << 18;

/// A column for each row of the board.
pub(crate) type Solution = Vec<u8>;

pub(crate) struct Ground {
    residue: Residue,
    pub backend: Backend,
    /// The empty rows, with a bit for each open square. Central queens attack most, so those rows come first.
    pub rows: Vec<(u8, u128)>,
    /// The given queens' columns. Those of the empty rows mean nothing.
    pub given: Solution,
}

impl Ground {
    /// `None` if the given queens are not at peace.
    pub fn new(puzzle: &Board, backend: Backend, control: &Control) -> Result<Option<Self>> {
        let n = puzzle.size();
        if n > MAX_SAMPLE_SIZE {
            refuse!("a board of size {n} is too large to sample: the limit is {MAX_SAMPLE_SIZE}");
        }
        let Some(residue) = Residue::new(puzzle, control)? else { return Ok(None) };
        let columns = residue.columns(control)?;
        let open = |row| columns.iter().filter(|&&column| residue.is_open(row, column)).map(|column| 1 << column).sum();
        let mut rows: Vec<(u8, u128)> = residue.rows.iter().map(|&row| (row as u8, open(row))).collect();
        rows.sort_by_key(|&(row, _)| (2 * usize::from(row) + 1).abs_diff(n));
        let given = narrowed(residue.completed(vec![0; rows.len()]));
        Ok(Some(Self { residue, backend, rows, given }))
    }

    /// Every completion, if the exact search lists them within so many nodes.
    pub fn list(&self, mut nodes: usize, control: &Control) -> Result<Option<Vec<Solution>>> {
        let mut search = Exact::new(&self.residue, self.backend, Random::new(0), control)?;
        // The search learns as it goes, and so can take far fewer nodes than a probe foresees.
        if search.estimate_nodes(100) > 100.0 * nodes as f64 {
            return Ok(None);
        }
        let mut all = Vec::new();
        while all.len() < MOST_LISTED {
            match search.advance_within(&mut nodes, control)? {
                Some(true) => all.push(narrowed(self.residue.completed(search.solution()))),
                Some(false) => return Ok(Some(all)),
                None => break,
            }
        }
        Ok(None)
    }
}

fn narrowed(columns: Vec<u32>) -> Solution {
    columns.into_iter().map(|column| column as u8).collect()
}
