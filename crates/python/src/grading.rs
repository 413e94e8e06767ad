//! Grades a solver's answers.

use pyo3::prelude::*;
use queenside::{Grade, Grader};

use crate::board::Board;
use crate::running::{Settings, raise};

/// Whether an answer is right, whether it is a repeat, and a sentence on it.
type Mark = (bool, bool, String);

/// Their number, whether that is exact, and the first few.
type Missing = (u128, bool, Vec<Vec<u32>>);

/// An answer of `None` did not read, and gets no mark.
#[pyfunction]
pub fn grade(
    py: Python,
    answers: Vec<Option<Py<Board>>>,
    puzzle: &Board,
    all: bool,
    unique: bool,
    settings: Settings,
) -> PyResult<(Vec<Option<Mark>>, Option<Missing>)> {
    let grader = Grader::new(puzzle.0.clone());
    let mut grader = match (all, unique) {
        (_, true) => grader.demand_classes().map_err(raise)?,
        (true, _) => grader.demand_all(),
        _ => grader,
    };
    settings.run(py, |options, control| {
        let (mut marks, mark) =
            (Vec::new(), |grade: Grade| (grade.is_right(), grade.repeats.is_some(), grade.to_string()));
        for answer in &answers {
            control.check()?;
            marks.push(answer.as_ref().map(|board| mark(grader.grade(&board.get().0))));
            grader = grader.after(answer.is_none().into());
        }
        let missing = all.then(|| grader.missing(options)).transpose()?;
        Ok((marks, missing.map(|missing| (missing.count, missing.is_exact, missing.first))))
    })
}
