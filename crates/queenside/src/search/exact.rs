//! A complete search for tight puzzles, which can pause and go on.
//!
//! It branches on the row or column with the fewest open squares for each dead end that it has
//! caused. One branch puts a queen on a square of that line, and the other closes the square.

use super::narrow::{self, Narrow};
use super::random::Random;
use super::residue::Residue;
use super::wide::Wide;
use crate::control::Meter;
use crate::parallel::map_items;
use crate::simd::{Backend, Simd, with_simd};
use crate::{Control, Result};

/// The most empty rows that the search takes. It needs about four bytes for each square among them.
pub(crate) const MOST_ROWS: usize = 4096;

/// The index of a row and of a column, in a field's own numbering.
pub(super) type Spot = [u16; 2];

/// The open squares, and the queens that closed the others. Lines are numbered rows first.
pub(super) trait Field: Clone {
    fn lines(&self) -> usize;
    /// The line with the least [`urgency`], and its number of open squares.
    fn tightest(&self, weights: &[f32]) -> (usize, usize);
    fn nth_open(&self, line: usize, nth: usize) -> Spot;
    fn place(&mut self, spot: Spot);
    /// Undoes the latest `place`, and all that was closed since.
    fn take_back(&mut self);
    fn close(&mut self, spot: Spot);
    /// The row and column on the board.
    fn on_board(&self, spot: Spot) -> (u32, u32);
}

/// Orders lines: those with no open square, then those with one, then the rest by weight. The low
/// bits hold the line, so that a minimum finds it.
#[inline(always)]
pub(super) fn urgency(open: u32, weight: f32, line: u32, line_bits: u32) -> u32 {
    let score = if open <= 1 { open << line_bits } else { (open as i32 as f32 * weight).to_bits() };
    score >> line_bits << line_bits | line
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Found,
    Exhausted,
    Paused,
}

#[derive(Clone)]
struct Search<F> {
    field: F,
    rows: usize,
    /// Each queen, and whether its line had other squares to try.
    placed: Vec<(Spot, bool)>,
    blame: Vec<f32>,
    /// `1 / blame`.
    weights: Vec<f32>,
    random: Random,
    must_retreat: bool,
}

impl<F: Field> Search<F> {
    fn new(field: F, rows: usize, random: Random) -> Self {
        let blame = vec![1.0; field.lines()];
        Self { field, rows, placed: Vec::new(), weights: blame.clone(), blame, random, must_retreat: false }
    }

    #[inline(always)]
    fn run(&mut self, nodes: &mut usize) -> Step {
        while *nodes > 0 {
            *nodes -= 1;
            if self.must_retreat {
                if !self.placed.iter().rev().any(|queen| queen.1) {
                    return Step::Exhausted;
                }
                self.retreat();
            }
            if self.placed.len() == self.rows {
                self.must_retreat = true;
                return Step::Found;
            }
            let (line, open) = self.field.tightest(&self.weights);
            if open == 0 {
                self.blame[line] += 1.0;
                self.weights[line] = 1.0 / self.blame[line];
                self.must_retreat = true;
            } else {
                let spot = self.field.nth_open(line, if open > 1 { self.random.below(open) } else { 0 });
                self.field.place(spot);
                self.placed.push((spot, open > 1));
            }
        }
        Step::Paused
    }

    /// Goes back to the latest queen that had a choice, and closes its square.
    #[inline(always)]
    fn retreat(&mut self) {
        while let Some((spot, had_choice)) = self.placed.pop() {
            self.field.take_back();
            if had_choice {
                self.field.close(spot);
                break;
            }
        }
        self.must_retreat = false;
    }

    /// Hands the untried branch nearest the root to a new search.
    fn split(&mut self) -> Option<Self> {
        let depth = self.placed.iter().position(|queen| queen.1)?;
        let mut other = Self { random: self.random.fork(), ..self.clone() };
        self.placed[depth].1 = false;
        other.placed[depth + 1..].iter_mut().for_each(|queen| queen.1 = false);
        other.retreat();
        Some(other)
    }

    /// Knuth's estimate of the nodes, from one random path.
    fn probe(&mut self) -> f64 {
        let (mut width, mut nodes, mut depth) = (1.0, 1.0, 0);
        while depth < self.rows {
            let (line, open @ 1..) = self.field.tightest(&self.weights) else { break };
            self.field.place(self.field.nth_open(line, self.random.below(open)));
            width *= open as f64;
            (nodes, depth) = (nodes + width, depth + 1);
        }
        (0..depth).for_each(|_| self.field.take_back());
        nodes
    }
}

#[derive(Clone)]
enum Kind {
    Narrow(Search<Narrow>),
    Wide(Search<Wide>),
}

