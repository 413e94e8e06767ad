//! Parses bracketed data over any number of lines. It only looks ahead, so that after a bracket that is never
//! closed the next lines can still be read.

use super::cells::is_bit_string;
use super::key::Key;
use super::value::{Group, Item, Pair, Value};
use super::wrapping::{is_annotation, simplified};
use crate::notation::read::fault::{Fault, fault};
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::row::{Cell, Row};

/// The most brackets that may be open at once.
const DEEPEST: usize = 16;

/// Past this many lines, a value gives up its way back, to save the memory.
const FURTHEST: usize = 1 << 16;

pub(crate) struct Parser<'t, 'a> {
    text: &'t mut Text<'a>,
    /// The cursor: lines ahead of the text's own, and tokens into that line.
    pub ahead: usize,
    pub at: usize,
    /// Where to stop, if not at the end of the text.
    end: Option<usize>,
    must_return: bool,
    /// Once the way back is given up, each line is freed for the next.
    has_moved: bool,
}

pub(super) fn unclosed(opened: usize) -> Fault {
    fault!(opened, CutShort, "a bracket is not closed; is the file cut short?")
}

pub(super) fn mismatched(found: Bracket, line: usize, bracket: Bracket, opened: usize) -> Fault {
    fault!(line, Unreadable, "{} does not close the {} of line {opened}", found.signs()[1], bracket.signs()[0])
}

impl<'t, 'a> Parser<'t, 'a> {
    pub fn new(text: &'t mut Text<'a>, at: usize) -> Self {
        Self { text, ahead: 0, at, end: None, must_return: false, has_moved: false }
    }

    pub fn on_one_line(self) -> Self {
        Self { end: Some(self.text.rest().len()), ..self }
    }

    /// Never moves the text: a value that is too long for that fails.
    pub fn looking_only(self) -> Self {
        Self { must_return: true, ..self }
    }

    /// Moves the text up to the cursor.
    pub fn take(&mut self) {
        self.text.skip(std::mem::take(&mut self.ahead));
        self.text.at += std::mem::take(&mut self.at);
    }

