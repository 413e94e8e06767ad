//! Statements of a size: `n = 8`, `letting n be 8`, `#const n=8.` or `Board size: 8x8`.

use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Symbol, Token};
use crate::notation::read::squares::{Squares, checked_size};
use crate::notation::read::statements::Waits;

const FILLERS: &[&str] = &["letting", "#const", "const", "let", "param", "var", "int", "board", ":"];
pub(crate) const SIZES: &[&str] = &["n", "size", "board_size", "boardsize"];
pub(super) const DIAGONALS: &str = "numdiags";

/// Reads the statements at the cursor, and says whether there was one.
pub(crate) fn read(text: &mut Text, found: &mut Found) -> bool {
    let start = text.at;
    while let Some(len) = read_one(text.rest(), found) {
        text.at += len;
    }
    text.at > start
}

/// Reads the statement that a span starts with, and returns its length.
pub(crate) fn read_one(span: Span, found: &mut Found) -> Option<usize> {
    if span.get(0) != Some(Token::Word) {
        return None;
    }
    let (is_essence, line) = (span.is(0, &["letting"]), span.number());
    found.stated.is_essence |= is_essence;
    let name = (0..4).find(|&at| !span.is(at, FILLERS))?;
    let is_size = span.is(name, SIZES);
    if !is_size && !span.is(name, &[DIAGONALS]) {
        return None;
    }
    let at = name
        + 1
        + (name + 1..name + 3).take_while(|&at| span.get(at) == Some(Token::Link) || span.is(at, &["be"])).count();
    let (value, len) = side(span.from(at))?;
    let end = at + len;
    let stop = usize::from(matches!(span.get(end), Some(Token::Semicolon | Token::Square(Symbol::Dot))));
    let is_padded = || span.from(end).tokens.iter().all(|&token| token == Token::Comma || token == Token::Semicolon);
    let end = match span.word(at).ends_with('.') || stop == 1 || span.is(end, &["letting"]) {
        _ if is_padded() => span.len(),
        true => end + stop,
        false => return None,
    };
    if is_size {
        state(value, line, found);
        found.stated.empty_board = is_essence.then_some(line);
    } else {
        state_diagonals(value, line, found);
    }
    Some(end)
}

/// The side in `8`, `8x8` or `8 x 8`, and the tokens that give it.
pub(crate) fn side(span: Span) -> Option<(u32, usize)> {
    match *span.tokens {
        [Token::Number(side), Token::Square(Symbol::Mark), Token::Number(other), ..] if side == other => {
            Some((side, 3))
        }
        [Token::Number(side), ..] => Some((side, 1)),
        [Token::Negative(_), ..] => Some((u32::MAX, 1)),
        _ => {
            let (side, other) = span.word(0).split_once(['x', '×'])?;
            side.parse().ok().filter(|_| side == other).map(|side| (side, 1))
        }
    }
}

fn state(size: u32, line: usize, found: &mut Found) {
    found.end_table();
    // A first size may follow the squares that it is for.
    if found.stated.size.is_some() {
        end_section(found);
    }
    match checked_size(size, line) {
        Ok(size) => (found.stated.size, found.stated.passing_size) = (Some(size), None),
        Err(fault) => found.fault(fault),
    }
}

pub(super) fn state_diagonals(count: u32, line: usize, found: &mut Found) {
    let mut part = Squares::new(line);
    part.diagonals.stated = Some((count as usize, line));
    found.part(part, Waits::PastGaps);
}

/// Ends what a size was stated for.
pub(crate) fn end_section(found: &mut Found) {
    found.end_statements();
    if let Some(line) = found.stated.empty_board {
        found.squares(Squares::new(line));
    }
}
