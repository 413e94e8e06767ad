//! Boards.

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use queenside::{Grader, Square};

use crate::running::raise;

type Pair = (u32, u32);

/// The fields of `queenside.Verdict`.
type Verdict = (bool, bool, u64, Vec<Vec<Pair>>, String);

#[pyclass(frozen, eq, hash, module = "queenside._core")]
#[derive(PartialEq, Hash)]
pub struct Board(pub queenside::Board);

fn pairs(squares: &[Square]) -> Vec<Pair> {
    squares.iter().map(|square| (square.row, square.column)).collect()
}

/// A column for each row, from any iterable of integers. `None` and -1 are empty rows.
pub fn from_columns(columns: &Bound<PyAny>) -> PyResult<queenside::Board> {
    let column = |item: PyResult<Bound<PyAny>>| {
        let item = item?;
        let off_board = || PyValueError::new_err(format!("column {item} is not on the board"));
        match item.extract::<Option<i64>>() {
            Ok(None | Some(-1)) => Ok(None),
            Ok(Some(column)) => u32::try_from(column).map(Some).map_err(|_| off_board()),
            Err(error) if error.is_instance_of::<PyOverflowError>(item.py()) => Err(off_board()),
            Err(_) => {
                Err(PyTypeError::new_err(format!("a column must be an integer, not {}", item.get_type().name()?)))
            }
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

    fn check(&self, py: Python, puzzle: Option<&Self>) -> PyResult<Verdict> {
        let puzzle = puzzle.map_or_else(|| queenside::Board::new(self.0.size()), |puzzle| Ok(puzzle.0.clone()));
        let grade = py.detach(|| puzzle.map(|puzzle| Grader::new(puzzle).grade(&self.0))).map_err(raise)?;
        let (verdict, attacks) = (&grade.verdict, grade.verdict.attacks.iter().map(|attack| pairs(&attack.queens)));
        Ok((grade.is_right(), verdict.is_peaceful(), verdict.attacking_pairs, attacks.collect(), grade.to_string()))
    }

    fn images(&self) -> Vec<Self> {
        self.0.images().map(Self).into()
    }

    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }
}
