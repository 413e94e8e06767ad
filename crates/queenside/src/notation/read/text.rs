//! Sorts the lines of the input: rows, frames, statements, bracketed data, and titles to skip.

use super::block::Block;
use super::clues::{
    declared_size, find_bracket, is_comment, is_frame, is_stray_value, is_thousands, is_title, leading_numbers,
    without_numbering,
};
use super::lines::Lines;
use super::row::{self, Row};
use super::sink::Sink;
use super::squares::{Squares, checked_size};
use super::{fen, quoted};
use crate::error::malformed;
use crate::{Board, Result};

pub(super) struct Parser<'a> {
    pub lines: Lines<'a>,
    pub line: String,
    /// The cursor in `line`, for bracketed data.
    pub at: usize,
    pub sink: Sink<'a>,
    block: Block,
    /// Statements that add up to one board.
    statements: Squares,
    /// Whether a gap ends them: true of names and answers, but not of facts and parameters.
    ends_at_gap: bool,
    /// Whether `letting` has been seen, after which a line that is not understood is a fault.
    has_parameters: bool,
    was_indented: bool,
    /// The line of our own last title, and the boards before it.
    promise: Option<(usize, usize)>,
}

/// A row that has to be one.
pub(super) fn square_row(text: &str, line: usize) -> Result<Row> {
    match row::tokens(text) {
        Ok(tokens) => Ok(Row { tokens, line }),
        Err(word) => malformed!(line, "{} is not a whole number or a row of squares such as .Q.#", quoted(word)),
    }
}

impl<'a> Parser<'a> {
    pub fn new(lines: Lines<'a>, sink: Sink<'a>) -> Self {
        let (line, block, statements) = Default::default();
        Self {
            lines,
            line,
            at: 0,
            sink,
            block,
            statements,
            ends_at_gap: false,
            has_parameters: false,
            was_indented: false,
            promise: None,
        }
    }

    pub fn run(mut self) -> Result<Vec<String>> {
        while self.lines.next(&mut self.line)? {
            self.at = 0;
            while self.at < self.line.len().max(1) {
                self.read_on()?;
            }
        }
        self.block.end(&mut self.sink)?;
        self.end_statements()?;
        // No format has anything to show for the board of size 0.
        if self.sink.boards == 0 && self.sink.settings.size == Some(0) && self.lines.number > 0 {
            self.sink.board(Board::new(0)?, 1)?;
        } else if let Some((line, _)) = self.promise.filter(|&(_, boards)| boards == self.sink.boards) {
            malformed!(line, "no board follows this title; is the file cut short? The board of size 0 needs --size 0");
        }
        self.sink.finish()
    }

    /// Reads from the cursor, to the end of the line or of a bracket.
    fn read_on(&mut self) -> Result<()> {
        self.join_parameter()?;
        let (start, number) = (self.at, self.lines.number);
        let text = &self.line[start..];
        if let Some((name, bracket)) = find_bracket(text).filter(|_| !is_comment(text)) {
            let (name, is_parameter) = (name.to_lowercase(), text.trim_start().starts_with("letting"));
            if text.contains('=') && text.trim_end().ends_with(';') {
                self.sink.usual_base = Some(1);
            }
            self.at += bracket;
            self.read_bracket(&name, is_parameter)?;
            // After a bracket, only another board counts.
            let rest = self.line[self.at..].trim_start_matches([' ', '\t', ',', ';']);
            let goes_on = rest.starts_with(['[', '(', '{']) || (rest.contains('=') && rest.contains('['));
            self.at = if goes_on { self.line.len() - rest.len() } else { usize::MAX };
            return Ok(());
        }
        self.at = usize::MAX;
        let line = std::mem::take(&mut self.line);
        let result = self.read_plain(&line[start..], number);
        self.line = line;
        result
    }

    /// A parameter's value may start on the next line.
    fn join_parameter(&mut self) -> Result<()> {
        if self.line.trim_start().starts_with("letting") {
            self.has_parameters = true;
            let mut next = String::new();
            if (self.line.trim_end().ends_with('=') || self.line.trim_end().ends_with(" be"))
                && self.lines.next(&mut next)?
            {
                self.line.extend([" ", &next]);
            }
        }
        Ok(())
    }

