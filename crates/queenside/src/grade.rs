//! Grades another solver's boards against what was asked of it.

use std::collections::HashMap;
use std::fmt;

use crate::{Board, Options, Result, Square, Verdict, completions, count_completions};

/// The missing solutions that are named.
const NAMED: usize = 5;

/// Past this many missing solutions, the rest are counted only where that is quick.
const MOST_LISTED: u128 = 100_000;
const MOST_COUNTED_ROWS: usize = 18;

/// Judges boards as answers to one puzzle.
///
/// ```
/// use queenside::{Board, Grader, Options};
///
/// let mut grader = Grader::new(Board::new(4)?).demand_all();
/// assert!(grader.grade(&"1 3 0 2".parse()?).is_right());
/// assert_eq!(grader.grade(&"1 3 0 2".parse()?).repeats, Some(1));
/// assert_eq!(grader.missing(&Options::new())?.first, [[2, 0, 3, 1]]);
/// # Ok::<(), queenside::Error>(())
/// ```
pub struct Grader {
    puzzle: Board,
    /// Each right answer, packed, with the number of the board that first gave it.
    seen: Option<HashMap<Box<[u8]>, u64>>,
    boards: u64,
}

/// How one board answers a puzzle. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The board by itself, with the puzzle's blocked squares.
    pub verdict: Verdict,
    /// The size that was asked for.
    pub asked_size: usize,
    /// The first few of the puzzle's queens that the board lacks.
    pub dropped: Vec<Square>,
    /// The earlier board, counted from 1, that gave the same solution.
    pub repeats: Option<u64>,
}

/// The solutions that no board gave.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missing {
    /// How many there are; a lower bound unless `is_exact`.
    pub count: u128,
    /// Whether they were few enough to count.
    pub is_exact: bool,
    /// The first few.
    pub first: Vec<Vec<u32>>,
}

impl Grade {
    /// Whether the board is a solution of the puzzle, and a new one if that is demanded.
    pub fn is_right(&self) -> bool {
        self.verdict.is_solution()
            && self.verdict.size == self.asked_size
            && self.dropped.is_empty()
            && self.repeats.is_none()
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.asked_size;
        write!(out, "{}", self.verdict)?;
        if self.verdict.size != n {
            write!(out, "; its size is {}, but {n} was asked for", self.verdict.size)?;
        }
        for queen in &self.dropped {
            write!(out, "; it lacks the given queen on {}", queen.describe(n))?;
        }
        self.repeats.map_or(Ok(()), |earlier| write!(out, "; it repeats board {earlier}"))
    }
}

impl Grader {
    /// A grader of answers to this puzzle, which may be an empty board.
    pub fn new(puzzle: Board) -> Self {
        Self { puzzle, seen: None, boards: 0 }
    }

    /// Demands every solution exactly once. The grader then keeps each in memory.
    #[must_use]
    pub fn demand_all(self) -> Self {
        Self { seen: Some(HashMap::new()), ..self }
    }

    /// Grades the next board.
    pub fn grade(&mut self, board: &Board) -> Grade {
        self.boards += 1;
        let mut grade =
            Grade { verdict: board.check(), asked_size: self.puzzle.size(), dropped: Vec::new(), repeats: None };
        if board.size() == self.puzzle.size() {
            let lacks = |queen: &Square| board.queens().binary_search(queen).is_err();
            grade.dropped.extend(self.puzzle.queens().iter().copied().filter(lacks).take(NAMED));
            let is_barred = |queen: &Square| self.puzzle.is_blocked(*queen) && !board.is_blocked(*queen);
            grade.verdict.on_blocked.extend(board.queens().iter().copied().filter(is_barred).take(NAMED));
        }
        if let Some(seen) = self.seen.as_mut().filter(|_| grade.is_right()) {
            let first = *seen.entry(packed(board.queens().iter().map(|queen| queen.column))).or_insert(self.boards);
            grade.repeats = (first != self.boards).then_some(first);
        }
        grade
    }

    /// The solutions that are missing so far. There are none unless all are demanded.
    ///
    /// # Errors
    /// As for [`completions`]; also if the job is stopped.
    pub fn missing(&self, options: &Options) -> Result<Missing> {
        let mut missing = Missing { count: 0, is_exact: true, first: Vec::new() };
        let Some(seen) = &self.seen else { return Ok(missing) };
        let empty_rows = self.puzzle.size().saturating_sub(self.puzzle.queens().len());
        let total = (empty_rows <= MOST_COUNTED_ROWS).then(|| count_completions(&self.puzzle, options)).transpose()?;
        let known = total.map(|total| total - seen.len() as u128);
        let enough =
            known.map_or(MOST_LISTED / (1 + self.puzzle.size() as u128 / 32) + 1, |known| known.min(NAMED as u128));
        let mut solutions = completions(&self.puzzle, options)?;
        while missing.count < enough
            && let Some(solution) = solutions.try_next()?
        {
            if !seen.contains_key(&packed(solution.iter().copied())) {
                missing.count += 1;
                missing.first.extend((missing.first.len() < NAMED).then(|| solution.to_vec()));
            }
        }
        Ok(Missing {
            count: known.unwrap_or(missing.count),
            is_exact: known.is_some() || missing.count < enough,
            ..missing
        })
    }
}

/// The columns, in as few bytes each as the size allows.
fn packed(columns: impl ExactSizeIterator<Item = u32>) -> Box<[u8]> {
    let bytes = columns.len().max(1).ilog(256) as usize + 1;
    columns.flat_map(|column| column.to_le_bytes().into_iter().take(bytes)).collect()
}
