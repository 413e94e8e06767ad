//! The row-by-row search, told a step at a time.

use std::fmt;

use crate::count::grid::Grid;
use crate::{Line, Result, Square};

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

/// The counters of a [`Trace`], with its latest step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// The steps since the start.
    pub steps: u64,
    /// The squares that were tried.
    pub tried: u64,
    /// The queens that were placed: the nodes of the search tree, but for its root.
    pub placed: u64,
    /// The queens that were taken back.
    pub taken_back: u64,
    /// The solutions found.
    pub solutions: u64,
}

/// The plain backtracking search. Each call of `next` takes one step, and the methods show the
/// state after it. It displays as a sentence on that step.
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
    n: u32,
    queens: Vec<u32>,
    event: Event,
    counters: Counters,
}

impl Trace {
    /// A search that stands at [`Event::Start`].
    ///
    /// # Errors
    /// If `n` is past [`MAX_COUNT_SIZE`](crate::MAX_COUNT_SIZE).
    pub fn new(n: usize) -> Result<Self> {
        let n = Grid::checked(n)?.n as u32;
        Ok(Self { n, queens: Vec::new(), event: Event::Start, counters: Counters::default() })
    }

    /// The latest step.
    pub fn event(&self) -> Event {
        self.event
    }

    /// The counters.
    pub fn counters(&self) -> Counters {
        self.counters
    }

    /// The column of each queen that stands, from the top.
    pub fn queens(&self) -> &[u32] {
        &self.queens
    }

    /// One of the search's sets: the lines of this kind that are taken, in the order of their queens.
    pub fn taken(&self, line: Line) -> impl Iterator<Item = i64> {
        self.squares().map(move |queen| line.through(queen))
    }

    fn squares(&self) -> impl Iterator<Item = Square> {
        (0..).zip(&self.queens).map(|(row, &column)| Square::new(row, column))
    }

    fn try_column(&mut self, column: u32) -> Event {
        let square = Square::new(self.queens.len() as u32, column);
        if column == self.n {
            return self.take_back();
        }
        self.counters.tried += 1;
        for line in [Line::Column, Line::Falling, Line::Rising] {
            if let Some(by) = self.squares().find(|&queen| line.through(queen) == line.through(square)) {
                return Event::Reject { square, by, line };
            }
        }
        self.queens.push(column);
        self.counters.placed += 1;
        Event::Place(square)
    }

    fn take_back(&mut self) -> Event {
        let Some(column) = self.queens.pop() else { return Event::End };
        self.counters.taken_back += 1;
        Event::TakeBack(Square::new(self.queens.len() as u32, column))
    }
}

impl Iterator for Trace {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        self.event = match self.event {
            Event::Start | Event::Place(_) if self.queens.len() == self.n as usize => {
                self.counters.solutions += 1;
                Event::Solution
            }
            Event::Start | Event::Place(_) => self.try_column(0),
            Event::Reject { square, .. } | Event::TakeBack(square) => self.try_column(square.column + 1),
            Event::Solution => self.take_back(),
            Event::End => return None,
        };
        self.counters.steps += 1;
        Some(self.event)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Counters { tried, solutions, .. } = self.counters;
        match self.event {
            Event::Start => write!(out, "The board is empty. Each row, from the top, tries its squares from the left."),
            Event::Reject { square, by, line: Line::Column } => {
                write!(out, "Try ({square}): no, the queen on ({by}) has column {}.", by.column)
            }
            Event::Reject { square, by, line } => {
                write!(out, "Try ({square}): no, the queen on ({by}) has {line} = {}.", line.through(by))
            }
            Event::Place(square) => write!(out, "Try ({square}): it is safe, so place a queen."),
            Event::TakeBack(square) if square.row + 1 == self.n => {
                write!(out, "Take back ({square}), to look for more.")
            }
            Event::TakeBack(square) => {
                write!(out, "Row {} has no square left, so take back ({square}).", square.row + 1)
            }
            Event::Solution => {
                let columns: Vec<String> = self.queens.iter().map(u32::to_string).collect();
                write!(out, "Solution {solutions}: [{}]", columns.join(", "))
            }
            Event::End => write!(out, "The search is over. Squares tried: {tried}. Solutions: {solutions}."),
        }
    }
}
