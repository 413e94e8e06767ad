//! Approximate counts, fair samples, and where the queens stand.

use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenside::Budget;

use crate::board::Board;
use crate::running::Settings;

/// The fields of `queenside.Approximation`, but for the seed.
type Approximation = ((f64, f64, f64, f64), bool, usize, Vec<Vec<f64>>);

#[pyfunction]
pub fn approximate_count(
    py: Python,
    puzzle: &Board,
    seconds: f64,
    runs: Option<usize>,
    seed: u64,
    settings: Settings,
) -> PyResult<Option<Approximation>> {
    let budget = runs.map_or(Budget::Time(Duration::from_secs_f64(seconds)), Budget::Runs);
    let found = settings.run(py, |options, _| queenside::approximate_count(&puzzle.0, budget, seed, options))?;
    Ok(found.map(|queenside::Approximation { estimate, range, standard_error, is_exact, runs, by_square, .. }| {
        ((estimate, *range.start(), *range.end(), standard_error), is_exact, runs, by_square)
    }))
}

#[pyfunction]
pub fn count_by_square(py: Python, puzzle: &Board, settings: Settings) -> PyResult<Vec<Vec<u128>>> {
    settings.run(py, |options, _| queenside::count_by_square(&puzzle.0, options))
}

#[pyfunction]
pub fn heat_map(puzzle: &Board, by_square: Vec<Vec<f64>>, range: Option<(f64, f64)>) -> PyResult<String> {
    let n = puzzle.0.size();
    match by_square.len() == n && by_square.iter().all(|row| row.len() == n) {
        true => Ok(queenside_pictures::heat_map(&puzzle.0, &by_square, range)),
        false => Err(PyValueError::new_err(format!("a heat map of size {n} needs {n} rows of {n} numbers"))),
    }
}

#[pyfunction]
pub fn sample(py: Python, puzzle: &Board, count: usize, seed: u64, settings: Settings) -> PyResult<Vec<Board>> {
    settings.run(py, |options, _| {
        let mut samples = queenside::uniform_solutions(&puzzle.0, seed, options)?;
        let columns = (0..count).map_while(|_| samples.try_next().transpose());
        columns.map(|columns| queenside::Board::from_columns(columns?).map(Board)).collect()
    })
}
