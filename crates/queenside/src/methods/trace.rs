//! Backtracking on an empty board, behind a simpler interface than a walkthrough's.

use std::fmt;

use super::step::{Counters, Method, Step};
use super::walkthrough::Walkthrough;
use crate::board::lines::Line;
use crate::board::{Board, Square};
use crate::error::Result;
use crate::grid::Grid;
use crate::options::Options;

/// What happens in a step of a [`Trace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The board is empty, and nothing is tried yet.
    Start,
    /// A square is tried and ruled out.
    Reject {
        /// The square.
        square: Square,
        /// The queen that attacks it. Columns are tested first, then falling and rising diagonals.
        by: Square,
        /// The line that the two share.
        line: Line,
    },
    /// A square is tried, and gets a queen.
    Place(Square),
    /// A queen is taken back, since all below it is done.
    TakeBack(Square),
    /// Every row has a queen.
    Solution,
    /// The first row has no more squares to try.
    End,
}

/// The plain backtracking search. Each call of `next` takes one step, and the methods show the
/// state after it. It displays as a sentence on that step. [`Walkthrough`] has more methods, and takes puzzles.
///
/// ```
/// use queenside::{Event, Trace};
///
/// let mut trace = Trace::new(4)?;
/// trace.find(|&event| event == Event::Solution);
/// assert_eq!(trace.queens(), [1, 3, 0, 2]);
/// assert_eq!((trace.counters().tried, trace.counters().taken_back), (26, 4));
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trace {
    search: Walkthrough,
    queens: Vec<u32>,
}

impl Trace {
    /// A search that stands at [`Event::Start`].
    ///
    /// # Errors
    /// If `n` is past [`MAX_COUNT_SIZE`](crate::MAX_COUNT_SIZE).
    pub fn new(n: usize) -> Result<Self> {
        let board = Board::new(Grid::checked(n)?.n)?;
        Ok(Self { search: Walkthrough::new(&board, Method::Backtracking, 0, &Options::new())?, queens: Vec::new() })
    }

    /// The latest step.
    pub fn event(&self) -> Event {
        match self.search.step() {
            Step::Start => Event::Start,
            Step::Reject { square, by, line } => Event::Reject { square, by, line },
            Step::Place(square) => Event::Place(square),
            Step::TakeBack { square, .. } => Event::TakeBack(square),
            Step::Solution => Event::Solution,
            _ => Event::End,
        }
    }

    /// The counters.
    pub fn counters(&self) -> Counters {
        self.search.counters()
    }

    /// The column of each queen that stands, from the top.
    pub fn queens(&self) -> &[u32] {
        &self.queens
    }

    /// One of the search's sets: the lines of this kind that are taken, in the order of their queens.
    pub fn taken(&self, line: Line) -> impl Iterator<Item = i64> {
        self.search.taken(line)
    }
}

impl Iterator for Trace {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        match self.search.next()? {
            Step::Place(square) => self.queens.push(square.column),
            Step::TakeBack { square, .. } => self.queens.truncate(square.row as usize),
            _ => {}
        }
        Some(self.event())
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.search.fmt(out)
    }
}
