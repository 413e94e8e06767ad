//! One completion, or the proof that there is none.
//!
//! Local search is quick on roomy puzzles but proves nothing, and the exact search is quick on
//! tight ones. They take turns, each longer than the last. Turns are measured in steps and not in
//! seconds, so the answer is the same on every machine and with any number of threads.

use super::exact::{self, Exact, Step};
use super::random::Random;
use super::residue::Residue;
use super::{construct, local};
use crate::parallel::map_items;
use crate::simd::Backend;
use crate::{Board, Control, Options, Result};

/// The parts that a long exact search is cut into. They hedge against an unlucky first choice.
const PARTS: usize = 16;

/// Until this turn one search goes on alone, and learns which lines to blame.
const FIRST_SPLIT: usize = if cfg!(test) { 2 } else { 8 };

/// Completes a puzzle: a column for each row, or `None` if it is proved that there is no way.
///
/// With more than 4,096 empty rows, only clashing queens or a line without an open square prove
/// that. Give such a job a time limit.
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
/// If an option is out of range, or the job is stopped.
pub fn solve(puzzle: &Board, options: &Options) -> Result<Option<Vec<u32>>> {
    if puzzle.is_empty() { Ok(construct(puzzle.size())?.map(Vec::from_iter)) } else { solve_random(puzzle, 0, options) }
}

/// As [`solve`], but the completion is a random one, and always the same for a seed.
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
    let solver = Solver::new(options)?;
    let Some(mut residue) = Residue::new(puzzle, &solver.control)? else { return Ok(None) };
    Ok(solver.find(&mut residue, Random::new(seed))?.map(|columns| residue.completed(columns)))
}

/// The checked options of a search.
#[derive(Clone)]
pub(super) struct Solver {
    pub backend: Backend,
    pub threads: usize,
    pub control: Control,
}

impl Solver {
    pub fn new(options: &Options) -> Result<Self> {
        Ok(Self {
            backend: Backend::new(options.isa)?,
            threads: options.thread_count()?,
            control: options.control.clone(),
        })
    }

    /// A column for each empty row. The queens may be left standing on the residue.
    pub fn find(&self, residue: &mut Residue, mut random: Random) -> Result<Option<Vec<u32>>> {
        let (rows, mut parts) = (residue.rows.len(), Vec::new());
        for turn in 0.. {
            let steps = 1 << (8 + turn).min(20);
            // The more rows, the dearer a step of the exact search, and the likelier that swaps succeed.
            let swaps = if rows <= exact::MOST_ROWS { steps / 256 * (rows * rows / 48) } else { rows << turn.min(4) };
            if let Some(columns) =
                local::attempt(residue, swaps + (1 << 16).min(64 * rows), &mut random, &self.control)?
            {
                return Ok(Some(columns));
            }
            if rows > exact::MOST_ROWS {
                if turn == 0 && self.has_dead_line(residue)? {
                    break;
                }
                continue;
            }
            if turn == 0 {
                parts.push(Exact::new(residue, self.backend, random.fork(), &self.control)?);
            } else if turn >= FIRST_SPLIT {
                let most = PARTS.min(parts[0].most_parts());
                exact::split_up_to(&mut parts, most);
            }
            let share = (4 * steps + rows) / parts.len();
            let steps = map_items(self.threads, &mut parts, |part| part.run(&mut { share }, &self.control))?;
            if let Some(winner) = steps.iter().position(|&step| step == Step::Found) {
                return Ok(Some(parts[winner].solution()));
            }
            let mut steps = steps.into_iter();
            parts.retain(|_| steps.next() == Some(Step::Paused));
            if parts.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether some row or column has no open square.
    fn has_dead_line(&self, residue: &Residue) -> Result<bool> {
        let (mut rows, mut columns, mut random) =
            (residue.rows.clone(), residue.columns(&self.control)?, Random::new(0));
        // Shuffled, so that an open square comes early wherever there are many.
        random.shuffle(&mut rows);
        random.shuffle(&mut columns);
        for (&row, &column) in rows.iter().zip(&columns) {
            self.control.check()?;
            let row_is_open = columns.iter().any(|&column| residue.is_open(row, column));
            if !row_is_open || !rows.iter().any(|&row| residue.is_open(row, column)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
