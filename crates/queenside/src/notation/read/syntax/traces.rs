//! Traces of a board in text that no form took. They are what the reader must report.

use super::cells::split_heading;
use super::clues::is_digit_board;
use crate::board::split_name;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::{Symbol, Token};
use crate::notation::read::row::Cell;

/// Whether a span holds what could be a board: a run of numbers, squares or names, or a queen's fact.
pub(crate) fn holds_run(span: Span) -> bool {
    let (mut numbers, mut squares, mut has_queen, mut names, mut file) = (0, 0, false, 0, None);
    for (at, &token) in span.tokens.iter().enumerate() {
        if token.is_separator() || matches!(token, Token::Open(_) | Token::Close(_)) {
            continue;
        }
        let word = span.word(at);
        let is_group = at > 0 && word.len() == 3 && span.tokens[at - 1] == Token::Comma && span.gap(at).is_empty();
        numbers = if token.is_whole() { numbers + usize::from(!is_group) } else { 0 };
        if matches!(token, Token::Square(_) | Token::Squares) && split_name(word).is_none() {
            squares += word.chars().count();
            has_queen |= Cell::each_of(word).any(|cell| cell == Cell::Square(Symbol::Queen));
        } else {
            (squares, has_queen) = (0, false);
        }
        // Names on one file, such as `q1,q2,q3`, are a header.
        let name = split_name(word).map(|name| name.0);
        names = if name.is_some() && name != file { names + 1 } else { 0 };
        file = name;
        let is_fact = matches!(span.from(at + 1).tokens, [Token::Open(_), Token::Number(_), Token::Comma, ..])
            && span.is(at, &["q", "queen", "block"]);
        let is_fen = word.contains('Q') && word.bytes().filter(|&byte| byte == b'/').count() >= 2;
        if numbers >= 3
            || (squares >= 3 && has_queen)
            || names >= 3
            || is_fact
            || is_fen
            || (word.len() > 4 && is_digit_board(word))
        {
            return true;
        }
    }
    false
}

/// Whether a whole line could be a small part of a board, spoilt: a pair, a name, or one entry of a column.
pub(super) fn is_fragment(line: Span) -> bool {
    let (heading, data) = split_heading(line);
    let is_name = |at: usize| data.tokens[at].is_separator() || split_name(data.word(at)).is_some();
    let is_named = heading.tokens.last() == Some(&Token::Link) && !data.is_empty() && (0..data.len()).all(is_name);
    is_named || closes_too_much(line) || is_cryptic(line)
}

fn closes_too_much(line: Span) -> bool {
    let count = |test: fn(Token) -> bool| line.from(2).count(test);
    line.line.has_brackets
        && count(|token| matches!(token, Token::Close(_))) > line.count(|token| matches!(token, Token::Open(_)))
        && count(Token::is_whole) > 0
}

/// Whether a line has digits or squares, and neither words nor the look of a date, a time or a header.
fn is_cryptic(line: Span) -> bool {
    let is_plain = |word: &str| {
        let figure = ["ms", "us", "µs", "ns", "s"].iter().find_map(|unit| word.strip_suffix(unit)).unwrap_or(word);
        split_name(word).is_some() || figure.chars().all(|next| next.is_ascii_digit() || ".-+/%#*".contains(next))
    };
    let is_odd = |at: usize| line.tokens[at] == Token::Word && !is_plain(line.word(at)) && !line.is(at, &["n"]);
    !line.text().split(|next: char| !next.is_alphabetic()).any(|word| word.chars().count() >= 3)
        && line.text().contains(|next: char| next.is_ascii_digit() || "Q#".contains(next))
        && (0..line.len()).any(is_odd)
}
