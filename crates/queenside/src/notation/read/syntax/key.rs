//! The name on the left of an assignment: `n`, `"queens"`, `Q_3`, `x[1][2]`, `(1, 2)` or `3`.

use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::Token;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    /// In lower case, and empty if there are only numbers.
    pub name: String,
    pub indices: Vec<u32>,
}

impl Key {
    /// The key that a span starts with, and its length with the link after it.
    pub fn read(span: Span) -> Option<(Self, usize)> {
        let len = match span.get(0)? {
            Token::Quote => span.from(1).find(|token| token == Token::Quote)? + 2,
            Token::Number(_) => 1,
            Token::Open(_) => subscript_len(span),
            token if token.is_name() => {
                let first = subscript_len(span.from(1));
                1 + first + subscript_len(span.from(1 + first))
            }
            _ => return None,
        };
        (len > 0 && span.get(len) == Some(Token::Link)).then(|| (Self::of(span.part(0..len).text()), len + 1))
    }

    /// The numbers at the end of a name are its indices.
    pub fn of(text: &str) -> Self {
        let name = text.trim_end_matches(|last: char| !last.is_alphabetic());
        let numbers = text[name.len()..].split(|next: char| !next.is_ascii_digit()).filter(|number| !number.is_empty());
        let indices = numbers.map(|number| number.parse().unwrap_or(u32::MAX)).collect();
        Self { name: name.trim_start_matches(['"', '\'']).to_lowercase(), indices }
    }
}

fn subscript_len(span: Span) -> usize {
    match span.tokens {
        [Token::Open(_), Token::Number(_), Token::Close(_), ..] => 3,
        [Token::Open(_), Token::Number(_), Token::Comma, Token::Number(_), Token::Close(_), ..] => 5,
        _ => 0,
    }
}
