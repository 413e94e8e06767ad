//! Boards from text.

use pyo3::prelude::*;
use queenside::{Cause, Entries, Error, Fault, Guess, Reader, Setting};

use crate::board::Board;
use crate::running::{Settings, raise};

/// The attributes of `queenside._arguments.Reading`.
#[derive(FromPyObject)]
pub struct Reading {
    one_based: Option<bool>,
    marks: Option<String>,
    size: Option<usize>,
    form: Option<String>,
    first_diagonals: Option<usize>,
}

impl Reading {
    fn reader(&self) -> queenside::Result<Reader> {
        let reader =
            self.size.into_iter().fold(self.one_based.into_iter().fold(Reader::new(), Reader::one_based), Reader::size);
        let reader = self.marks.as_deref().map(str::parse).transpose()?.into_iter().fold(reader, Reader::marks);
        let reader = self.form.as_deref().map(str::parse).transpose()?.into_iter().fold(reader, Reader::form);
        Ok(self.first_diagonals.into_iter().fold(reader, Reader::first_diagonals))
    }
}

/// The end of a message that names the argument that settles it.
fn advice(setting: Option<Setting>) -> &'static str {
    match setting {
        Some(Setting::Size) => "; size= settles it",
        Some(Setting::Base) => "; one_based= settles it",
        Some(Setting::Marks) => "; marks= settles it",
        Some(Setting::Form) => "; form= settles it",
        Some(Setting::FirstDiagonals) => "; first_diagonals= settles it",
        _ => "",
    }
}

fn refusal(fault: Fault) -> Error {
    Error::Malformed { line: fault.line, cause: format!("{fault}{}", advice(fault.setting)) }
}

/// The boards of some text, and the reader's notes.
#[pyfunction]
pub fn read(py: Python, text: &[u8], reading: Reading) -> PyResult<(Vec<Board>, Vec<String>)> {
    let reader = reading.reader().map_err(raise)?;
    Settings::default().run(py, |_, control| {
        let (mut entries, mut boards) = (reader.entries(text), Vec::new());
        for entry in &mut entries {
            control.check()?;

            boards.push(Board(entry?.board.map_err(refusal)?));
        }
        Ok((boards, notes(&entries)))
    })
}

/// A line, its board, and if that is damaged, how.
type Answer = (usize, Option<Board>, String);

/// As `read`, but it goes on past a damaged board. The last is the note on a stated total that is wrong.
#[pyfunction]
pub fn read_answers(py: Python, text: &[u8], reading: Reading) -> PyResult<(Vec<Answer>, Vec<String>, Option<String>)> {
    let reader = reading.reader().map_err(raise)?.expect_solutions();
    Settings::default().run(py, |_, control| {
        let (mut entries, mut answers) = (reader.entries(text), Vec::new());
        for entry in &mut entries {
            let entry = control.check().and(entry)?;
            answers.push(match entry.board {
                Ok(board) => (entry.line, Some(Board(board)), String::new()),
                Err(fault) if fault.cause == Cause::Ambiguous => return Err(refusal(fault)),
                Err(fault) => (fault.line, None, format!("{fault}{}", advice(fault.setting))),
            });
        }
        let wrong_total = entries.notes().iter().find(|note| matches!(note.guess, Guess::Total { .. }));
        Ok((answers, notes(&entries), wrong_total.map(ToString::to_string)))
    })
}

fn notes(entries: &Entries) -> Vec<String> {
    entries.notes().iter().map(|note| format!("{note}{}", advice(note.setting()))).collect()
}
