//! How the count, the search tree and each engine's time grow with the size.

use std::time::Duration;

use num_bigint::BigUint;

use crate::board::{Board, Square};
use crate::clock::{self, Stopwatch};
use crate::count::backtrack::tree_profile;
use crate::count::count_with;
use crate::count::puzzle::count_completions;
use crate::count::symmetric::Symmetric;
use crate::error::{Error, Result};
use crate::grid::Grid;
use crate::methods::step::Method;
use crate::options::{Engine, Options};

/// A time shorter than this is the best of several runs.
const NOISY: Duration = Duration::from_millis(10);

/// The measurements of one size. One that is `None` was left out for passing the time budget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measured {
    /// The size.
    pub n: usize,
    /// The solutions.
    pub solutions: Option<u128>,
    /// Their classes under rotation and reflection.
    pub unique: Option<u128>,
    /// As [`tree_profile`] gives them.
    pub nodes_by_depth: Option<Vec<u128>>,
    /// The time of each engine, slowest first.
    pub seconds: Vec<(Engine, Option<f64>)>,
    /// N!, in decimal: the boards with one queen in each row and column.
    pub factorial: String,
    /// N to the power of N, in decimal: the boards with one queen in each row.
    pub power: String,
}

impl Measured {
    /// The nodes of the whole tree.
    pub fn nodes(&self) -> Option<u128> {
        Some(self.nodes_by_depth.as_ref()?.iter().sum())
    }
}

/// Measures one size after another. What passes the time budget once is left out from then on.
///
/// ```
/// let mut growth = queenside::Growth::new(std::time::Duration::from_secs(60), &queenside::Options::new());
/// assert_eq!(growth.measure(8)?.nodes(), Some(2057));
/// # Ok::<(), queenside::Error>(())
/// ```
pub struct Growth {
    budget: Duration,
    options: Options,
    /// Each engine, and whether it is still in.
    engines: [(Engine, bool); 3],
    has_tree: bool,
    /// The methods that passed the budget, and whether that was on the way to the first solution.
    pub(super) left_out: Vec<(Method, bool)>,
}

impl Growth {
    /// `budget` is for each engine, and for the tree, at each size.
    pub fn new(budget: Duration, options: &Options) -> Self {
        let engines = [Engine::Backtrack, Engine::Walk, Engine::Join].map(|engine| (engine, true));
        Self { budget, options: options.clone(), engines, has_tree: true, left_out: Vec::new() }
    }

    /// Measures a size.
    ///
    /// # Errors
    /// As for [`count_with`].
    pub fn measure(&mut self, n: usize) -> Result<Measured> {
        Grid::checked(n)?;
        let (mut solutions, mut seconds) = (None, Vec::new());
        for index in 0..self.engines.len() {
            let (engine, is_in) = self.engines[index];
            let timed = self.within_budget(is_in, |options| time_count(n, &options.clone().engine(engine)))?;
            self.engines[index].1 = timed.is_some();
            solutions = solutions.or(timed.map(|timed| timed.0));
            seconds.push((engine, timed.map(|timed| timed.1.as_secs_f64())));
        }
        let nodes_by_depth = self.within_budget(self.has_tree, |options| tree_profile(n, options))?;
        self.has_tree = nodes_by_depth.is_some();
        let symmetric = self.within_budget(solutions.is_some(), |options| {
            Symmetric::count(n, options.thread_count()?, options.control.begin(0.0))
        })?;
        let unique =
            symmetric.zip(solutions).and_then(|(symmetric, solutions)| Some(symmetric.classes(solutions)?.unique()));
        let (factorial, power) = ((1..=n).product::<BigUint>().to_string(), BigUint::from(n).pow(n as u32).to_string());
        Ok(Measured { n, solutions, unique, nodes_by_depth, seconds, factorial, power })
    }

    pub(super) fn within_budget<T>(&self, is_in: bool, job: impl FnOnce(&Options) -> Result<T>) -> Result<Option<T>> {
        clock::require("a budget of time")?;
        let result = is_in.then(|| job(&self.options.clone().control(&self.options.control.within(self.budget))));
        self.options.control.check()?;
        match result {
            Some(Err(Error::TimedOut)) => Ok(None),
            result => result.transpose(),
        }
    }
}

fn time_count(n: usize, options: &Options) -> Result<(u128, Duration)> {
    let (first, mut best, mut runs) = (Stopwatch::start(), Duration::MAX, 0);
    loop {
        let began = Stopwatch::start();
        let count = count_with(n, options)?;
        (best, runs) = (best.min(began.elapsed()), runs + 1);
        if first.elapsed() > NOISY || options.control.check().is_err() {
            // A browser's clock ticks as seldom as once a millisecond, so there the best would be 0.
            return Ok((count, if clock::IS_BARE { first.elapsed() / runs } else { best }));
        }
    }
}

/// For each square of the first row, the solutions that have a queen there.
///
/// ```
/// assert_eq!(queenside::first_row_counts(4, &queenside::Options::new())?, [0, 1, 1, 0]);
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// As for [`count_with`].
pub fn first_row_counts(n: usize, options: &Options) -> Result<Vec<u128>> {
    let count = |column| count_completions(&Board::new(n)?.with_queens([Square::new(0, column as u32)])?, options);
    let left_half = (0..Grid::checked(n)?.n.div_ceil(2)).map(count).collect::<Result<Vec<_>>>()?;
    Ok((0..n).map(|column| left_half[column.min(n - 1 - column)]).collect())
}
