//! The `queens` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(queenside_cli::run(std::env::args_os()))
}
