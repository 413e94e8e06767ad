//! Pairs in a line of text: `(0, 1) (1, 3)`, `0,1 1,3`, `0-1`, or `Queen at row 0, column 1`.

use super::{add, joined, squares};
use crate::notation::read::fault::fault;
use crate::notation::read::forms::Step;
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::{Bracket, Token};
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::clues::{self, COLUMNS, ROWS};

/// The words of a sentence that places one queen. A trace has others, such as "trying".
const PLACING: &[&str] = &["queen", "q", "at", "on", "in", "is", "and", "position"];

/// The tokens of such a sentence, or before the first pair.
const LONGEST_HEADING: usize = 16;

pub(super) fn read(text: &mut Text, found: &mut Found) -> Step {
    let step = if read_joined(text, found) || read_sentence(text.rest(), found) {
        Ok(true)
    } else {
        read_run(text.rest(), found)
    };
    if step != Ok(false) {
        text.skip(1);
    }
    step
}

/// Lines of such as `0-1`. One or two of them are more likely a title.
fn read_joined(text: &mut Text, found: &mut Found) -> bool {
    let pairs = |line: Span| {
        let is_joined = matches!(line.get(0), Some(Token::Word | Token::Squares)) && line.word(0).contains('-');
        let words = (0..line.len()).filter(|&at| !line.tokens[at].is_separator());
        is_joined.then(|| words.map(|at| Some((joined(line.word(at))?, line.number()))).collect::<Option<Vec<_>>>())?
    };
    let Some(first) = pairs(text.rest()) else { return false };
    let mut goes_on = || (1..4).all(|ahead| text.peek(ahead).and_then(pairs).is_some());
    let is_board = first.len() >= 4 || found.statements.waits() == Some(Waits::UntilGap) || goes_on();
    if is_board {
        add(first, Label::default(), found);
    }
    is_board
}

/// `row 0, column 1` in either order. The queen's number may stand for one of them.
fn read_sentence(line: Span, found: &mut Found) -> bool {
    let after = |names: &[&str]| match *line.from((0..line.len()).find(|&at| line.is(at, names))? + 1).tokens {
        [Token::Number(value), ..] | [Token::Link, Token::Number(value), ..] => Some(value),
        _ => None,
    };
    let square = || match (after(ROWS), after(COLUMNS), after(&["queen"])) {
        (None, None, _) => None,
        (row, column, queen) => Some([row.or(queen)?, column.or(queen)?]),
    };
    let square = is_placing(line).then(square).flatten();
    square.map(|square| found.part(squares([(square, line.number())], true), Waits::UntilGap)).is_some()
}

fn is_placing(line: Span) -> bool {
    let is_known =
        |at: usize| line.tokens[at] != Token::Word || [PLACING, ROWS, COLUMNS].iter().any(|words| line.is(at, words));
    // A trace does not number its queens.
    let is_result = |at: usize| line.is(at, &["placed"]) && line.get(1).is_some_and(Token::is_whole);
    line.line.has_words && line.len() <= LONGEST_HEADING && (0..line.len()).all(|at| is_known(at) || is_result(at))
}

/// Pairs one after another, with no bracket around them all.
fn read_run(line: Span, found: &mut Found) -> Step {
    let mut starts = (0..line.len().min(LONGEST_HEADING)).take_while(|_| line.line.has_separators);
    let Some(start) = starts.find(|&at| pair(line.from(at)).is_some()) else { return Ok(false) };
    let (heading, mut rest, mut pairs) = (line.part(0..start), line.from(start), Vec::new());
    while let Some((at, len)) = pair(rest) {
        pairs.push((at, line.number()));
        rest = rest.from(len + usize::from(rest.get(len).is_some_and(Token::is_separator) && len == 5));
    }
    let label = Label::of(heading.text());
    let is_round = line.tokens[start] == Token::Open(Bracket::Round);
    if !is_heading(heading) || pairs.len() < fewest(line, heading, label) || !(is_round || rest.is_empty()) {
        return Ok(false);
    } else if rest.find(Token::is_whole).is_some() && rest.get(0) != Some(Token::Word) {
        return Err(fault!(
            line.number(),
            CutShort,
            "a square is a pair of numbers, (row, column); is the file cut short?"
        ));
    }
    clues::read_label(heading, found);
    clues::read_label(rest, found);
    if pairs.len() > 1 && !heading.is_empty() {
        found.statements.pass_title();
    }
    add(pairs, label, found);
    Ok(true)
}

/// Whether what stands before the first pair is a label or a number, and neither data nor an open bracket.
fn is_heading(span: Span) -> bool {
    let is_open =
        span.count(|token| matches!(token, Token::Open(_))) > span.count(|token| matches!(token, Token::Close(_)));
    !is_open && (span.line.has_words || span.line.has_links || span.len() <= 2)
}

/// The pairs that it takes to show that a line is not prose.
fn fewest(line: Span, heading: Span, label: Label) -> usize {
    match heading.tokens.last() {
        Some(_) if is_placing(line) => 1,
        None | Some(Token::Link) => 2,
        _ if label.role != Role::Other => 2,
        _ => 4,
    }
}

/// The pair that a span starts with, and its length: `(0, 1)`, `[0, 1]`, or `0,1` between spaces.
fn pair(span: Span) -> Option<([u32; 2], usize)> {
    use Token::{Close, Comma, Number, Open};
    let stands_apart = || span.gap(2).is_empty() && (span.first == 0 || !span.gap(0).is_empty());
    match *span.tokens {
        [Open(_), Number(row), Comma, Number(column), Close(_), ..] => Some(([row, column], 5)),
        [Number(row), Comma, Number(column)] | [Number(row), Comma, Number(column), Number(_), ..]
            if stands_apart() =>
        {
            Some(([row, column], 3))
        }
        _ => None,
    }
}
