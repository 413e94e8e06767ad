//! What titles and labels tell: a size, the order of a pair, a total, or that a board was passed over.

use super::sizes::{SIZES, side};
use super::traces::holds_run;
use crate::board::MAX_BOARD_SIZE;
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::Token;
use crate::notation::read::row::{Cell, is_permutation};
use crate::notation::read::stated::Header;

pub(crate) const ROWS: &[&str] = &["row", "rows", "r"];
pub(crate) const COLUMNS: &[&str] = &["col", "column", "cols", "columns", "c"];

/// The other fields that a table of queens may have.
const FIELDS: &[&str] = &["queen", "id", "index", "solution", "board", "no", "i"];

/// Takes note of what stands before some data, or in a title.
pub(crate) fn read_label(label: Span, found: &mut Found) {
    read_settings(label, found);
    read_remains(label, found);
}

/// The part of a label that bears on the data after it.
pub(super) fn read_settings(label: Span, found: &mut Found) {
    if let Some(size) = size(label) {
        found.end_table();
        found.stated.passing_size = Some((size, false));
    }
    read_header(label, found);
}

/// The part of a label that bears on the whole text.
pub(super) fn read_remains(label: Span, found: &mut Found) {
    if let Some(total) = total(label) {
        found.context.base.answers.state_total(total, label.number());
    }
    if holds_run(label) {
        found.skipped(label.number());
    }
}

/// The size in `Solutions for n = 8`. With a number after it, the line is more likely one of a table of counts.
fn size(span: Span) -> Option<usize> {
    let at = (0..span.len()).find(|&at| span.get(at + 1) == Some(Token::Link) && span.is(at, &SIZES[..1]))?;
    let (size, len) = side(span.from(at + 2))?;
    let rest = span.from(at + 2 + len);
    let counts_else = rest.get(0) == Some(Token::Word) && !rest.is(0, &["queens", "board"]);
    Some(size as usize).filter(|&size| size <= MAX_BOARD_SIZE && !counts_else && rest.find(Token::is_whole).is_none())
}

pub(super) fn read_header(span: Span, found: &mut Found) {
    if !span.text().bytes().any(|letter| letter.eq_ignore_ascii_case(&b'c')) {
        return;
    }
    let is_among = |word: &str, words: &[&str]| words.iter().any(|known| word.eq_ignore_ascii_case(known));
    let words = Vec::from_iter(span.text().split(|next: char| !next.is_alphanumeric()).filter(|word| !word.is_empty()));
    let is_pair = |row: &str, column: &str| is_among(row, ROWS) && is_among(column, COLUMNS);
    let Some(at) = words.windows(2).position(|two| is_pair(two[0], two[1]) || is_pair(two[1], two[0])) else { return };
    let are_fields =
        !span.line.has_brackets && words[..at].iter().chain(&words[at + 2..]).all(|word| is_among(word, FIELDS));
    let (before, after) = if are_fields { (at, words.len() - at - 2) } else { (0, 0) };
    found.end_table();
    found.stated.header =
        Some(Header { line: span.number(), is_column_first: is_among(words[at], COLUMNS), before, after });
}

/// The figure in `Total solutions: 92`, `92 solutions found` or `Models : 92`.
fn total(span: Span) -> Option<u128> {
    const NOUNS: &[&str] = &["solutions", "models", "boards", "solution", "answers"];
    const JOINTS: &[&str] = &[":", "=", "found", "is", "are", "count", "total", "in", "(", "s", ")"];
    let is_word = |at: usize| span.tokens[at] == Token::Word;
    let word = |at: usize| span.word(at).trim_end_matches(['.', '!']);
    let is_noun =
        |at: usize, nouns: &[&str]| is_word(at) && nouns.iter().any(|noun| word(at).eq_ignore_ascii_case(noun));
    let is_alone = span.count(|token| token == Token::Word) == 1;
    let noun = (0..span.len()).find(|&at| is_noun(at, NOUNS) || (is_alone && is_noun(at, &["total", "count"])))?;
    let figure = |span: Span| {
        let is_figure = matches!(span.tokens, [Token::Number(_)]) || is_thousands(span);
        is_figure.then(|| span.text().replace([',', '.'], "").parse().ok())?
    };
    if span.words().any(|word| ["per", "unique", "distinct"].contains(&word)) {
        return None;
    }
    let start = (noun + 1..span.len()).find(|&at| !span.is(at, JOINTS)).unwrap_or(span.len());
    let is_plural = !is_noun(noun, &["solution"]) || span.is(noun + 1, &["count"]);
    let after = figure(span.from(start)).filter(|_| is_plural);
    after.or_else(|| {
        let end = noun.checked_sub(usize::from(noun > 0 && span.is(noun - 1, &["total", "valid", "possible"])))?;
        let start =
            (0..end).rev().take_while(|&at| matches!(span.tokens[at], Token::Number(_) | Token::Comma)).last()?;
        let is_size = start >= 2 && span.is(start - 2, SIZES);
        figure(span.part(start..end)).or(figure(span.part(end - 1..end))).filter(|_| !is_size)
    })
}

/// Whether a span is one number such as 39,029,188,884.
pub(super) fn is_thousands(span: Span) -> bool {
    let mut groups = span.text().trim_end_matches(['.', ',']).split(',');
    let is_group = |group: &str| group.bytes().all(|digit| digit.is_ascii_digit());
    span.get(1) == Some(Token::Comma)
        && groups.next().is_some_and(|first| first.len() <= 3 && is_group(first))
        && groups.all(|group| group.len() == 3 && is_group(group))
}

/// The entries of a word such as `2413`.
pub(crate) fn digits(word: &str) -> Option<Vec<Cell>> {
    word.chars().map(|digit| digit.to_digit(10).map(Cell::Number)).collect()
}

pub(crate) fn is_digit_board(word: &str) -> bool {
    (4..=10).contains(&word.len())
        && word.as_bytes()[0].is_ascii_digit()
        && digits(word).is_some_and(|cells| is_permutation(&cells))
}
