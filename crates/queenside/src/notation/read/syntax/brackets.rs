//! Finds the bracketed data of a line, and tells it from the brackets of prose.

use super::key::Key;
use super::parser::{Parser, mismatched, unclosed};
use super::value::{Place, Value};
use super::{cells, clues, sizes, traces, walk};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::row::Cell;

/// The tokens before a bracket that count for its label.
const LONGEST_LABEL: usize = 12;

#[derive(Default)]
pub(crate) struct Brackets {
    /// A list of boards that is under way. It is read a board at a time, since it may hold millions.
    open: Option<(Bracket, Place)>,
}

impl Brackets {
    /// Reads all the data in brackets from here to the end of its line, and says whether there was any.
    pub fn read(&mut self, text: &mut Text, found: &mut Found) -> bool {
        text.rest().line.has_brackets && !is_caption(text) && self.read_line(text, found, false)
    }

    /// Reads the next board of the list that is under way, if one is.
    pub fn read_on(&mut self, text: &mut Text, found: &mut Found) -> bool {
        let Some((bracket, place)) = self.open else { return false };
        let mut parser = Parser::new(text, 0);
        let next = parser.rest().map(|rest| (rest.tokens[0], rest.number(), rest.first == 0, rest.get(1)));
        parser.take();
        let fault = match next {
            Some((Token::Close(closer), ..)) if closer == bracket => None,
            Some((Token::Close(closer), line, ..)) => Some(mismatched(closer, line, bracket, place.line)),
            None => Some(unclosed(place.line)),
            // A line of another kind: the list was cut short before it.
            Some((Token::Word | Token::Number(_), _, true, second)) if !matches!(second, Some(Token::Open(_))) => {
                self.open = None;
                walk::end_list(found);
                found.fault(unclosed(place.line));
                return true;
            }
            Some(_) => match parser.item(1) {
                Ok(item) => {
                    parser.at += usize::from(item.is_none());
                    parser.take();
                    item.into_iter().for_each(|item| _ = walk::element(item, found));
                    return true;
                }
                Err(fault) => Some(fault),
            },
        };
        self.open = None;
        walk::end_list(found);
        match fault {
            Some(fault) => {
                found.fault(fault);
                text.skip(1);
            }
            None => {
                text.at += 1;
                self.read_line(text, found, true);
            }
        }
        true
    }

    fn read_line(&mut self, text: &mut Text, found: &mut Found, mut has_read: bool) -> bool {
        let mut from = 0;
        while let Some(open) = text.rest().from(from).find(|token| matches!(token, Token::Open(_))).map(|at| from + at)
        {
            let rest = text.rest();
            let is_call = open > from && rest.tokens[open - 1].is_name() && rest.gap(open).is_empty();
            let start = open - usize::from(is_call && rest.tokens[open] == Token::Open(Bracket::Round));
            let (before, line) = (rest.part(start.saturating_sub(LONGEST_LABEL)..start), rest.number());
            let is_expected =
                before.tokens.last().is_none_or(|&last| last == Token::Link || (has_read && last.is_separator()))
                    || before.is(before.len() - 1, &["be"]);
            let is_data = opens_data(rest.from(open), is_expected);
            let label = Label::of(before.text());
            let place = Place { label: label.or(found.stated.title), line, is_field: false };
            clues::read_settings(before, found);
            if found.stated.is_essence || (rest.line.has_links && rest.tokens.last() == Some(&Token::Semicolon)) {
                found.stated.usual_base = Some(1);
            }
            if let Some(bracket) = list_of_boards(text, start, place).filter(|_| is_data) {
                clues::read_remains(text.rest().part(0..start), found);
                walk::begin_list(found);
                (text.at, self.open) = (text.at + start + 1, Some((bracket, place)));
                return true;
            }
            let parser = Parser::new(text, start);
            let mut parser = if is_data { parser } else { parser.on_one_line() };
            let (value, ahead, end) = (parser.value(0), parser.ahead, parser.at);
            let is_same_line = ahead == 0 && text.rest().number() == line;
            match value {
                Ok(Some(value))
                    if !is_same_line || stands_as_data(&value, place, is_expected, text.rest().from(end)) =>
                {
                    if walk::read(value, place, label, found) || !is_same_line {
                        if text.rest().number() == line {
                            clues::read_remains(text.rest().part(0..start), found);
                        }
                        text.skip(ahead);
                        text.at += end;
                        text.at += text.rest().tokens.iter().take_while(|token| token.is_separator()).count();
                        sizes::read(text, found);
                        (from, has_read) = (0, true);
                        continue;
                    }
                    from = end;
                }
                Ok(_) => from = end,
                Err(fault) if is_data || is_cut_list(text.rest().from(open + 1)) => {
                    found.fault(fault);
                    text.skip(1);
                    return true;
                }
                Err(_) => from = open + 1,
            }
        }
        if has_read {
            let rest = text.rest();
            if traces::holds_run(rest) || matches!(rest.tokens, [Token::Number(_), Token::Comma | Token::Close(_), ..])
            {
                found.skipped(rest.number());
            }
            text.skip(1);
        }
        has_read
    }
}

