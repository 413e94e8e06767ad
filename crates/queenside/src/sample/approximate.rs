//! An approximate count: the mean of independent runs, with its range from their spread.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::beam::{Beam, LEAST_WIDTH, MOST_WIDTH};
use super::ground::{Ground, QUICK_NODES, Solution};
use super::statistics::Mean;
use crate::board::Board;
use crate::board::symmetry::sum_of_images;
use crate::clock::{self, Stopwatch};
use crate::control::Meter;
use crate::error::{Result, refuse};
use crate::options::Options;
use crate::parallel::on_threads;
use crate::random::Random;
use crate::simd::Backend;

/// Fewer runs say too little of their own spread.
const FEWEST_RUNS: usize = 16;

/// The width doubles after this many runs, so that a short count has many and a long one has good ones.
const RUNS_OF_A_WIDTH: usize = 32;

/// How much work an approximate count does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// No run starts after this time, but for the first 16.
    Time(Duration),
    /// This many runs, from 16 up. A seed then gives the same estimate on any machine.
    Runs(usize),
}

/// An estimate of a count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approximation {
    /// The count, without bias.
    pub estimate: f64,
    /// Where the count lies, with about 95% confidence.
    pub range: RangeInclusive<f64>,
    /// The standard error of the estimate.
    pub standard_error: f64,
    /// The runs that it rests on. With [`Budget::Runs`] and the seed, they give it again.
    pub runs: usize,
    /// Whether the solutions were so few that they were listed. The estimate is then the count, and there are no runs.
    pub is_exact: bool,
    /// For each row and column, the solutions with a queen there.
    pub by_square: Vec<Vec<f64>>,
}

/// Estimates the solutions of a board, or the completions of a puzzle, by Monte Carlo.
///
/// It is `None` if no run found one, which does not prove that there are none.
///
/// ```
/// use queenside::{Board, Budget, Options};
///
/// let found = queenside::approximate_count(&Board::new(40)?, Budget::Runs(100), 1, &Options::new())?.unwrap();
/// assert!((1e31..1e33).contains(&found.estimate) && found.range.contains(&found.estimate));
/// # Ok::<(), queenside::Error>(())
/// ```
///
/// # Errors
/// If the board is past [`MAX_SAMPLE_SIZE`](crate::MAX_SAMPLE_SIZE), the budget or an option is out of range, or the job
/// is stopped.
pub fn approximate_count(
    puzzle: &Board,
    budget: Budget,
    seed: u64,
    options: &Options,
) -> Result<Option<Approximation>> {
    approximate(puzzle, budget, seed, options, options.control.begin(0.0))
}

pub(crate) fn approximate(
    puzzle: &Board,
    budget: Budget,
    seed: u64,
    options: &Options,
    meter: Meter,
) -> Result<Option<Approximation>> {
    match budget {
        Budget::Time(_) => clock::require("a budget of time")?,
        Budget::Runs(runs @ ..FEWEST_RUNS) => {
            refuse!("{runs} runs are too few for a range: give {FEWEST_RUNS} or more")
        }
        Budget::Runs(_) => (),
    }
    let (n, threads, control) = (puzzle.size(), options.thread_count()?, meter.control());
    let Some(ground) = Ground::new(puzzle, Backend::new(options.isa)?, control)? else {
        return Ok(Some(exact(n, &[])));
    };
    if let Some(all) = ground.list(QUICK_NODES, control)? {
        meter.finish();
        return Ok(Some(exact(n, &all)));
    }
    let mut found = of_runs(&ground, budget, seed, threads, meter)?;
    if let Some(found) = found.as_mut().filter(|_| puzzle.is_empty()) {
        found.by_square = sum_of_images(&found.by_square);
        found.by_square.iter_mut().flatten().for_each(|sum| *sum /= 8.0);
    }
    Ok(found)
}

fn exact(n: usize, all: &[Solution]) -> Approximation {
    let (estimate, mut by_square) = (all.len() as f64, vec![vec![0.0; n]; n]);
    all.iter().for_each(|solution| tally(&mut by_square, solution, 1.0));
    Approximation { estimate, range: estimate..=estimate, standard_error: 0.0, runs: 0, is_exact: true, by_square }
}

fn tally(by_square: &mut [Vec<f64>], solution: &Solution, weight: f64) {
    by_square.iter_mut().zip(solution).for_each(|(row, &column)| row[usize::from(column)] += weight);
}

fn width_of(run: usize) -> usize {
    LEAST_WIDTH << (run / RUNS_OF_A_WIDTH).min((MOST_WIDTH / LEAST_WIDTH).ilog2() as usize)
}

/// Runs that are under way are waited for: dropping them would favour the quick ones.
pub(crate) fn of_runs(
    ground: &Ground,
    budget: Budget,
    seed: u64,
    threads: usize,
    meter: Meter,
) -> Result<Option<Approximation>> {
    let (n, next, began) = (ground.given.len(), AtomicUsize::new(0), Stopwatch::start());
    let goes_on = |run: usize| match budget {
        Budget::Time(time) => run < FEWEST_RUNS || began.elapsed() < time,
        Budget::Runs(runs) => run < runs,
    };
    let shares = on_threads(threads, || {
        let (mut beam, mut runs, mut by_square) = (Beam::new(ground), Vec::new(), vec![vec![0.0; n]; n]);
        while let Ok(run) = next.fetch_update(Relaxed, Relaxed, |run| goes_on(run).then_some(run + 1)) {
            let (width, started) = (width_of(run), Stopwatch::start());
            runs.push((run, beam.run(width, &mut Random::for_task(seed, run), meter.control())?));
            for (index, weight) in beam.weights().enumerate() {
                tally(&mut by_square, &beam.solution(index), weight * width as f64);
            }
            match budget {
                Budget::Time(time) => meter.split(threads).part(started.elapsed().div_duration_f64(time).min(1.0)),
                Budget::Runs(runs) => meter.split(runs),
            }
            .finish();
        }
        Ok((runs, by_square))
    });
    let (runs, tallies): (Vec<_>, Vec<_>) = shares.into_iter().collect::<Result<_>>()?;
    let mut runs = runs.concat();
    runs.sort_unstable_by_key(|run| run.0);
    // A run's variance falls with its width, so that is what it counts for.
    let runs = Vec::from_iter(runs.into_iter().map(|(run, value)| (value, width_of(run) as f64)));
    let widths: f64 = runs.iter().map(|run| run.1).sum();
    let on = |row: usize, column: usize| tallies.iter().map(|tally| tally[row][column]).sum::<f64>() / widths;
    Ok(Mean::of(&runs).map(|mean| Approximation {
        estimate: mean.value,
        range: mean.value / mean.factor()..=mean.value * mean.factor(),
        standard_error: mean.value * mean.error,
        runs: runs.len(),
        is_exact: false,
        by_square: (0..n).map(|row| (0..n).map(|column| on(row, column)).collect()).collect(),
    }))
}
