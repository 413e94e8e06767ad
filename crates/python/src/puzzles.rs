//! Making puzzles, and writing them for other solvers.

use pyo3::prelude::*;
use queenside::Family;

use crate::board::Board;
use crate::running::{Settings, raise};

/// `amounts` are the queens, blocks and diagonals of an instance, of which at most one is given.
#[pyfunction]
pub fn generate(
    py: Python,
    n: usize,
    clues: &str,
    amounts: [Option<usize>; 3],
    count: usize,
    seed: u64,
    settings: Settings,
) -> PyResult<Vec<Board>> {
    let family = match amounts {
        [Some(queens), ..] => Family::Queens(queens),
        [_, Some(blocks), _] => Family::Blocks(blocks),
        [.., Some(diagonals)] => Family::Diagonals(diagonals),
        _ => Family::OneAnswer(clues.parse().map_err(raise)?),
    };
    settings.run(py, |options, _| {
        queenside::generate(n, family, seed, options)?.take(count).map(|puzzle| Ok(Board(puzzle?.board))).collect()
    })
}

#[pyfunction]
pub fn export(py: Python, puzzle: &Board, language: &str) -> PyResult<String> {
    let (language, mut text) = (language.parse().map_err(raise)?, Vec::new());
    Settings::default().run(py, |options, _| queenside::export(&puzzle.0, language, &mut text, options))?;
    Ok(String::from_utf8(text)?)
}
