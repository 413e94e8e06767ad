//! Boards, and their text.

use std::cell::RefCell;
use std::io::Write;

use pyo3::exceptions::{PyOverflowError, PyValueError};
use pyo3::prelude::*;
use queenside::{Format, Square, Writer};

use crate::running::raise;

type Pair = (u32, u32);

#[pyclass(frozen, eq, hash, module = "queenside._core")]
#[derive(PartialEq, Hash)]
pub struct Board(pub queenside::Board);

fn pairs(squares: &[Square]) -> Vec<Pair> {
    squares.iter().map(|square| (square.row, square.column)).collect()
}

/// A column for each row, from any iterable of integers. `None` and -1 are empty rows.
fn from_columns(columns: &Bound<PyAny>) -> PyResult<queenside::Board> {
    let column = |item: PyResult<Bound<PyAny>>| {
        let item = item?;
        let off_board = || PyValueError::new_err(format!("column {item} is not on the board"));
        match item.extract::<Option<i64>>() {
            Ok(None | Some(-1)) => Ok(None),
            Ok(Some(column)) => u32::try_from(column).map(Some).map_err(|_| off_board()),
            Err(error) => Err(if error.is_instance_of::<PyOverflowError>(item.py()) { off_board() } else { error }),
        }
    };
    let entries = columns.try_iter()?.take(queenside::MAX_BOARD_SIZE + 1).map(column);
    queenside::Board::from_columns(entries.collect::<PyResult<Vec<_>>>()?).map_err(raise)
}

#[pymethods]
impl Board {
    /// Squares come as text, such as `b4` or `4,1`.
    #[new]
    fn new(n: usize, queens: Vec<String>, blocked: Vec<String>) -> PyResult<Self> {
        let squares = |texts: &[String]| texts.iter().map(|text| Square::parse(text, n)).collect::<Result<Vec<_>, _>>();
        let board = || queenside::Board::new(n)?.with_queens(squares(&queens)?)?.with_blocked(squares(&blocked)?);
        board().map(Self).map_err(raise)
    }

    #[staticmethod]
    fn from_columns(columns: &Bound<PyAny>) -> PyResult<Self> {
        from_columns(columns).map(Self)
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn queens(&self) -> Vec<Pair> {
        pairs(self.0.queens())
    }

    fn blocked(&self) -> Vec<Pair> {
        pairs(self.0.blocked())
    }

    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn columns(&self) -> Option<Vec<Option<u32>>> {
        self.0.columns().map(Vec::from_iter)
    }

    /// The fields of `queenside.Verdict`.
    fn check(&self, py: Python) -> (bool, bool, u64, Vec<Vec<Pair>>, String) {
        let verdict = py.detach(|| self.0.check());
        let attacks = verdict.attacks.iter().map(|attack| pairs(&attack.queens)).collect();
        (verdict.is_solution(), verdict.is_peaceful(), verdict.attacking_pairs, attacks, verdict.to_string())
    }

    /// Takes `png` too.
    fn write(&self, py: Python, format: &str, one_based: bool) -> PyResult<Vec<u8>> {
        py.detach(|| queenside_pictures::write_board(&self.0, format, one_based)).map_err(raise)
    }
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
