//! Bracketed data over any number of lines: JSON, Python, NumPy, MiniZinc and Essence.

use super::block::Block;
use super::clues::is_squares;
use super::quoted;
use super::row::{self, Row, Token};
use super::squares::{Counting, Given, Squares, checked_size};
use super::text::{Parser, square_row};
use crate::error::malformed;
use crate::{Board, Result};

/// The most brackets that may be open at once.
const DEEPEST: usize = 16;

/// The next piece of bracketed data. Words and strings are ranges of the current line.
enum Piece {
    Open(u8),
    Close(u8),
    /// Ends a row of a MiniZinc matrix.
    Bar,
    Word(std::ops::Range<usize>),
    Text(std::ops::Range<usize>),
}

fn closer(opener: u8) -> u8 {
    if opener == b'(' { b')' } else { opener + 2 }
}

impl Parser<'_> {
    /// The next piece, reading on to further lines. `opened` is the line of the bracket still open.
    fn piece(&mut self, opened: usize) -> Result<Piece> {
        loop {
            let (bytes, start) = (self.line.as_bytes(), self.at);
            self.at += 1;
            match bytes.get(start) {
                None | Some(b'%' | b'$') => {
                    self.at = 0;
                    if !self.lines.next(&mut self.line)? {
                        malformed!(
                            self.lines.number,
                            "the text ends, but the bracket of line {opened} is still open; is the file cut short?"
                        );
                    }
                }
                Some(b' ' | b'\t' | b',' | b';' | b':') => {}
                Some(&opener @ (b'[' | b'(' | b'{')) => return Ok(Piece::Open(opener)),
                Some(&closer @ (b']' | b')' | b'}')) => return Ok(Piece::Close(closer)),
                Some(b'|') => return Ok(Piece::Bar),
                Some(&quote @ (b'"' | b'\'')) => {
                    let is_end = |&at: &usize| bytes[at] == quote && bytes[at - 1] != b'\\';
                    let Some(end) = (start + 1..bytes.len()).find(is_end) else {
                        malformed!(self.lines.number, "a quotation mark is not closed; is the file cut short?")
                    };
                    self.at = end + 1;
                    return Ok(Piece::Text(start + 1..end));
                }
                Some(_) => {
                    let is_end = |byte: &u8| {
                        matches!(
                            byte,
                            b' ' | b'\t' | b',' | b';' | b':' | b'|' | b'[' | b']' | b'(' | b')' | b'{' | b'}'
                        )
                    };
                    self.at += bytes[self.at..].iter().position(is_end).unwrap_or(bytes.len() - self.at);
                    return Ok(Piece::Word(start..self.at));
                }
            }
        }
    }

    fn check_depth(&self, depth: usize) -> Result<usize> {
        if depth >= DEEPEST {
            malformed!(self.lines.number, "brackets are nested more than {DEEPEST} deep");
        }
        Ok(self.lines.number)
    }

    /// Reads the value whose bracket is at the cursor. A flat list is returned, since the next
    /// line may go on with its grid; anything else is handed on.
    pub(super) fn bracketed(&mut self) -> Result<Option<Row>> {
        match self.piece(self.lines.number)? {
            Piece::Open(opener) => self.value(opener, 0),
            _ => Ok(None),
        }
    }

    fn value(&mut self, opener: u8, depth: usize) -> Result<Option<Row>> {
        let (line, after) = (self.check_depth(depth)?, self.line[self.at..].trim_start());
        if opener == b'{'
            && after.trim_start_matches(['"', '\'']).starts_with(|next: char| next.is_ascii_digit())
            && after.contains(':')
        {
            return self.dictionary().map(|()| None);
        }
        // C has braces around its lists.
        if opener == b'{' && !after.starts_with(|next: char| next.is_ascii_digit() || "{-".contains(next)) {
            return self.object(depth).map(|()| None);
        }
        let boards_before = self.sink.boards;
        let (mut tokens, mut block, mut names, mut is_flat) = (Vec::new(), Block::default(), Squares::default(), true);
        loop {
            let row = match self.piece(line)? {
                Piece::Close(found) if found == closer(opener) => break,
                Piece::Close(found) => malformed!(
                    self.lines.number,
                    "{} does not close the {} of line {line}",
                    found as char,
                    opener as char
                ),
                Piece::Open(opener) => self.value(opener, depth + 1)?,
                Piece::Bar => Some(Row { tokens: std::mem::take(&mut tokens), line: self.lines.number })
                    .filter(|row| !row.tokens.is_empty()),
                // Java prints its strings without quotation marks.
                Piece::Word(range) if is_squares(&self.line[range.clone()]) => {
                    Some(square_row(&self.line[range], self.lines.number)?)
                }
                Piece::Word(range) => {
                    tokens.extend(self.word(range)?);
                    continue;
                }
                Piece::Text(range) => {
                    let (text, line) = (&self.line[range], self.lines.number);
                    if let Some(token) = row::token(text.trim()).filter(|_| text.len() < 4 && !text.starts_with("00")) {
                        tokens.push(token);
                        continue;
                    } else if let Some(more) = Squares::from_names(text, line)? {
                        names.absorb(more);
                        None
                    } else if let Some(board) = super::fen::read(text, line)? {
                        self.sink.board(board, line)?;
                        None
                    } else {
                        Some(square_row(text, line)?)
                    }
                }
            };
            is_flat = false;
            match row {
                Some(row) if row.tokens.is_empty() && self.sink.boards > boards_before => {
                    malformed!(row.line, "a list of boards holds empty ones; was each saved without being copied?")
                }
                Some(row) if row.tokens.is_empty() => self.sink.board(Board::new(0)?, row.line)?,
                Some(row) if row.tokens.len() == 1 && row.tokens[0] <= row::NO_QUEEN => {
                    self.sink.list(row.tokens, row.line, 0)?
                }
                Some(row) => block.push(row, &mut self.sink)?,
                None => {}
            }
        }
        if is_flat {
            // MiniZinc leaves an entry open with an underscore.
            if tokens.iter().any(|token| (2..row::HUGE).contains(token)) {
                tokens.iter_mut().filter(|token| **token == row::UNDERSCORE).for_each(|token| *token = row::NO_QUEEN);
            }
            return Ok(Some(Row { tokens, line }));
        } else if !tokens.is_empty() {
            malformed!(line, "the list mixes single entries with lists or rows");
        }
        block.end(&mut self.sink)?;
        names.finish(&mut self.sink).map(|()| None)
    }

    /// An entry of a list, or `None` for the name of a constructor, as in `array([1, 3])`.
    fn word(&mut self, range: std::ops::Range<usize>) -> Result<Option<Token>> {
        let (word, argument) = (&self.line[range], self.line[self.at..].strip_prefix('('));
        // NumPy writes an entry as `np.int64(3)`.
        if let Some((inside, _)) = argument.and_then(|rest| rest.split_once(')'))
            && let Some(number) = row::number(inside)
        {
            self.at += inside.len() + 2;
            return Ok(Some(number));
        }
        match row::token(word).or_else(|| row::number(word.strip_suffix('.')?)) {
            None if argument.is_some() || word.starts_with("dtype=") => Ok(None),
            None => malformed!(self.lines.number, "{} is not a whole number or a square", quoted(word)),
            token => Ok(token),
        }
    }

    /// Reads `{row: column, ...}`.
    fn dictionary(&mut self) -> Result<()> {
        let (line, mut numbers) = (self.lines.number, Vec::new());
        self.entries(&mut |word, line| {
            match word.map(|word| row::number(word).ok_or(word)) {
                Some(Err(word)) => malformed!(line, "{} is not a whole number", quoted(word)),
                number => numbers.extend(number.and_then(Result::ok)),
            }
            Ok(())
        })?;
        let (pairs, []) = numbers.as_chunks::<2>() else { malformed!(line, "a row has no column") };
        let rows: Vec<Row> = pairs.iter().map(|pair| Row { tokens: pair.to_vec(), line }).collect();
        Squares::from_pairs(&rows).finish(&mut self.sink)
    }

    fn object(&mut self, depth: usize) -> Result<()> {
        let (line, boards_before, mut squares) = (self.lines.number, self.sink.boards, Squares::default());
        loop {
            let key = match self.piece(line)? {
                Piece::Close(b'}') => break,
                Piece::Word(range) | Piece::Text(range) => self.line[range].to_lowercase(),
                _ => malformed!(self.lines.number, "a name is missing in the object of line {line}"),
            };
            match (key.as_str(), self.piece(line)?) {
                ("n" | "size", Piece::Word(range) | Piece::Text(range)) => {
                    let size = row::number(&self.line[range]).unwrap_or(row::HUGE);
                    squares.size = Some(checked_size(size, self.lines.number)?);
                }
                ("blocks" | "blocked", Piece::Open(_)) => self.pairs(&mut squares, false, 0)?,
                ("queens" | "init" | "fixed", Piece::Open(_)) if self.holds_pairs(line)? => {
                    self.pairs(&mut squares, true, 0)?
                }
                (
                    "queens" | "init" | "fixed" | "q" | "columns" | "board" | "boards" | "solution" | "solutions",
                    Piece::Open(opener),
                ) => {
                    if let Some(row) = self.value(opener, depth + 1)?.filter(|row| !row.tokens.is_empty()) {
                        self.sink.list(row.tokens, row.line, 0)?;
                    }
                }
                (_, Piece::Open(_)) => {
                    self.sink.note(format!("{} is no part of a board, and was skipped", quoted(&key)));
                    self.entries(&mut |_, _| Ok(()))?;
                }
                (_, Piece::Word(_) | Piece::Text(_)) => {}
                _ => malformed!(self.lines.number, "{} has no value", quoted(&key)),
            }
        }
        if self.sink.boards == boards_before && squares.size.is_some() {
            squares.line = Some(line);
        } else if self.sink.boards > boards_before && !squares.given.is_empty() {
            malformed!(line, "beside \"blocks\", give the queens as [row, column] pairs");
        }
        squares.finish(&mut self.sink)
    }

    /// Whether the list that has just opened starts with another, or is empty.
    pub(super) fn holds_pairs(&mut self, opened: usize) -> Result<bool> {
        let piece = self.piece(opened)?;
        self.at = match &piece {
            Piece::Word(range) => range.start,
            Piece::Text(range) => range.start - 1,
            _ => self.at - 1,
        };
        Ok(!matches!(piece, Piece::Word(_) | Piece::Text(_)))
    }

    /// Reads (row, column) pairs to the end of the list that has just opened.
    pub(super) fn pairs(&mut self, squares: &mut Squares, is_queen: bool, base: u32) -> Result<()> {
        let mut pair = Vec::new();
        squares.line.get_or_insert(self.lines.number);
        self.entries(&mut |word, line| {
            match (word.map(|word| (word, row::number(word))), &pair[..]) {
                (Some((_, Some(number))), [] | [_]) => pair.push(number),
                (Some((word, None)), _) => malformed!(line, "{} is not a whole number", quoted(word)),
                (None, &[row, column]) => {
                    squares.add(Given { at: [row, column], counting: Counting::From(base), is_queen, line });
                    pair.clear();
                }
                (None, []) => {}
                _ => malformed!(line, "a square is a pair of numbers, [row, column]"),
            }
            Ok(())
        })
    }

    /// Goes to the end of the list that has just opened. `each` gets each word, and `None` at each bracket.
    fn entries(&mut self, each: &mut dyn FnMut(Option<&str>, usize) -> Result<()>) -> Result<()> {
        let (opened, mut depth) = (self.lines.number, 1);
        while depth > 0 {
            let piece = self.piece(opened)?;
            depth =
                depth + usize::from(matches!(piece, Piece::Open(_))) - usize::from(matches!(piece, Piece::Close(_)));
            let word = if let Piece::Word(range) | Piece::Text(range) = piece { Some(&self.line[range]) } else { None };
            each(word, self.check_depth(depth)?)?;
        }
        Ok(())
    }
}
