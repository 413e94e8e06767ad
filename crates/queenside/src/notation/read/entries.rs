//! The reading loop: at each line, the forms try first, and then the syntax that they share.

use std::io::Read;

use super::Reader;
use super::fault::{Fault, Setting, fault};
use super::found::Found;
use super::lex::span::Span;
use super::lex::text::Text;
use super::note::Note;
use super::row::{Cell, Row};
use super::settle::Guise;
use super::syntax::brackets::Brackets;
use super::syntax::{prose, rows, sizes};
use crate::board::Board;
use crate::error::{Error, Result};

/// With more control characters than this before any board, the input is not text.
const MOST_CONTROLS: usize = 16;

/// A board of the input, or what should have been one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Where it starts, counted from 1.
    pub line: usize,
    /// The board, or why it does not read.
    pub board: std::result::Result<Board, Fault>,
}

/// The boards of an input, read as they are asked for. See [`Reader::entries`].
pub struct Entries<'a> {
    text: Text<'a>,
    found: Found,
    brackets: Brackets,
    controls: usize,
    has_given_board: bool,
    has_ended: bool,
}

impl<'a> Entries<'a> {
    pub(super) fn new(settings: Reader, input: Box<dyn Read + 'a>) -> Self {
        let (brackets, controls, has_given_board, has_ended) = Default::default();
        Self { text: Text::new(input), found: Found::new(settings), brackets, controls, has_given_board, has_ended }
    }

    /// A note on each guess so far. They are complete once the entries have ended.
    pub fn notes(&self) -> &[Note] {
        &self.found.notes.0
    }

    fn read_on(&mut self) {
        let Self { text, found, brackets, .. } = self;
        if brackets.read_on(text, found) {
            return;
        }
        let Some(line) = text.peek(0) else { return self.finish() };
        if line.line.controls > 0 {
            return self.refuse_binary();
        } else if line.is_comment() {
            prose::read_comment(line.line, found);
            return text.skip(1);
        } else if line.is_empty() && !line.line.has_tabs {
            let recurs = found.table.rows.len() == 1 && text.peek(2).is_some_and(Span::is_empty);
            if !found.table.passes_empty_line(recurs) {
                found.gap();
            }
            return text.skip(1);
        } else if rows::read_alike(line, found) || (sizes::read(text, found) && text.rest().is_empty()) {
            return text.skip(1);
        }
        let is_read = found.offer(|form, found| form.lines.map_or(Ok(false), |read| read(text, found)))
            || brackets.read(text, found)
            || rows::read(text, found);
        if !is_read {
            prose::read(text, found);
        }
    }

    /// A stray byte spoils its board alone.
    fn refuse_binary(&mut self) {
        let line = self.text.rest().line;
        let fault = fault!(line.number, Unreadable, "this is binary data, not text; save the board as UTF-8");
        self.controls += line.controls;
        if self.controls > MOST_CONTROLS && !self.has_given_board && self.found.last_size <= 1 {
            self.text.failure = Some(fault.into());
        } else {
            self.found.row(Row { slip: Some(fault.into()), ..Row::new(vec![Cell::Unknown], line.number) });
            self.text.skip(1);
        }
    }

    fn finish(&mut self) {
        let Self { text, found, .. } = self;
        sizes::end_section(found);
        if let Some(line) = text.open_comment() {
            found.fault(fault!(line, CutShort, "the comment that starts here is not closed"));
        }
        // No format has anything to show for the board of size 0.
        if found.drafts == 0 && found.settings.size == Some(0) && text.lines_seen() > 0 {
            Board::new(0).into_iter().for_each(|board| found.board(board, 1, Guise::Written));
        } else if let Some(line) = found.stated.promise {
            let cause = "no board follows this title; is the file cut short, or the board of size 0?";
            let fault = fault!(line, CutShort, "{cause}");
            found.fault(if found.drafts == 0 { fault.settled_by(Setting::Size) } else { fault });
        }
        found.context.finish(found.stated.size, &mut found.notes);
        self.has_ended = true;
    }
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let ready = &mut self.found.context.base.answers.ready;
            if let Some(error) = self.text.failure.take() {
                // What was read since may lack its end.
                ready.clear();
                self.has_ended = true;
                return Some(Err(error));
            } else if let Some(entry) = ready.pop_front() {
                self.has_given_board |= entry.board.is_ok();
                return Some(Ok(entry));
            } else if self.has_ended {
                return None;
            }
            self.read_on();
        }
    }
}
