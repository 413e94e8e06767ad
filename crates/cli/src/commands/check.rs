//! `queens check`

use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;

use clap::Args;
use queenside::{Board, Error, Grade, Grader, MAX_BOARD_SIZE, Missing, Options};
use queenside_web::json::pairs;
use serde_json::{Value, json};

use crate::arguments::whole_number;
use crate::input::{self, Reading, is_standard};
use crate::outcome::{Failure, Outcome, Status};
use crate::watch::Watch;
use crate::words::counted;

/// The wrong boards that are named, without `--json`.
const NAMED: u64 = 100;

#[derive(Args)]
#[command(after_help = "Examples:\n  echo 1 3 0 2 | queens check\n  ./my-solver 8 | queens check --size 8 --all")]
pub struct Check {
    /// Boards in any format; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// The size that was asked for
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole_number(text, "a size", 0..=MAX_BOARD_SIZE))]
    size: Option<usize>,

    /// The puzzle that was to be completed
    #[arg(long, value_name = "PUZZLE")]
    board: Option<PathBuf>,

    /// Demand every solution exactly once
    #[arg(long)]
    all: bool,

    /// Print one JSON object a board, and with --all one more for the whole
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    reading: Reading,
}

#[derive(Default)]
struct Tally {
    boards: u64,
    wrong: u64,
    repeated: u64,
    latest: Option<Grade>,
}

/// Standard output, whose loss must not change the verdict.
struct Report {
    out: BufWriter<std::io::Stdout>,
    failure: Option<std::io::Error>,
}

impl Report {
    fn say(&mut self, line: impl std::fmt::Display) {
        if self.failure.is_none() {
            self.failure = writeln!(self.out, "{line}").err();
        }
    }
}

impl Check {
    pub fn run(self, watch: &Watch) -> Outcome {
        let puzzle = self.puzzle()?;
        let reader = self.reading.reader(puzzle.as_ref().map(Board::size)).expect_solutions();
        let (is_fixed, control) = (puzzle.is_some() || self.all, watch.control());
        let mut grader = puzzle.map(|puzzle| self.grader(puzzle));
        let (mut tally, mut report) = (Tally::default(), Report { out: BufWriter::new(stdout()), failure: None });
        input::read(&self.file, |input| {
            let notes = reader.read(input, |board, line| {
                if grader.is_none() || !is_fixed {
                    grader = Some(self.grader(Board::new(board.size())?));
                }
                let grade = grader.as_mut().ok_or(Error::Cancelled)?.grade(&board);
                self.record(grade, line, &mut tally, &mut report);
                control.check()
            })?;
            Ok(((), notes))
        })?;
        let grader = grader.filter(|_| tally.boards > 0 || self.all).ok_or_else(|| input::no_board(&self.file))?;
        let missing = grader.missing(&Options::new().control(&control))?;
        self.sum_up(&tally, &missing, &mut report);
        match report.failure.map_or_else(|| report.out.flush(), Err) {
            Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(if tally.wrong == 0 && missing.count == 0 { Status::Done } else { Status::No }),
        }
    }

    fn puzzle(&self) -> Outcome<Option<Board>> {
        match &self.board {
            Some(path) if is_standard(path) && is_standard(&self.file) => {
                Err(Failure::bad_input("the puzzle and the answers cannot both be standard input"))
            }
            // The reading options are about the answers.
            Some(path) => input::read_puzzle(
                path,
                &self.size.into_iter().fold(queenside::Reader::new(), queenside::Reader::size),
                self.size,
            )
            .map(Some),
            None => Ok(self.size.map(Board::new).transpose()?),
        }
    }

    fn grader(&self, puzzle: Board) -> Grader {
        if self.all { Grader::new(puzzle).demand_all() } else { Grader::new(puzzle) }
    }

    fn record(&self, grade: Grade, line: usize, tally: &mut Tally, report: &mut Report) {
        tally.boards += 1;
        tally.wrong += u64::from(!grade.is_right());
        tally.repeated += u64::from(grade.repeats.is_some());
        if self.json {
            report.say(as_json(&grade, tally.boards, line));
        } else if !grade.is_right() && (tally.wrong <= NAMED) {
            report.say(format_args!("Board {}, line {line}: {grade}", tally.boards));
        }
        tally.latest = Some(grade);
    }

    fn sum_up(&self, tally: &Tally, missing: &Missing, report: &mut Report) {
        let &Tally { boards, wrong, repeated, .. } = tally;
        if self.json {
            if self.all {
                report.say(json!({
                    "boards": boards.to_string(), "right": (boards - wrong).to_string(), "repeated": repeated.to_string(),
                    "missing": missing.count.to_string(), "missing_is_exact": missing.is_exact, "first_missing": missing.first,
                }));
            }
            return;
        }
        for solution in &missing.first {
            let columns: Vec<String> = solution.iter().take(64).map(u32::to_string).collect();
            report.say(format_args!("Missing: {}{}", columns.join(" "), if solution.len() > 64 { " ..." } else { "" }));
        }
        let heading = counted(boards, "board");
        let unnamed = if wrong > NAMED {
            format!("; the first {NAMED} faults are named, and --json has all")
        } else {
            String::new()
        };
        match (&tally.latest, wrong, missing.count) {
            (_, 0, 0) if self.all => report.say(format_args!("{heading}: every solution, exactly once")),
            _ if self.all => report.say(format_args!(
                "{heading}: {} right, {} wrong, {repeated} repeated; {}{} missing{unnamed}",
                boards - wrong,
                wrong - repeated,
                if missing.is_exact { "" } else { "at least " },
                missing.count
            )),
            (Some(grade), 0, _) if boards == 1 => report.say(format_args!("Board 1: {grade}")),
            _ if boards == 1 => {}
            (_, 0, _) => report.say(format_args!("{heading}: all are solutions")),
            _ => report.say(format_args!("{heading}: {} right, {wrong} wrong{unnamed}", boards - wrong)),
        }
    }
}

fn as_json(grade: &Grade, number: u64, line: usize) -> Value {
    let verdict = &grade.verdict;
    let attacks =
        verdict.attacks.iter().map(|attack| json!({"queens": pairs(&attack.queens), "line": attack.line.to_string()}));
    json!({
        "board": number, "line": line, "n": verdict.size, "queens": verdict.queens,
        "right": grade.is_right(), "solution": verdict.is_solution(), "peaceful": verdict.is_peaceful(),
        "attacking_pairs": verdict.attacking_pairs.to_string(), "attacks": Vec::from_iter(attacks),
        "on_blocked": pairs(&verdict.on_blocked), "dropped": pairs(&grade.dropped), "repeats": grade.repeats,
    })
}