    fn read_bracket(&mut self, name: &str, is_parameter: bool) -> Result<()> {
        let line = self.lines.number;
        if matches!(name, "blocks" | "blocked" | "init") {
            self.at += 1;
            self.ends_at_gap = false;
            let (mut statements, is_queen) = (std::mem::take(&mut self.statements), name == "init");
            self.pairs(&mut statements, is_queen, u32::from(!(is_queen && is_parameter)))?;
            self.statements = statements;
            return Ok(());
        } else if is_parameter && !matches!(name, "q" | "queens" | "solution" | "board") {
            malformed!(line, "the parameter {} is not one that we read: those are n, blocks and init", quoted(name));
        } else if !name.is_empty() && !name.starts_with("row") && !name.starts_with(char::is_numeric) {
            self.block.end(&mut self.sink)?;
        }
        if self.statements.given.is_empty() {
            self.statements.line = None;
        }
        match self.bracketed()? {
            Some(row) if row.tokens.is_empty() => Ok(()),
            Some(row) if row.tokens.len() == 1 && row.tokens[0] <= row::NO_QUEEN => {
                self.sink.list(row.tokens, row.line, 0)
            }
            Some(row) => self.block.push(row, &mut self.sink),
            None => Ok(()),
        }
    }

    fn read_plain(&mut self, text: &str, line: usize) -> Result<()> {
        let (is_indented, text) = (text.starts_with([' ', '\t']), text.trim_matches(' '));
        if text.is_empty() {
            return if self.block.is_double_spaced(self.was_indented) { Ok(()) } else { self.gap() };
        } else if is_frame(text) {
            return Ok(());
        } else if is_stray_value(text) {
            return self.gap();
        }
        self.was_indented = is_indented;
        let boxes = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
        let barred = boxes.map(|inside| format!("|{}|", inside.replace("] [", "|").replace("][", "|")));
        if self.read_data(barred.as_deref().unwrap_or(without_numbering(text)), line, 1)?
            || (is_comment(text) && !text.starts_with("#const"))
        {
            return Ok(());
        } else if let Some(size) = declared_size(text) {
            self.block.end(&mut self.sink)?;
            if self.statements.size.is_some() {
                self.end_statements()?;
            }
            self.statements.size = Some(checked_size(size, line)?);
            if text.starts_with("letting") {
                self.statements.line.get_or_insert(line);
            }
            return Ok(());
        }
        if let Some((label, data)) = text.rsplit_once([':', '=']).filter(|_| !is_thousands(text)) {
            let is_row = label.to_lowercase().starts_with("row") || label.trim().parse::<u32>().is_ok();
            if !is_row {
                self.gap()?;
            }
            if self.read_data(data.trim(), line, 4)? {
                return Ok(());
            }
        }
        if self.read_data(leading_numbers(text), line, 4)? { Ok(()) } else { self.skip_title(text, line) }
    }

    fn skip_title(&mut self, text: &str, line: usize) -> Result<()> {
        if self.has_parameters && !text.starts_with("language") {
            malformed!(line, "{} is not a whole parameter n, blocks or init; is the file cut short?", quoted(text));
        } else if self.block.is_inside_grid() || !is_title(text) {
            square_row(text, line)?;
        } else if text.ends_with(").") && text.starts_with(char::is_lowercase) && !text.contains(":-") {
            self.sink.note(format!(
                "the fact {} is no part of a board, and was skipped",
                quoted(text.split('(').next().unwrap_or(text))
            ));
        }
        self.gap()?;
        if text.starts_with("--- Solution ") || text.starts_with("--- Board ") {
            self.promise = Some((line, self.sink.boards));
        }
        Ok(())
    }

    /// Reads a line of a board, if it is one. A row needs at least `least` tokens.
    fn read_data(&mut self, text: &str, line: usize, least: usize) -> Result<bool> {
        if let Ok(tokens) = row::tokens(text) {
            let is_data = tokens.len() >= least;
            if is_data {
                self.end_statements()?;
                self.block.push(Row { tokens, line }, &mut self.sink)?;
            }
            return Ok(is_data);
        }
        if let Some(board) = fen::read(text, line)? {
            self.gap()?;
            return self.sink.board(board, line).map(|()| true);
        }
        let names = Squares::from_names(text, line)?.filter(|names| names.given.len() >= least || names.size.is_some());
        let is_fact = names.is_none() && text.ends_with('.');
        let Some(mut squares) = names.map_or_else(|| Squares::from_atoms(text, line), |names| Ok(Some(names)))? else {
            return Ok(false);
        };
        self.block.end(&mut self.sink)?;
        if is_fact || (squares.given.len() == 1 && squares.size.is_none()) {
            self.statements.absorb(squares);
            self.ends_at_gap = !is_fact;
        } else {
            self.end_statements()?;
            squares.size = squares.size.or(self.statements.size);
            squares.finish(&mut self.sink)?;
        }
        Ok(true)
    }

    fn gap(&mut self) -> Result<()> {
        self.block.end(&mut self.sink)?;
        if self.ends_at_gap { self.end_statements() } else { Ok(()) }
    }

    fn end_statements(&mut self) -> Result<()> {
        self.ends_at_gap = false;
        if self.statements.line.is_some() { self.statements.finish(&mut self.sink) } else { Ok(()) }
    }
}
