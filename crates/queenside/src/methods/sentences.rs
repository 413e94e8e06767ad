//! Each step in plain words, with squares as (row,column) from 0.

use std::fmt;

use super::min_conflicts::patience;
use super::position::Position;
use super::step::{Counters, Method, Step};
use super::walkthrough::Walkthrough;
use crate::board::Square;
use crate::board::lines::Line;

impl fmt::Display for Walkthrough {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (position, method) = (&self.position, self.method());
        let Counters { tried, placed, solutions, .. } = self.counters();
        let pairs = || format!("Attacking pairs: {}.", position.attacking_pairs());
        match self.step() {
            Step::Start => write!(out, "{} {}", opening(position), rule(method)),
            Step::Reject { square, by, line: Line::Column } => {
                write!(out, "Try ({square}): no, the queen on ({by}) has column {}.", by.column)
            }
            Step::Reject { square, by, line } => {
                write!(out, "Try ({square}): no, the queen on ({by}) has {line} = {}.", line.through(by))
            }
            Step::Blocked(square) => write!(out, "Try ({square}): no, it is blocked."),
            Step::Place(square) if method == Method::Backtracking => {
                write!(out, "Try ({square}): it is safe, so place a queen.")
            }
            Step::Place(square) => out.write_str(&closing(position, square, method)),
            Step::Prune { square, emptied } => {
                write!(out, "That leaves row {emptied} no open square, so take back ({square}) at once.")
            }
            Step::TakeBack { square, exhausted: None } => write!(out, "Take back ({square}), to look for more."),
            Step::TakeBack { square, exhausted: Some(row) } => {
                write!(out, "Row {row} has no square left, so take back ({square}).")
            }
            Step::Deal => write!(out, "Put a queen on a random square of each empty row. {}", pairs()),
            Step::Move { from, to } => write!(out, "{}. {}", repair(position, from, to), pairs()),
            Step::Restart => write!(
                out,
                "Stuck: {} moves have brought no better board, so restart from random squares. {}",
                patience(position),
                pairs()
            ),
            Step::Solution => {
                let columns = Vec::from_iter(position.queens().map(|queen| queen.column.to_string()));
                write!(out, "Solution {solutions}: [{}]", columns.join(", "))
            }
            Step::End if method == Method::Backtracking => {
                write!(out, "The search is over. Squares tried: {tried}. Solutions: {solutions}.")
            }
            Step::End => {
                position.dead_row().map_or(Ok(()), |row| write!(out, "Row {row} has no open square. "))?;
                write!(out, "The search is over. Queens placed: {placed}. Solutions: {solutions}.")
            }
            Step::GiveUp => {
                write!(out, "Give up: there is no solution. Min-conflicts cannot tell that, but an exact search has.")
            }
        }
    }
}

/// `1 square`, or `2 squares`.
pub(super) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn opening(position: &Position) -> &'static str {
    if position.puzzle.is_empty() { "The board is empty." } else { "This is the puzzle." }
}

fn rule(method: Method) -> &'static str {
    match method {
        Method::Backtracking => "Each row, from the top, tries its squares from the left.",
        Method::ForwardChecking => "Each row, from the top, tries its open squares from the left.",
        Method::Mrv => "The row with the fewest open squares comes next, and tries them from the left.",
        Method::MinConflicts => "Each row gets a random queen, and attacked queens then move along their rows.",
    }
}

/// What a new queen closes, and for MRV why its row was chosen.
fn closing(after: &Position, queen: Square, method: Method) -> String {
    let mut before = after.clone();
    before.lift(queen);
    let open = |position: &Position| after.empty_rows().map(|row| position.open(row).count() as u64).sum::<u64>();
    let choices = Vec::from_iter(before.open(queen.row));
    let reason = match method == Method::Mrv && choices[0] == queen {
        true => format!("Row {} has the fewest open squares: {}. ", queen.row, choices.len()),
        false => String::new(),
    };
    match after.empty_rows().next() {
        Some(_) => format!("{reason}Place ({queen}), which closes {}.", counted(open(&before) - open(after), "square")),
        None => format!("Place ({queen}), which fills the last row."),
    }
}

fn repair(position: &Position, from: Square, to: Square) -> String {
    let attacks = counted(position.attacks(from).into(), "attack");
    match position.attacks(to) {
        _ if from == to => format!("The queen on ({from}) has {attacks}, and stays, as no square of its row has fewer"),
        0 => format!("The queen on ({from}) has {attacks}, and moves to ({to}), which has none"),
        least => format!("The queen on ({from}) has {attacks}, and moves to ({to}), which has {least}"),
    }
}
