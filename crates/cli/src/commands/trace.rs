//! `queens trace`

use std::io::{BufWriter, Write, stdout};

use clap::Args;
use queenside::{Event, Line, MAX_COUNT_SIZE, Trace};
use serde_json::json;

use crate::arguments::{Machine, size, whole_number};
use crate::outcome::{Outcome, Status, say};
use crate::watch::Watch;

#[derive(Args)]
#[command(after_help = "Examples:\n  queens trace 4\n  queens trace 8 --summary")]
pub struct Tell {
    /// The board's size, from 0 to 32
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: String,

    /// Stop after K steps
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| whole_number(text, "a limit", 0..=usize::MAX))]
    limit: Option<usize>,

    /// Print only the solutions that each square of the first row contributes
    #[arg(long, conflicts_with = "limit")]
    summary: bool,

    /// Print one JSON object a step
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    machine: Machine,
}

impl Tell {
    pub fn run(self, watch: &Watch) -> Outcome {
        let (n, options) = (size(&self.size, MAX_COUNT_SIZE)?, self.machine.options(watch));
        if self.summary {
            return self.sum_up(n, &watch.show_busy(&format!("N = {n}"), || queenside::first_row_counts(n, &options))?);
        }
        let (mut trace, mut out, control) = (Trace::new(n)?, BufWriter::new(stdout().lock()), watch.control());
        for _ in 0..self.limit.unwrap_or(usize::MAX) {
            control.check()?;
            match trace.next() {
                None => break,
                Some(_) if self.json => writeln!(out, "{}", queenside_web::json::step(&trace))?,
                Some(_) => writeln!(out, "{}", as_text(&trace))?,
            }
        }
        out.flush()?;
        Ok(Status::Done)
    }

    fn sum_up(&self, n: usize, counts: &[u128]) -> Outcome {
        // The board of size 0 has its one solution, and no first row.
        let (total, texts) =
            (counts.iter().sum::<u128>().max((n == 0).into()), Vec::from_iter(counts.iter().map(u128::to_string)));
        if self.json {
            say!("{}", json!({"n": n, "solutions": total.to_string(), "by_first_column": texts}));
        } else {
            say!("Solutions with the first queen in each column, from the left: {}", texts.join(", "));
            say!("In all: {total}");
        }
        Ok(Status::Done)
    }
}

/// A step, indented by its row, with the three sets if it changed them.
fn as_text(trace: &Trace) -> String {
    let set = |line: Line| {
        format!("{line} {{{}}}", Vec::from_iter(trace.taken(line).map(|value| value.to_string())).join(", "))
    };
    match trace.event() {
        Event::Place(square) | Event::TakeBack(square) => {
            let sets = [Line::Column, Line::Falling, Line::Rising].map(set).join("  ");
            format!("{:indent$}{trace}  {sets}", "", indent = 2 * square.row as usize)
        }
        Event::Reject { square, .. } => format!("{:indent$}{trace}", "", indent = 2 * square.row as usize),
        _ => trace.to_string(),
    }
}