/// Whether a bracket starts as data does, so that it may run over lines and must be closed.
fn opens_data(span: Span, is_expected: bool) -> bool {
    let inside = span.from(span.tokens.iter().take(32).take_while(|token| matches!(token, Token::Open(_))).count());
    let is_data = match inside.tokens {
        [] | [Token::Quote | Token::Bar | Token::Open(_) | Token::Squares, ..] => true,
        [Token::Number(_), Token::Word, ..] => false,
        [first, second, ..] if first.is_name() && matches!(second, Token::Open(_) | Token::Comma) => is_expected,
        [first, ..] => Cell::of(*first).is_some() || Key::read(inside).is_some(),
    };
    is_data && (is_expected || span.tokens[0] != Token::Open(Bracket::Round))
}

/// Whether a bracket in the middle of a line has only the start of a list after it.
fn is_cut_list(inside: Span) -> bool {
    inside.len() >= 3 && inside.tokens.iter().all(|&token| token.is_whole() || token == Token::Comma)
}

/// Whether the line is such as `[1]`, and numbers the board below it.
fn is_caption(text: &mut Text) -> bool {
    matches!(text.rest().tokens, [Token::Open(_), Token::Number(_), Token::Close(_)]) && cells::has_data_at(text, 1)
}

/// The bracket at `start`, if its first item is a board or a row, and not a square.
fn list_of_boards(text: &mut Text, start: usize, place: Place) -> Option<Bracket> {
    let Token::Open(bracket @ (Bracket::Square | Bracket::Curly)) = text.rest().tokens[start] else { return None };
    if !matches!(text.rest().get(start + 1), None | Some(Token::Open(_))) {
        return None;
    }
    let mut parser = Parser::new(text, start + 1).looking_only();
    let is_board = match parser.item(1).ok()?.filter(|item| item.key.is_none())?.value {
        Value::Row(row) => row.len() > 2,
        Value::Group(group) => group.items.len() > 5 || group.items.iter().any(|item| item.value.has_cells()),
        _ => false,
    };
    (is_board && !matches!(place.label.role, Role::Blocked | Role::Diagonals)).then_some(bracket)
}

/// A short value is data only where data is expected: `(3, 4)` in a sentence is not.
fn stands_as_data(value: &Value, place: Place, is_expected: bool, after: Span) -> bool {
    let ends_data =
        after.get(0).is_none_or(|next| next.is_separator() || matches!(next, Token::Open(_) | Token::Square(_)));
    match value {
        Value::Row(row) => match row.len() {
            0 => is_expected,
            1 => {
                is_expected
                    && ends_data
                    && !matches!(after.get(0), Some(Token::Open(_)))
                    && place.label.role != Role::Other
            }
            2 => is_expected && (ends_data || place.label.names_board()),
            3 => is_expected || place.label.names_board(),
            _ => true,
        },
        Value::Group(group) => {
            is_expected || group.bracket != Bracket::Round || group.items.len() >= 4 || value.has_cells()
        }
        _ => false,
    }
}
