//! One file a subcommand. Each parses, calls the library, and prints.

mod completions;
mod count;

use clap::Subcommand;

use crate::outcome::Outcome;
use crate::watch::Watch;

#[derive(Subcommand)]
pub enum Command {
    /// Count the solutions
    Count(count::Count),
    /// Print a script that completes this command in a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, watch: &Watch) -> Outcome {
        match self {
            Self::Count(command) => command.run(watch),
            Self::Completions(command) => command.run(),
        }
    }
}
