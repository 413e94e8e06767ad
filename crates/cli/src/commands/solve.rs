//! `queens solve`

use std::io::{IsTerminal, stderr};

use clap::Args;
use queenside::{MAX_BOARD_SIZE, MAX_CONSTRUCT_SIZE};

use crate::arguments::{Machine, fresh_seed, whole_number};
use crate::input::{Puzzle, report_clashes};
use crate::outcome::{Failure, Outcome, Status, note};
use crate::output::{Boards, Output};
use crate::watch::Watch;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  queens solve 8 --queen b4 --queen d5\n  queens solve 1000000 --random\n  queens solve 12 --random --keep 4"
)]
pub struct Solve {
    /// The board's size: up to 1,000,000,000, or 100,000,000 with --random or a puzzle
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: Option<String>,

    /// Find a random solution
    #[arg(long)]
    random: bool,

    /// The seed of --random and --keep; the same seed gives the same board
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<u64>,

    /// Print only K of the queens, which makes a puzzle that can be completed
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole_number(text, "the number of queens", 0..=MAX_CONSTRUCT_SIZE))]
    keep: Option<usize>,

    #[command(flatten)]
    output: Output,

    #[command(flatten)]
    puzzle: Puzzle,

    #[command(flatten)]
    machine: Machine,
}

impl Solve {
    pub fn run(self, watch: &Watch) -> Outcome {
        if self.seed.is_some() && !self.random && self.keep.is_none() {
            return Err(Failure::bad_input("--seed needs --random or --keep"));
        }
        let size =
            self.puzzle.size(self.size.as_deref(), if self.random { MAX_BOARD_SIZE } else { MAX_CONSTRUCT_SIZE })?;
        let seed = self.seed.unwrap_or_else(|| if self.random { fresh_seed() } else { 0 });
        let options = self.machine.options(watch);
        if let Some(n) = size.filter(|_| !self.random && !self.puzzle.is_given()) {
            return self.write(self.open(n, watch)?, queenside::construct(n)?, n, seed);
        }
        let puzzle = self.puzzle.load(size, watch)?;
        let n = puzzle.size();
        let boards = self.open(n, watch)?;
        if report_clashes(&puzzle) {
            return Ok(Status::No);
        } else if self.random && self.seed.is_none() && stderr().is_terminal() {
            note!("note: --seed {seed} gives this board again");
        }
        let solution = if self.random {
            queenside::solve_random(&puzzle, seed, &options)
        } else {
            queenside::solve(&puzzle, &options)
        };
        self.write(boards, solution?.map(Vec::into_iter), n, seed)
    }

    fn open(&self, n: usize, watch: &Watch) -> Outcome<Boards> {
        match self.keep {
            Some(keep) if keep > n => Err(Failure::bad_input(format!("cannot keep {keep} of {n} queens"))),
            _ => self.output.open(n, false, 0, watch),
        }
    }

    fn write(
        &self,
        mut boards: Boards,
        solution: Option<impl ExactSizeIterator<Item = u32>>,
        n: usize,
        seed: u64,
    ) -> Outcome {
        let Some(solution) = solution else {
            note!(
                "There is no {}.",
                if self.puzzle.is_given() {
                    "completion: the puzzle has no solution".into()
                } else {
                    format!("solution for N = {n}")
                }
            );
            return Ok(Status::No);
        };
        if self.keep.is_some() && self.output.is_one_based() {
            note!("note: a partial list may not show its base; read it with --input-base 1");
        }
        match self.keep {
            Some(keep) => boards.writer.write_columns(queenside::keep_some(solution, keep, seed)?)?,
            None => boards.writer.write_columns(solution)?,
        }
        boards.finish()?;
        Ok(Status::Done)
    }
}
