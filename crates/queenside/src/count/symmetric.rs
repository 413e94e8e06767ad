//! Solutions that a turn of the board leaves as they are, and the classes that follow from them.

use crate::bits::{low_bits, ones};
use crate::control::Meter;
use crate::error::{Error, Result};
use crate::parallel::sum_tasks;

/// The solutions of one size, in classes of those that rotations and reflections turn into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    /// The classes of 1, 2, 4 and 8 solutions.
    by_size: [u128; 4],
}

impl Classes {
    /// The number of classes: the solutions that differ up to rotation and reflection.
    pub fn unique(&self) -> u128 {
        self.by_size.iter().sum()
    }

    /// The number of solutions in all the classes.
    pub fn solutions(&self) -> u128 {
        self.by_size().iter().map(|&(size, classes)| size as u128 * classes).sum()
    }

    /// Each size that a class can have (1, 2, 4, 8), with the number of such classes.
    pub fn by_size(&self) -> [(usize, u128); 4] {
        std::array::from_fn(|index| (1 << index, self.by_size[index]))
    }
}

/// The solutions that a half turn and a quarter turn fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetric {
    n: usize,
    pub half: u128,
    pub quarter: u128,
}

impl Symmetric {
    /// The classes, or a dispute if the total cannot be right.
    pub fn checked_classes(self, total: u128) -> Result<Classes> {
        let cause = || format!("it differs modulo 8 from the {} symmetric solutions", self.half);
        self.classes(total).ok_or_else(|| Error::Disputed(format!("the total {total} cannot be right: {}", cause())))
    }

    pub fn count(n: usize, threads: usize, meter: Meter) -> Result<Self> {
        let half = Orbits::new(n, 2).count(threads, meter)?;
        Ok(Self { n, half, quarter: Orbits::new(n, 1).count(threads, meter.part(0.0))? })
    }

    /// The classes of a board with this many solutions, or `None` if no classes add up to it.
    pub fn classes(self, solutions: u128) -> Option<Classes> {
        if self.n <= 1 {
            return (solutions == 1).then_some(Classes { by_size: [1, 0, 0, 0] });
        }
        // Past n = 1 no reflection fixes a solution, so the turns alone settle a class's size.
        let asymmetric = solutions.checked_sub(self.half).filter(|count| count % 8 == 0)?;
        Some(Classes { by_size: [0, self.quarter / 2, (self.half - self.quarter) / 4, asymmetric / 8] })
    }
}

/// The lines that some queens stand on.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u32,
    columns: u32,
    falling: u64,
    rising: u64,
}

impl Lines {
    fn with(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
            falling: self.falling | other.falling,
            rising: self.rising | other.rising,
        }
    }
}

/// A search that places each queen together with its images under a turn.
struct Orbits {
    n: usize,
    /// For each square, the lines of its orbit.
    lines: Vec<Lines>,
    /// For each row, the squares whose orbit does not attack itself.
    peaceful: Vec<u32>,
}

/// With this few empty rows, the search ends within a millisecond.
const UNCHECKED_ROWS: u32 = 14;

impl Orbits {
    fn new(n: usize, quarter_turns: usize) -> Self {
        let mut orbits = Self { n, lines: Vec::new(), peaceful: vec![0; n] };
        for square in (0..n * n).map(|index| (index / n, index % n)) {
            let turn = |square| (0..quarter_turns).fold(square, |(row, column), _| (column, n - 1 - row));
            let (mut lines, mut peaceful, mut image) = (Lines::default(), true, square);
            loop {
                let (row, column) = image;
                peaceful &= lines.rows >> row & 1 == 0 && orbits.unattacked(lines, row) >> column & 1 == 1;
                let (falling, rising) = (1 << (n - 1 - row + column), 1 << (row + column));
                lines = lines.with(Lines { rows: 1 << row, columns: 1 << column, falling, rising });
                image = turn(image);
                if image == square {
                    break;
                }
            }
            orbits.lines.push(lines);
            orbits.peaceful[square.0] |= u32::from(peaceful) << square.1;
        }
        orbits
    }

    fn unattacked(&self, taken: Lines, row: usize) -> u32 {
        !(taken.columns | (taken.falling >> (self.n - 1 - row) | taken.rising >> row) as u32)
    }

    /// The ways to fill the most central empty row, among some columns.
    fn children(&self, taken: Lines, columns: u32) -> impl Iterator<Item = Lines> {
        // The empty rows are symmetric about the centre, so the upper half is enough.
        let row = (!taken.rows & low_bits(self.n.div_ceil(2))).ilog2() as usize;
        let safe = columns & self.peaceful[row] & self.unattacked(taken, row);
        ones(safe).map(move |column| taken.with(self.lines[row * self.n + column]))
    }

    fn empty_rows(&self, taken: Lines) -> u32 {
        self.n as u32 - taken.rows.count_ones()
    }

    fn count(&self, threads: usize, meter: Meter) -> Result<u128> {
        if self.n <= 1 {
            return Ok(1);
        }
        let centre = if self.n % 2 == 1 { self.lines[self.n * self.n / 2] } else { Lines::default() };
        // The mirror image of a solution is fixed by the same turns: search the left half only.
        let mut tasks: Vec<Lines> = self.children(centre, low_bits(self.n / 2)).collect();
        let is_large = self.n as u32 > UNCHECKED_ROWS;
        for _ in 0..if is_large { 2 } else { 0 } {
            tasks = tasks.into_iter().flat_map(|taken| self.children(taken, u32::MAX)).collect();
        }
        let meter = meter.split(tasks.len());
        let task = |task: usize| self.search(tasks[task], meter).inspect(|_| meter.finish());
        Ok(2 * sum_tasks(if is_large { threads } else { 1 }, tasks.len(), task)?)
    }

    fn search(&self, taken: Lines, meter: Meter) -> Result<u128> {
        meter.check()?;
        if self.empty_rows(taken) <= UNCHECKED_ROWS {
            return Ok(self.search_unchecked(taken).into());
        }
        self.children(taken, u32::MAX).map(|child| self.search(child, meter)).sum()
    }

    /// At most 14 * 12 * ... * 2 solutions.
    fn search_unchecked(&self, taken: Lines) -> u32 {
        if taken.rows == low_bits(self.n) {
            return 1;
        }
        self.children(taken, u32::MAX).map(|child| self.search_unchecked(child)).sum()
    }
}
