//! Boards as text and pictures.

use std::cell::RefCell;
use std::io::Write;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenside::{Error, Format, Options, Writer};

use crate::board::{Board, from_columns};
use crate::running::{Settings, raise};

/// The attributes of `queenside._arguments.Writing`.
#[derive(FromPyObject)]
pub struct Writing {
    format: String,
    one_based: bool,
    labels: Option<String>,
    page: String,
}

impl Writing {
    fn write(&self, boards: &[Py<Board>], key: Option<&Options>) -> queenside::Result<Vec<u8>> {
        let writer = Writer::new(Vec::new(), self.format.parse()?).one_based(self.one_based);
        let labels = self.labels.as_deref().map(str::parse).transpose()?;
        let mut writer = labels.into_iter().fold(writer.worksheet(self.page != "sheet"), Writer::labels);
        for (number, Board(board)) in (1..).zip(boards.iter().map(Py::get)) {
            match key.map(|options| queenside::solve(board, options)).transpose()? {
                None => writer.write_board(board)?,
                Some(Some(answer)) => writer.write_answer(board, &answer)?,
                Some(None) => return Err(Error::Invalid(format!("board {number} has no completion"))),
            }
        }
        writer.finish()
    }
}

/// Only a key, which searches, is worth a thread.
#[pyfunction]
pub fn write(py: Python, boards: Vec<Py<Board>>, writing: Writing) -> PyResult<String> {
    let text = match writing.page == "key" {
        true => Settings::default().run(py, |options, _| writing.write(&boards, Some(options)))?,
        false => py.detach(|| writing.write(&boards, None)).map_err(raise)?,
    };
    Ok(String::from_utf8(text)?)
}

/// Hands text to a Python function, and keeps its exception.
struct Relay<'a, 'py>(&'a Bound<'py, PyAny>, &'a RefCell<Option<PyErr>>);

impl Write for Relay<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        *self.1.borrow_mut() = self.0.call1((String::from_utf8_lossy(bytes),)).err();
        if self.1.borrow().is_some() { Err(std::io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Gives `write` the text of `queens list`.
#[pyfunction]
pub fn print_boards(solutions: &Bound<PyAny>, n: usize, write: &Bound<PyAny>) -> PyResult<()> {
    let exception = RefCell::new(None);
    let (mut writer, fail) = (Writer::new(Relay(write, &exception), Format::Board), |error| {
        exception.take().unwrap_or_else(|| raise(error))
    });
    let written = solutions.try_iter()?.try_for_each(|solution| {
        solutions.py().check_signals()?;
        let board = from_columns(&solution?)?;
        if board.size() != n {
            return Err(PyValueError::new_err(format!("a solution has {} rows, but n is {n}", board.size())));
        }
        writer.write_board(&board).map_err(fail)
    });
    written.and(writer.finish().map(drop).map_err(fail))
}
