//! An opening bracket in its line, and whether it is one of data or of prose.

use super::clues;
use super::key::Key;
use super::parser::Parser;
use super::value::{Place, Value};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::row::Cell;

/// The tokens before a bracket that count for its label.
const LONGEST_LABEL: usize = 12;

#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub bracket: usize,
    /// The bracket, or the name of a call.
    pub start: usize,
    /// The words straight before it. The place's label may be a title's instead.
    pub label: Label,
    pub place: Place,
    /// Whether it starts the line or follows a link, as data does.
    is_expected: bool,
    /// Whether it starts as data does, so that it may run over lines.
    pub is_data: bool,
}

impl Opening {
    /// The first from a token on. What its label states is noted.
    pub fn find(line: Span, from: usize, follows_data: bool, found: &mut Found) -> Option<Self> {
        let bracket = from + line.from(from).find(|token| matches!(token, Token::Open(_)))?;
        let is_named = bracket > from && line.tokens[bracket - 1].is_name() && line.gap(bracket).is_empty();
        let start = bracket - usize::from(is_named && line.tokens[bracket] == Token::Open(Bracket::Round));
        let before = line.part(start.saturating_sub(LONGEST_LABEL)..start);
        let is_expected = before.tokens.last().is_none_or(|&last| {
            last == Token::Link || (follows_data && last.is_separator()) || before.is(before.len() - 1, &["be"])
        });
        let label = Label::of(before.text());
        let place = Place { label: label.or(found.stated.title), line: line.number(), is_field: false };
        clues::read_settings(before, found);
        // Essence and MiniZinc count from 1.
        if found.stated.is_essence || (line.line.has_links && line.tokens.last() == Some(&Token::Semicolon)) {
            found.stated.usual_base = Some(1);
        }
        Some(Self { bracket, start, label, place, is_expected, is_data: opens_data(line.from(bracket), is_expected) })
    }

    /// Whether it is a fault if the bracket is not closed, as in `<Node (2, 0,`.
    pub fn must_close(self, line: Span) -> bool {
        let inside = line.from(self.bracket + 1);
        self.is_data
            || (inside.len() >= 3 && inside.tokens.iter().all(|&token| token.is_whole() || token == Token::Comma))
    }

    /// The bracket, if its first item is a board or a row, and not a square.
    pub fn list_of_boards(self, text: &mut Text) -> Option<Bracket> {
        let Token::Open(bracket @ (Bracket::Square | Bracket::Curly)) = text.rest().tokens[self.start] else {
            return None;
        };
        let may_hold_boards = self.is_data && !matches!(self.place.label.role, Role::Blocked | Role::Diagonals);
        if !may_hold_boards || !matches!(text.rest().get(self.start + 1), None | Some(Token::Open(_))) {
            return None;
        }
        let first = Parser::new(text, self.start + 1).looking_only().item(1).ok()?.filter(|item| item.key.is_none())?;
        let is_board = match first.value {
            Value::Row(row) => row.len() > 2,
            Value::Group(group) => group.items.len() > 5 || group.items.iter().any(|item| item.value.has_cells()),
            _ => false,
        };
        is_board.then_some(bracket)
    }

    /// A short value is data only where data is expected: `(3, 4)` in a sentence is not.
    pub fn admits(self, value: &Value, after: Span) -> bool {
        let Self { is_expected, place: Place { label, .. }, .. } = self;
        let ends = after.get(0).is_none_or(|next| next.is_separator() || matches!(next, Token::Square(_)));
        match value {
            Value::Row(row) => match row.len() {
                0 => is_expected,
                1 => is_expected && ends && label.role != Role::Other,
                2 => is_expected && (ends || matches!(after.get(0), Some(Token::Open(_))) || label.names_board()),
                3 => is_expected || label.names_board(),
                _ => true,
            },
            Value::Group(group) => {
                is_expected || group.bracket != Bracket::Round || group.items.len() >= 4 || value.has_cells()
            }
            Value::Pairs(_) => true,
            _ => false,
        }
    }
}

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
