//! Counts, and the units and ledger that the cluster's driver works with.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use queenside::{Options, Plan, Shard};
use queenside_cli::disputes;

use crate::board::Board;
use crate::running::{Settings, raise};

#[pyfunction]
pub fn count(py: Python, puzzle: &Board, unique: bool, settings: Settings) -> PyResult<u128> {
    settings.run(py, |options, _| {
        if unique {
            Ok(queenside::count_unique(puzzle.0.size(), options)?.unique())
        } else {
            queenside::count_completions(&puzzle.0, options)
        }
    })
}

#[pyfunction]
pub fn count_if_few(py: Python, puzzle: &Board, settings: Settings) -> PyResult<Option<u128>> {
    settings.run(py, |options, _| queenside::count_if_few(&puzzle.0, options))
}

#[pyfunction]
pub fn memory_limit() -> Option<usize> {
    queenside::memory_limit()
}

#[pyclass(frozen, module = "queenside._core")]
pub struct Job(queenside::Job);

#[pymethods]
impl Job {
    /// Without a plan: that of the ledger, or else plan 1.
    #[new]
    #[pyo3(signature = (puzzle, plan=None, ledger=None))]
    fn new(py: Python, puzzle: &Board, plan: Option<u64>, ledger: Option<PathBuf>) -> PyResult<Self> {
        let job = || match plan {
            Some(plan) => queenside::Job::with_plan(&puzzle.0, plan.to_string().parse()?),
            None => queenside::Job::of_ledgers(&puzzle.0, ledger.as_slice())
                .map_or_else(|| queenside::Job::new(&puzzle.0), Ok),
        };
        py.detach(job).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn fastest(py: Python, puzzle: &Board) -> PyResult<Self> {
        py.detach(|| queenside::Job::fastest(&puzzle.0, &Options::new())).map(Self).map_err(raise)
    }

    fn plan(&self) -> u32 {
        self.0.plan().number()
    }

    /// How many times sooner plan 2 would end.
    fn speedup(&self) -> PyResult<f64> {
        self.0.speedup(Plan::Two, &Options::new()).map_err(raise)
    }

    fn count(&self, py: Python, settings: Settings) -> PyResult<u128> {
        settings.run(py, |options, _| self.0.count(options))
    }

    fn header(&self) -> String {
        self.0.ledger_header()
    }

    fn least_memory(&self) -> usize {
        self.0.least_memory()
    }

    /// That of every unit.
    fn costs(&self, py: Python) -> PyResult<Vec<f64>> {
        let mut costs = Vec::with_capacity(self.0.units());
        // The largest boards have millions, so Ctrl-C gets its turns.
        while costs.len() < self.0.units() {
            let some = (costs.len()..self.0.units()).take(1 << 16);
            costs.extend(
                py.detach(|| some.map(|unit| self.0.cost(unit)).collect::<Result<Vec<_>, _>>()).map_err(raise)?,
            );
            py.check_signals()?;
        }
        Ok(costs)
    }

    /// The units' lines for a ledger, and the seconds that they took.
    fn count_units(&self, py: Python, units: Vec<usize>, settings: Settings) -> PyResult<(Vec<String>, f64)> {
        let counted = settings.run(py, |options, _| self.0.count_units(&units, options))?;
        Ok((
            counted.iter().map(|unit| self.0.ledger_line(unit)).collect(),
            counted.iter().map(|unit| unit.seconds).sum(),
        ))
    }

    fn unique(&self, py: Python, total: u128, settings: Settings) -> PyResult<u128> {
        settings.run(py, |options, _| Ok(self.0.classes(total, options)?.unique()))
    }
}

#[pyclass(module = "queenside._core")]
pub struct Ledger(Option<queenside::Ledger>);

impl Ledger {
    fn get(&mut self) -> PyResult<&mut queenside::Ledger> {
        self.0.as_mut().ok_or_else(|| PyValueError::new_err("the ledger is closed"))
    }
}

#[pymethods]
impl Ledger {
    #[new]
    fn new(py: Python, path: PathBuf, job: &Job) -> PyResult<Self> {
        py.detach(|| queenside::Ledger::open_or_create(path, &job.0)).map(|ledger| Self(Some(ledger))).map_err(raise)
    }

    fn warnings(&mut self) -> PyResult<Vec<String>> {
        Ok(self.get()?.records().warnings().to_vec())
    }

    fn missing(&mut self) -> PyResult<Vec<usize>> {
        Ok(self.get()?.records().missing(Shard::WHOLE))
    }

    fn count_missing(&mut self, py: Python, settings: Settings) -> PyResult<()> {
        let ledger = self.get()?;
        settings.run(py, |options, _| ledger.count(&ledger.records().missing(Shard::WHOLE), options))
    }

    fn append(&mut self, py: Python, lines: Vec<String>) -> PyResult<()> {
        let ledger = self.get()?;
        py.detach(|| ledger.append(&lines)).map_err(raise)
    }

    fn total(&mut self) -> PyResult<u128> {
        disputes::total(self.get()?.records()).map_err(raise)?.ok_or_else(|| PyValueError::new_err("units are missing"))
    }

    fn doubt(&mut self) -> PyResult<Option<String>> {
        Ok(disputes::doubt(self.get()?.records()))
    }

    fn close(&mut self, py: Python) -> PyResult<()> {
        self.0.take().map_or(Ok(()), |mut ledger| py.detach(move || ledger.sync()).map_err(raise))
    }
}
