//! Counts answers: one that is restated is one board, and a stated total is held against them.

use std::collections::VecDeque;

use super::Guise;
use crate::notation::read::entries::Entry;
use crate::notation::read::note::{Guess, Notes};

#[derive(Default)]
pub(crate) struct Answers {
    pub ready: VecDeque<Entry>,
    /// The latest entry, which the next may restate.
    held: Option<(Entry, Guise)>,
    boards: u64,
    /// The lines and figures of the totals that the boards have not reached.
    ahead: VecDeque<(usize, u128)>,
    /// The same of those that nothing has borne out so far, with the boards before each.
    unproven: Vec<(usize, u128, u64)>,
    boards_at_last_total: u64,
}

impl Answers {
    pub fn push(&mut self, entry: Entry, guise: Guise, is_next_answer: bool, notes: &mut Notes) {
        if let Some((mut held, held_guise)) = self.held.take() {
            let is_restated = match (held_guise, guise) {
                (Guise::Identified(first), Guise::Identified(second)) => first == second,
                (Guise::Identified(_), _) => true,
                (first, second) => first != second && !is_next_answer,
            };
            if let (Ok(first), Ok(second), true) = (&held.board, &entry.board, is_restated)
                && (first.size(), first.queens()) == (second.size(), second.queens())
            {
                notes.add(Guess::Restated, entry.line);
                // A drawing may show blocked squares too.
                if guise == Guise::Drawn {
                    held.board = entry.board;
                }
                return self.ready.push_back(held);
            }
            self.ready.push_back(held);
        }
        self.reach(entry.line);
        self.boards += 1;
        self.held = Some((entry, guise));
    }

    pub fn state_total(&mut self, total: u128, line: usize) {
        self.ahead.push_back((line, total));
    }

    pub fn finish(&mut self, notes: &mut Notes) {
        self.ready.extend(self.held.take().map(|held| held.0));
        self.reach(usize::MAX);
        self.prove_last();
        for &(line, stated, _) in self.unproven.iter().filter(|total| total.1 != self.boards.into() && self.boards > 0)
        {
            notes.add(Guess::Total { stated, boards: self.boards }, line);
        }
    }

    /// Passes the totals before a line. One may count all boards so far, or its own stretch before or after it.
    fn reach(&mut self, line: usize) {
        while let Some(&(at, total)) = self.ahead.front().filter(|total| total.0 < line) {
            self.ahead.pop_front();
            self.prove_last();
            if !self.bears_out(total) {
                self.unproven.push((at, total, self.boards));
            }
            self.boards_at_last_total = self.boards;
        }
    }

    fn prove_last(&mut self) {
        if self.unproven.last().is_some_and(|last| last.2 == self.boards_at_last_total && self.bears_out(last.1)) {
            self.unproven.pop();
        }
    }

    fn bears_out(&self, total: u128) -> bool {
        total == self.boards.into() || total == (self.boards - self.boards_at_last_total).into()
    }
}
