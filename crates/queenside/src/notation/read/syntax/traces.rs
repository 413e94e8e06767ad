//! Traces of a board in text that no form took. They are what the reader must report.

use super::cells::split_heading;
use super::clues::is_digit_board;
use crate::board::split_name;
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::{Symbol, Token};
use crate::notation::read::row::{Cell, Row};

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
            && (word == "q" || word.ends_with("queen") || word.ends_with("block"));
        let is_fen = word.contains('Q') && word.bytes().filter(|&byte| byte == b'/').count() >= 2;
        if numbers >= 3
            || (squares >= 3 && has_queen)
            || names >= 3
            || is_fact
            || is_fen
            || (word.len() > 6 && is_digit_board(word) && !span.is(at.wrapping_sub(1), &["solution", "board"]))
        {
            return true;
        }
    }
    false
}

/// Whether a whole line could be a small part of a board, spoilt: a pair, a name, or one entry of a column.
pub(super) fn is_fragment(line: Span, found: &Found) -> bool {
    let has_name = |span: Span| span.words().any(|word| split_name(word).is_some());
    let (heading, data) = split_heading(line);
    let is_name = |at: usize| data.tokens[at].is_separator() || split_name(data.word(at)).is_some();
    let is_named = heading.tokens.last() == Some(&Token::Link) && has_name(data) && (0..data.len()).all(is_name);
    let is_entry =
        |at: usize| line.word(at).contains(char::is_numeric) && (line.line.has_brackets || !line.tokens[at].is_whole());
    let is_part = !matches!(Label::of(line.word(0)).role, Role::None | Role::Answer | Role::Other)
        && ((0..line.len()).any(is_entry) || (heading.len() == 2 && data.tokens == [Token::Word]));
    let ends_in_pair = matches!(line.tokens, [.., Token::Comma, Token::Number(..100)])
        && line.gap(line.len() - 1).is_empty()
        && line.word(line.len() - 1).len() < 3;
    let interrupts = found.statements.waits().is_some() || found.table.rows.last().is_some_and(Row::is_ruler);
    let has_squares = || line.text().contains(|next: char| next.is_ascii_digit() || "Q#".contains(next));
    is_named
        || is_part
        || ends_in_pair
        || closes_too_much(line)
        || (is_cryptic(line) && (interrupts || has_fields(line) || has_squares()))
}

/// Whether a comment could be a board that is switched off, or a row that starts with a blocked square.
pub(super) fn is_in_comment(comment: Span) -> bool {
    (!comment.line.has_words && !comment.line.has_links && holds_run(comment))
        || (has_fields(comment) && is_cryptic(comment))
}

fn has_fields(line: Span) -> bool {
    line.count(Token::is_separator) + line.line.text().matches('\t').count() >= 2
}

fn closes_too_much(line: Span) -> bool {
    let count = |test: fn(Token) -> bool| line.from(2).count(test);
    line.line.has_brackets
        && count(|token| matches!(token, Token::Close(_))) > line.count(|token| matches!(token, Token::Open(_)))
        && count(Token::is_whole) > 0
}

/// Whether a line has neither words nor the look of a date, a time or a header.
fn is_cryptic(line: Span) -> bool {
    let is_plain = |word: &str| {
        let figure = ["ms", "us", "µs", "ns", "s"].iter().find_map(|unit| word.strip_suffix(unit)).unwrap_or(word);
        split_name(word).is_some() || figure.chars().all(|next| next.is_ascii_digit() || ".-+/%#*".contains(next))
    };
    let is_odd = |at: usize| line.tokens[at] == Token::Word && !is_plain(line.word(at)) && !line.is(at, &["n"]);
    !line.text().split(|next: char| !next.is_alphabetic()).any(|word| word.chars().count() >= 3)
        && (0..line.len()).any(is_odd)
}
