//! One completion, or the proof that there is none.

use super::construct::construct;
use super::residue::{Residue, list_bytes};
use super::solver::Solver;
use super::stats::{Answerer, Stats};
use super::turns;
use crate::board::Board;
use crate::error::Result;
use crate::memory::require_memory;
use crate::options::Options;

const PURPOSE: &str = "to solve this board";

/// Completes a puzzle: a column for each row, or `None` if it is proved that there is no way.
///
/// With more than 4,096 empty rows, only clashing queens, a line without an open square, or lines that
/// are nearly all blocked prove that. Give such a job a time limit.
///
/// ```
/// use queenside::{Board, Options, Square};
///
/// let puzzle = Board::new(4)?.with_queens([Square::new(0, 2)])?;
/// assert_eq!(queenside::solve(&puzzle, &Options::new())?, Some(vec![2, 0, 3, 1]));
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// If an option is out of range, the board is too large for the [memory](crate::memory_limit), or the job is stopped.
pub fn solve(puzzle: &Board, options: &Options) -> Result<Option<Vec<u32>>> {
    solve_with_stats(puzzle, None, options).map(|solved| solved.0)
}

/// As [`solve`], but the completion is a random one, and always the same for a seed. Some are likelier than others;
/// [`uniform_solutions`](crate::uniform_solutions) draws them evenly.
///
/// ```
/// use queenside::{Board, Options};
///
/// let columns = queenside::solve_random(&Board::new(1000)?, 7, &Options::new())?.unwrap();
/// assert!(Board::from_columns(columns)?.check().is_solution());
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// As for [`solve`].
pub fn solve_random(puzzle: &Board, seed: u64, options: &Options) -> Result<Option<Vec<u32>>> {
    solve_with_stats(puzzle, Some(seed), options).map(|solved| solved.0)
}

/// As [`solve`], or with a seed [`solve_random`], and how the answer was reached.
///
/// # Errors
/// As for [`solve`].
pub fn solve_with_stats(puzzle: &Board, seed: Option<u64>, options: &Options) -> Result<(Option<Vec<u32>>, Stats)> {
    if puzzle.is_empty() && seed.is_none() {
        require_memory(list_bytes(puzzle.size()), PURPOSE)?;
        return Ok((construct(puzzle.size())?.map(Vec::from_iter), Stats::new(Answerer::Formula)));
    }
    Solver::new(options)?.solve(puzzle, seed)
}

impl Solver {
    pub fn solve(&self, puzzle: &Board, seed: Option<u64>) -> Result<(Option<Vec<u32>>, Stats)> {
        require_memory(Residue::bytes(puzzle) + list_bytes(puzzle.size()), PURPOSE)?;
        let Some(mut residue) = Residue::new(puzzle, &self.control)? else {
            return Ok((None, Stats::new(Answerer::Inspection)));
        };
        let (columns, stats) = turns::find(self, &mut residue, seed)?;
        Ok((columns.map(|columns| residue.completed(columns)), stats))
    }
}