    /// What is left of the cursor's line, or else the next line that has tokens.
    pub fn rest(&mut self) -> Option<Span<'_>> {
        while self.end.is_none() && self.at >= self.text.peek(self.ahead)?.len() {
            self.text.peek(self.ahead + 1)?;
            (self.ahead, self.at) = (self.ahead + 1, 0);
            if self.ahead > FURTHEST && self.must_return {
                return None;
            } else if self.ahead > FURTHEST || self.has_moved {
                self.take();
                self.has_moved = true;
            }
        }
        let line = self.text.peek(self.ahead)?;
        Some(line.part(self.at..self.end.unwrap_or(line.len()))).filter(|rest| !rest.is_empty())
    }

    /// The value at the cursor, with its key if it has one.
    pub fn item(&mut self, depth: usize) -> Result<Option<Item>, Fault> {
        let Some(rest) = self.rest() else { return Ok(None) };
        let (line, key) = (rest.number(), Key::read(rest).filter(|_| depth > 0));
        self.at += key.as_ref().map_or(0, |key| key.1);
        let value = match &key {
            Some((key, _)) => self.named_value(|| Label::of(&key.name), depth),
            None => self.value(depth),
        };
        Ok(value?.map(|value| Item { key: key.map(|key| key.0), value, line }))
    }

    /// As `value`, but where the label names squares, a list of pairs is kept small.
    pub fn named_value(&mut self, label: impl Fn() -> Label, depth: usize) -> Result<Option<Value>, Fault> {
        let Some(rest) = self.rest() else { return Ok(None) };
        let (line, is_list) = (rest.number(), rest.tokens[0] == Token::Open(Bracket::Square) && depth + 1 < DEEPEST);
        if !is_list || !matches!(label().role, Role::Blocked | Role::Given | Role::Queens) {
            return self.value(depth);
        }
        self.at += 1;
        let pairs = self.pairs();
        if !pairs.is_empty() && self.rest().is_some_and(|rest| rest.tokens[0] == Token::Close(Bracket::Square)) {
            self.at += 1;
            return Ok(Some(Value::Pairs(pairs)));
        }
        let items = pairs.into_iter().map(Item::of_pair).collect();
        self.rest_of_group(Group { name: String::new(), bracket: Bracket::Square, line, items }, false, depth).map(Some)
    }

    /// Takes the plain pairs at the cursor, with their commas.
    fn pairs(&mut self) -> Vec<Pair> {
        use Token::{Close, Comma, Link, Number, Open};
        let mut pairs = Vec::new();
        while let Some(rest) = self.rest() {
            let (line, len, mut tokens) = (rest.number(), rest.len(), rest.tokens);
            loop {
                tokens = match *tokens {
                    [Comma, ref after @ ..] if !pairs.is_empty() => after,
                    [Open(open), Number(first), Comma, Number(second), Close(close), ref after @ ..]
                        if open == close && after.first() != Some(&Link) =>
                    {
                        pairs.push(([first, second], line));
                        after
                    }
                    _ => break,
                };
            }
            let left = tokens.len();
            self.at += len - left;
            if left > 0 {
                break;
            }
        }
        pairs
    }

    /// The value at the cursor, unless there is punctuation.
    pub fn value(&mut self, depth: usize) -> Result<Option<Value>, Fault> {
        let Some(rest) = self.rest() else { return Ok(None) };
        let (token, line) = (rest.tokens[0], rest.number());
        let (value, len) = match (token, rest.get(1)) {
            (Token::Open(bracket), _) => return self.group(String::new(), Some(bracket), line, depth).map(Some),
            (_, Some(Token::Open(bracket))) if token.is_name() && rest.gap(1).is_empty() => {
                let name = rest.word(0).into();
                self.at += 1;
                return self.group(name, Some(bracket), line, depth).map(Some);
            }
            (Token::Quote, _) => return self.string(depth).map(Some),
            (Token::Word | Token::Squares | Token::Fraction, _) => (Some(Value::Word(rest.word(0).into())), 1),
            _ => Cell::of(token).map_or((None, 0), |cell| (Some(Value::Cell(cell)), 1)),
        };
        self.at += len;
        Ok(value)
    }

    /// A string is what it holds: a cell, a word, or data in brackets.
    fn string(&mut self, depth: usize) -> Result<Value, Fault> {
        let (start, outer_end) = (self.at, self.end);
        let Some(rest) = self.rest() else { return Ok(Value::Cell(Cell::Blank)) };
        let Some(len) = rest.from(1).find(|token| token == Token::Quote) else {
            return Err(fault!(rest.number(), CutShort, "a quotation mark is not closed; is the file cut short?"));
        };
        let (inside, line) = (rest.part(1..len + 1), rest.number());
        let word = inside.text();
        // Several digits may be a board or a row by themselves.
        let is_cell =
            |token: &Token| inside.len() == 1 && !(token.is_whole() && (word.len() > 3 || is_bit_string(word)));
        let cell = if inside.is_empty() { Some(Cell::Blank) } else { inside.get(0).filter(is_cell).and_then(Cell::of) };
        let mut value = cell.map_or_else(|| Value::Word(word.into()), Value::Cell);
        if inside.line.has_brackets && inside.find(|token| matches!(token, Token::Open(_))).is_some() {
            self.end = Some(start + len + 1);
            value = self.group(String::new(), None, line, depth).unwrap_or(value);
        }
        (self.at, self.end) = (start + len + 2, outer_end);
        Ok(value)
    }

    /// Reads from an opening bracket, or from a quotation mark if there is no `bracket`, to its end.
    fn group(&mut self, name: String, bracket: Option<Bracket>, line: usize, depth: usize) -> Result<Value, Fault> {
        if depth >= DEEPEST {
            return Err(fault!(line, PastLimit, "brackets are nested more than {DEEPEST} deep"));
        }
        self.at += 1;
        let group = Group { name, bracket: bracket.unwrap_or(Bracket::Round), line, items: Vec::new() };
        self.rest_of_group(group, bracket.is_none(), depth)
    }

    fn rest_of_group(&mut self, mut group: Group, is_string: bool, depth: usize) -> Result<Value, Fault> {
        let (bracket, line, items) = ((!is_string).then_some(group.bracket), group.line, &mut group.items);
        let is_matrix = items.is_empty() && self.rest().is_some_and(|rest| rest.tokens[0] == Token::Bar);
        let (mut cells, mut cells_line) = (Vec::new(), line);
        loop {
            let Some(rest) = self.rest() else {
                if bracket.is_none() {
                    break;
                }
                return Err(unclosed(line));
            };
            let (token, here) = (rest.tokens[0], rest.number());
            match (token, rest.get(1)) {
                (Token::Close(found), _) if Some(found) == bracket => break self.at += 1,
                (Token::Close(found), _) => return Err(mismatched(found, here, bracket.unwrap_or(found), line)),
                (Token::Open(_), _) if !cells.is_empty() && rest.first == 0 && bracket == Some(Bracket::Square) => {
                    return Err(unclosed(line));
                }
                // The index of a row or column of a MiniZinc matrix.
                (Token::Number(_), Some(Token::Link)) if is_matrix => self.at += 1,
                (Token::Bar, _) if is_matrix => {
                    let row = Row { is_bracketed: true, ..Row::new(std::mem::take(&mut cells), cells_line) };
                    items.extend((row.len() > 0).then_some(Item {
                        key: None,
                        value: Value::Row(row),
                        line: cells_line,
                    }));
                }
                (Token::Comma | Token::Semicolon | Token::Bar | Token::Link | Token::Angle, _) => {}
                (Token::Number(_), Some(Token::Comma | Token::Number(_))) if items.is_empty() => {
                    let len = read_numbers(rest.tokens, &mut cells);
                    (self.at, cells_line) = (self.at + len - 1, here);
                }
                _ => {
                    match self.item(depth + 1)?.filter(|item| !is_annotation(item)) {
                        Some(Item { key: None, value: Value::Cell(cell), .. }) if items.is_empty() || is_matrix => {
                            cells.push(cell);
                            cells_line = here;
                        }
                        Some(item) => {
                            items.extend(cells.drain(..).map(|cell| Item {
                                key: None,
                                value: Value::Cell(cell),
                                line,
                            }));
                            items.push(item);
                        }
                        None => {}
                    }
                    continue;
                }
            }
            self.at += 1;
        }
        if !items.is_empty() {
            items.extend(cells.drain(..).map(|cell| Item { key: None, value: Value::Cell(cell), line }));
        }
        Ok(simplified(group, cells, is_string))
    }
}

/// Takes the numbers that are surely entries and not keys, with their commas, and returns how many tokens that is.
fn read_numbers(tokens: &[Token], cells: &mut Vec<Cell>) -> usize {
    let is_entry = |two: &[Token]| {
        matches!(two, [Token::Comma, _] | [Token::Number(_), Token::Comma | Token::Number(_) | Token::Close(_)])
    };
    let len = tokens.windows(2).take_while(|two| is_entry(two)).count();
    cells.reserve(len / 2 + 1);
    cells.extend(tokens[..len].iter().filter_map(|&token| Cell::of(token)));
    len
}
