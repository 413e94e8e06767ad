//! What titles and labels tell: a size, the order of a pair, a total, or that a board was passed over.

use super::sizes::{SIZES, side};
use super::traces::holds_run;
use crate::board::MAX_BOARD_SIZE;
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::token::{Token, is_among};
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
    found.stated.answer = answer(label).or(found.stated.answer);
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

/// The size in `Solutions for n = 8` or `n = 8, time = 3`, but not in `No solution for n = 3` or `n = 4: 2`.
fn size(span: Span) -> Option<usize> {
    const SUBJECTS: &[&str] = &[
        "solution",
        "solutions",
        "solving",
        "solved",
        "queens",
        "n-queens",
        "board",
        "for",
        "with",
        "enter",
        "answer",
    ];
    let at = (0..span.len()).find(|&at| span.get(at + 1) == Some(Token::Link) && span.is(at, &SIZES[..1]))?;
    let (size, len) = side(span.from(at + 2))?;
    let (before, rest) = (span.part(0..at), span.from(at + 2 + len));
    let has = |words: &[&str]| (0..span.len()).any(|at| span.is(at, words));
    let is_about_boards = before.find(|token| token == Token::Word).is_none() || has(SUBJECTS);
    let ends = match rest.get(0) {
        Some(Token::Word) => rest.is(0, &["queens", "board"]),
        Some(Token::Comma) if rest.get(1) == Some(Token::Word) => true,
        _ => rest.find(Token::is_whole).is_none(),
    };
    Some(size as usize).filter(|&size| size <= MAX_BOARD_SIZE && is_about_boards && ends && !has(&["no", "not"]))
}

/// Whether a title such as `8 queens` or `8x8` turns to another size than `n`.
pub(super) fn leaves_size(span: Span, n: usize) -> bool {
    let named = |at: usize| match (span.tokens[at], span.word(at).split_once('-')) {
        (Token::Number(size), _) if span.is(at + 1, &["queens"]) => Some(size),
        (_, Some((size, name))) if name.eq_ignore_ascii_case("queens") => size.parse().ok(),
        (token, _) => side(span.from(at)).filter(|side| side.1 > 1 || !token.is_whole()).map(|side| side.0),
    };
    (0..span.len()).filter_map(named).any(|size| size as usize != n)
}

/// The number in `Solution 2`.
pub(super) fn answer(span: Span) -> Option<u32> {
    let at = (0..span.len().min(4)).find(|&at| span.tokens[at] == Token::Word)?;
    span.is(at, &["solution", "answer", "board"]).then(|| span.word(at + 1).trim_start_matches('#').parse().ok())?
}

pub(super) fn read_header(span: Span, found: &mut Found) {
    if !span.text().bytes().any(|letter| letter.eq_ignore_ascii_case(&b'c')) {
        return;
    }
    let words = span.text().split(|next: char| !next.is_alphanumeric() && next != '_').filter(|word| !word.is_empty());
    // As in `row_index` and `queen_col`.
    let words = Vec::from_iter(
        words.map(|word| word.split('_').find(|part| is_among(part, ROWS) || is_among(part, COLUMNS)).unwrap_or(word)),
    );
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
    let is_noun = |at: usize, nouns: &[&str]| is_word(at) && is_among(word(at), nouns);
    let is_alone = span.count(|token| token == Token::Word) == 1;
    let noun = (0..span.len()).find(|&at| is_noun(at, NOUNS) || (is_alone && is_noun(at, &["total", "count"])))?;
    let figure = |span: Span| {
        let is_figure = matches!(span.tokens, [Token::Number(_)]) || is_thousands(span);
        is_figure.then(|| span.text().replace([',', '.'], "").parse().ok())?
    };
    let has = |words: &[&str]| (0..span.len()).any(|at| is_noun(at, words));
    if has(&["per", "unique", "distinct", "fundamental", "time", "first"]) || span.is(0, SIZES) {
        return None;
    }
    let start = (noun + 1..span.len()).find(|&at| !span.is(at, JOINTS)).unwrap_or(span.len());
    let is_plural = !is_noun(noun, &["solution"]) || span.is(noun + 1, &["count"]);
    let after_label =
        || figure(span.split_label().1).filter(|_| span.is(noun + 1, &["for"]) && span.word(span.len() - 2) == ":");
    let after = figure(span.from(start)).or_else(after_label).filter(|_| is_plural);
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
