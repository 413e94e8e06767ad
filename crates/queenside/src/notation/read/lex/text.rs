//! A window on the tokenised lines. A form looks ahead as far as it needs, and moves on only past what it takes.

use std::collections::VecDeque;
use std::io::Read;

use super::source::Source;
use super::span::{Line, Span};
use super::tokeniser::Tokeniser;
use crate::error::Error;

/// The lines whose memory is kept for the next.
const SPARE: usize = 16;

pub(crate) struct Text<'a> {
    source: Source<'a>,
    tokeniser: Tokeniser,
    lines: VecDeque<Box<Line>>,
    spare: VecDeque<Box<Line>>,
    has_ended: bool,
    /// The tokens of the first line that are read.
    pub at: usize,
    /// Why the text ended early, if it did.
    pub failure: Option<Error>,
}

impl<'a> Text<'a> {
    pub fn new(input: Box<dyn Read + 'a>) -> Self {
        let (tokeniser, lines, spare) = Default::default();
        Self { source: Source::new(input), tokeniser, lines, spare, has_ended: false, at: 0, failure: None }
    }

    /// A line ahead, if the text has it. Line 0 is what is left of the current one.
    #[inline]
    pub fn peek(&mut self, ahead: usize) -> Option<Span<'_>> {
        if self.lines.len() <= ahead {
            self.load(ahead);
        }
        Some(self.lines.get(ahead)?.span().from(if ahead == 0 { self.at } else { 0 }))
    }

    fn load(&mut self, ahead: usize) {
        while self.lines.len() <= ahead && !self.has_ended {
            let mut line = self.spare.pop_back().unwrap_or_default();
            if self.source.next(&mut line.text).map_err(|error| self.failure = Some(error)) == Ok(true) {
                line.number = self.source.number;
                self.tokeniser.cut(&mut line);
                self.lines.push_back(line);
            } else {
                self.has_ended = true;
            }
        }
    }

    /// What is left of the current line, which must have been peeked at. A form starts with one.
    #[inline]
    pub fn rest(&self) -> Span<'_> {
        self.lines[0].span().from(self.at)
    }

    /// Moves to the start of a later line.
    pub fn skip(&mut self, lines: usize) {
        for _ in 0..lines {
            let line = self.lines.pop_front().filter(|_| self.spare.len() < SPARE);
            self.spare.extend(line.filter(|line| line.text.capacity() < 1 << 20));
            self.at = 0;
        }
    }

    /// The number of lines that were looked at.
    pub fn lines_seen(&self) -> usize {
        self.source.number
    }

    /// The line of a block comment that has not ended.
    pub fn open_comment(&self) -> Option<usize> {
        self.tokeniser.open_comment.map(|(_, line)| line)
    }
}

/// The tokens of a piece of text by itself, such as a comment.
pub(crate) fn tokenised(text: &str, number: usize) -> Line {
    let mut line = Line { number, text: text.into(), ..Line::default() };
    Tokeniser::default().cut(&mut line);
    line
}