/// Evaluates `$body` on the search, whichever its field.
macro_rules! with_search {
    ($kind:expr, $search:ident => $body:expr) => {
        match $kind {
            Kind::Narrow($search) => $body,
            Kind::Wide($search) => $body,
        }
    };
}

/// The search for the ways to pair some empty rows with as many free columns.
#[derive(Clone)]
pub(crate) struct Exact {
    kind: Kind,
    backend: Backend,
}

impl Exact {
    pub fn new(residue: &Residue, backend: Backend, random: Random, control: &Control) -> Result<Self> {
        let (n, columns) = (residue.puzzle.size(), residue.columns(control)?);
        Ok(Self::with_open(n, &residue.rows, &columns, |row, column| residue.is_open(row, column), backend, random))
    }

    /// `rows` and `columns` are ascending.
    pub fn with_open(
        n: usize,
        rows: &[u32],
        columns: &[u32],
        is_open: impl Fn(u32, u32) -> bool,
        backend: Backend,
        random: Random,
    ) -> Self {
        let kind = if n <= narrow::SIDE {
            Kind::Narrow(Search::new(Narrow::new(rows, columns, is_open), rows.len(), random))
        } else {
            Kind::Wide(Search::new(Wide::new(rows, columns, is_open), rows.len(), random))
        };
        Self { kind, backend }
    }

    /// Goes on to the next solution, or until `nodes` are used up.
    pub fn run(&mut self, nodes: &mut usize, control: &Control) -> Result<Step> {
        loop {
            control.check()?;
            let mut slice = 1024.min(*nodes);
            *nodes -= slice;
            let step = with_search!(&mut self.kind, search => with_simd!(self.backend, simd => simd.enter(
                #[inline(always)]
                || search.run(&mut slice)
            )));
            *nodes += slice;
            if step != Step::Paused || *nodes == 0 {
                return Ok(step);
            }
        }
    }

    /// Goes on to the next solution, and says whether there is one.
    pub fn advance(&mut self, control: &Control) -> Result<bool> {
        Ok(self.run(&mut { usize::MAX }, control)? == Step::Found)
    }

    /// The solution just found: a column for each of the rows.
    pub fn solution(&self) -> Vec<u32> {
        let mut queens: Vec<_> = with_search!(&self.kind, search => search.placed.iter().map(|queen| search.field.on_board(queen.0)).collect());
        queens.sort_unstable();
        queens.into_iter().map(|(_, column)| column).collect()
    }

    /// Hands a part of what is left to a new search, if there is a choice to share.
    pub fn split(&mut self) -> Option<Self> {
        let kind = match &mut self.kind {
            Kind::Narrow(search) => Kind::Narrow(search.split()?),
            Kind::Wide(search) => Kind::Wide(search.split()?),
        };
        Some(Self { kind, backend: self.backend })
    }

    /// The most searches like this one that are worth their memory.
    pub fn most_parts(&self) -> usize {
        with_search!(&self.kind, search => ((1 << 22) / (search.rows * search.rows + 1)).clamp(1, 256))
    }

    /// About how many nodes a search that has not begun will take.
    pub fn estimate_nodes(&mut self, probes: usize) -> f64 {
        with_search!(&mut self.kind, search => (0..probes).map(|_| search.probe()).sum::<f64>() / probes as f64)
    }

    /// Counts the solutions that are left.
    pub fn count(self, threads: usize, control: &Control, meter: Meter) -> Result<u128> {
        let (most_parts, mut count) = (self.most_parts().min(4 * threads - 3), 0);
        let (mut parts, mut nodes_a_turn) = (vec![self], 4096);
        // Parts take turns, so that those that end early make room for the others to be cut again.
        while !parts.is_empty() {
            let turns = map_items(threads, &mut parts, |part| {
                let (mut nodes, mut found) = (nodes_a_turn, 0);
                loop {
                    match part.run(&mut nodes, control)? {
                        Step::Found => found += 1,
                        step => return Ok((found, step)),
                    }
                }
            })?;
            count += turns.iter().map(|turn| turn.0).sum::<u128>();
            let mut turns = turns.into_iter();
            parts.retain(|_| turns.next().is_some_and(|turn| turn.1 == Step::Paused));
            split_up_to(&mut parts, most_parts);
            nodes_a_turn = (2 * nodes_a_turn).min(1 << 17);
        }
        meter.finish();
        Ok(count)
    }
}

/// Splits each search once, while there are fewer than `most`.
pub(super) fn split_up_to(parts: &mut Vec<Exact>, most: usize) {
    for index in 0..parts.len() {
        if parts.len() < most {
            let other = parts[index].split();
            parts.extend(other);
        }
    }
}
