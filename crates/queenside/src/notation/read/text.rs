//! Sorts the lines of the input: rows, frames, statements, bracketed data, and titles to skip.

use super::block::Block;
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
        Self { lines, line, at: 0, sink, block, statements, ends_at_gap: false }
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
        }
        self.sink.finish()
    }

    /// Reads from the cursor, to the end of the line or of a bracket.
    fn read_on(&mut self) -> Result<()> {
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

    fn read_bracket(&mut self, name: &str, is_parameter: bool) -> Result<()> {
        let (bracket, line) = (self.at, self.lines.number);
        if matches!(name, "blocks" | "blocked" | "init") {
            self.at += 1;
            self.ends_at_gap = false;
            let (mut statements, is_queen) = (std::mem::take(&mut self.statements), name == "init");
            self.pairs(&mut statements, is_queen, u32::from(!(is_queen && is_parameter)))?;
            self.statements = statements;
            return Ok(());
        } else if is_parameter && !matches!(name, "q" | "queens" | "solution" | "board") {
            malformed!(line, "the parameter {} is not one that we read: those are n, blocks and init", quoted(name));
        } else if !self.line[..bracket].trim().is_empty()
            && !name.starts_with("row")
            && !name.starts_with(char::is_numeric)
        {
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
        let text = text.trim_matches(' ');
        if text.is_empty() {
            return self.gap();
        } else if is_frame(text) {
            return Ok(());
        }
        let boxes = text.strip_prefix('[').and_then(|inside| inside.strip_suffix(']'));
        let barred = boxes.map(|inside| format!("|{}|", inside.replace("] [", "|").replace("][", "|")));
        if self.read_data(barred.as_deref().unwrap_or(without_numbering(text)), line, 1)? {
            return Ok(());
        } else if is_comment(text) && !text.starts_with("#const") {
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
        if self.block.is_inside_grid() || !is_title(text) {
            square_row(text, line)?;
        }
        self.gap()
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

/// The place of a bracket that opens board data, and the word before it.
fn find_bracket(text: &str) -> Option<(&str, usize)> {
    let follows_label = |at: usize| text[..at].trim_end().chars().next_back().is_none_or(|last| ":=".contains(last));
    let round = memchr::memchr2(b'(', b'{', text.as_bytes()).filter(|&at| follows_label(at));
    let mut squares = memchr::memchr_iter(b'[', text.as_bytes()).take(4);
    let at =
        round.into_iter().chain(squares.by_ref()).filter(|&at| opens_data(&text[at..], follows_label(at))).min()?;
    let before = text[..at].split(['=', ':']).next().unwrap_or_default();
    Some((before.split_whitespace().rfind(|word| *word != "be").unwrap_or_default(), at))
}

fn opens_data(text: &str, is_expected: bool) -> bool {
    let inside = text.trim_start_matches(['[', '(', '{', ' ', '\t']);
    let first_word = inside.split([',', ' ', ']', ')', '}']).next().unwrap_or_default();
    let is_boxed_square = text.starts_with('[')
        && text.chars().nth(2) == Some(']')
        && text.ends_with(']')
        && text.matches('[').count() > 2
        && !text.contains(',');
    let is_list = inside.split([']', ')']).next().is_some_and(|list| list.trim().contains([',', ' ']));
    match inside.chars().next() {
        _ if is_boxed_square => false,
        None | Some('"' | '\'' | '|') => true,
        Some(']' | '}') => is_expected && !text.starts_with("[]="),
        _ if text.starts_with('{') && inside.contains(':') => true,
        _ => {
            (row::token(first_word.trim_end_matches('.')).is_some() || first_word.starts_with("np."))
                && (is_expected || is_list)
        }
    }
}

fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with(['%', '$']) || text.starts_with("//") || (text.starts_with('#') && is_title(text))
}

/// A line of a frame, or of the letters of the files.
fn is_frame(text: &str) -> bool {
    let is_corner = |character: char| "+=:~".contains(character) || ('\u{2500}'..='\u{259f}').contains(&character);
    if text.starts_with(|first: char| first.is_ascii_digit()) {
        return false;
    }
    let is_box = text.chars().all(|character| is_corner(character) || " -_|".contains(character));
    let letters = || text.bytes().filter(|byte| !b" \t,;|\"".contains(byte)).map(|byte| byte.to_ascii_lowercase());
    (is_box && (text.contains(is_corner) || text.contains("|--")))
        || (letters().next().is_some()
            && letters().count() <= 26
            && letters().zip(b'a'..).all(|(found, file)| found == file))
}

/// Whether a line has words, and is not a list with a slip in it.
fn is_title(text: &str) -> bool {
    let words = || text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    let numbers = words().filter(|word| row::number(word).is_some()).count();
    let letters = text.chars().filter(|letter| letter.is_alphabetic() && !"QqXx".contains(*letter)).count();
    let is_list = numbers >= 3 && numbers + 1 >= words().count() && !is_thousands(text);
    let is_date_or_time = words().count() <= 2 && text.starts_with(char::is_numeric) && text.contains([':', '/', '-']);
    let has_row = words().any(|word| word.chars().filter(|square| ".·_".contains(*square)).count() > letters.max(3));
    (letters >= 2 && !is_list && !has_row)
        || is_date_or_time
        || text.starts_with("```")
        || (letters == 1 && numbers == 0 && !text.contains('.'))
}

/// Drops a leading `1.` or `1)`.
fn without_numbering(text: &str) -> &str {
    let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
    let data = rest.strip_prefix(". ").or(rest.strip_prefix(") "));
    data.filter(|data| rest.len() < text.len() && !data.contains(". ")).unwrap_or(text)
}

/// Whether a line ends in a number such as 39,029,188,884.
fn is_thousands(text: &str) -> bool {
    let groups = || text.rsplit([' ', ':', '=']).next().unwrap_or_default().split(',').skip(1);
    groups().count() > 0 && groups().all(|group| group.len() == 3)
}

/// The size in `n = 8`, `letting n be 8`, `#const n=8.` or `Size: 8`.
fn declared_size(text: &str) -> Option<row::Token> {
    let is_filler = |word: &&str| matches!(*word, "" | "letting" | "#const" | "int" | "be");
    let text = text.split(['%', '$']).next()?.trim_end().trim_end_matches(['.', ';']);
    let words: Vec<&str> = text.split([' ', '\t', '=', ':']).filter(|word| !is_filler(word)).take(3).collect();
    let [name, size] = words[..] else { return None };
    (name.eq_ignore_ascii_case("n") || name.eq_ignore_ascii_case("size")).then(|| row::number(size))?
}
