//! `queenside._core`. The package's Python face checks the arguments, and documents them.

mod board;
mod counting;
mod puzzles;
mod reading;
mod running;
mod searching;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `queens` command, and returns its exit status.
#[pyfunction]
fn run_command(py: Python, args: Vec<OsString>) -> u8 {
    py.detach(|| queenside_cli::run(args))
}

#[pymodule]
mod _core {
    #[pymodule_export]
    use super::board::{Board, print_boards};
    #[pymodule_export]
    use super::counting::{Job, Ledger, count, count_if_few, memory_limit};
    #[pymodule_export]
    use super::puzzles::{export, generate};
    #[pymodule_export]
    use super::reading::read;
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::running::DisputeError;
    #[pymodule_export]
    use super::searching::{Solutions, solve};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
