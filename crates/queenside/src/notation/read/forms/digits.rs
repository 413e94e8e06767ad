//! A list without gaps, one digit a row: `2413`. A count looks the same, so one of the lines must hold each column.

use super::{Form, Step};
use crate::notation::read::fault::{fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::{Label, Role};
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::Token;
use crate::notation::read::row::Row;
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::syntax::cells::{lone, split_heading};
use crate::notation::read::syntax::clues::{digits, is_digit_board};
use crate::notation::read::syntax::value::{Place, Value};

pub(super) const FORM: Form = Form { lines: Some(read), value: Some(read_strings), ..Form::named("digits") };

/// The lines that are searched for one with each column.
const SAMPLE: usize = 8;

/// A shorter word is a count.
const SHORTEST: usize = 4;

fn read(text: &mut Text, found: &mut Found) -> Step {
    if !starts(text, 0, found) {
        return Ok(false);
    }
    let len = word(text.rest(), found).map_or(0, str::len);
    while let Some(line) = text.peek(0) {
        let is_count =
            |word: &str| word.len() < len.saturating_sub(2).max(SHORTEST - 1) || word.parse() == Ok(found.drafts);
        let is_spoilt =
            |word: &str| word.chars().count() == len && word.bytes().filter(u8::is_ascii_digit).count() + 1 == len;
        match word(line, found) {
            Some(word) if found.insists() || word.len() == len || !is_count(word) => add(word, line.number(), found),
            None if line.tokens == [Token::Word] && is_spoilt(line.text()) => {
                found.fault(fault!(line.number(), Unreadable, "{} is not a list of digits", quoted(line.text())));
            }
            _ => break,
        }
        text.skip(1);
    }
    Ok(true)
}

/// Whether such lists start at a line.
pub(super) fn starts(text: &mut Text, ahead: usize, found: &Found) -> bool {
    let Some(first) = text.peek(ahead).and_then(|line| word(line, found)) else { return false };
    let (len, is_bits) = (first.len(), first.bytes().all(|digit| digit <= b'1'));
    if found.insists() || !(SHORTEST..=10).contains(&len) {
        return found.insists();
    }
    let is_in_range = |word: &str| word.bytes().all(|digit| usize::from(digit - b'0') <= len);
    // A wrong board among boards of the same length.
    let mut is_shown = !is_bits
        && ((found.size() == Some(len) && is_in_range(first)) || (found.stated.has_digits && found.last_size == len));
    let mut misfits = 0;
    for row in 0..SAMPLE {
        let Some(word) = text.peek(ahead + row).and_then(|line| word(line, found)) else { break };
        misfits += usize::from(word.len() != len || !is_in_range(word));
        is_shown |= word.len() == len && is_digit_board(word);
    }
    // The column of a large board may start with such a number too.
    is_shown && found.size().map_or(misfits <= 2, |n| n <= 10)
}

/// The digits of a line that has nothing else but its number, as in `Solution 2: 3142`.
fn word<'a>(line: Span<'a>, found: &Found) -> Option<&'a str> {
    if line.len() > 5 {
        return None;
    }
    let (heading, data) = match line.tokens {
        [Token::Number(..100), Token::Number(10_000..)] => (line.part(0..1), line.from(1)),
        _ => split_heading(line),
    };
    let word = lone(data).filter(|word| matches!(word.tokens, [Token::Number(_)]))?.text().trim_end_matches('.');
    let is_numbered =
        || heading.find(Token::is_whole).is_some() || heading.len() == 1 || heading.word(0).starts_with('#');
    // As in `Answer: 1234` or `Solutions: 1234`.
    let may_count = || {
        word.parse().is_ok_and(|number: usize| number.abs_diff(found.drafts) <= 2)
            || !heading.is(0, &["solution", "board", "queens"])
    };
    let is_board = heading.is_empty()
        || ((is_numbered() || !may_count()) && matches!(Label::of(heading.text()).role, Role::None | Role::Answer));
    (is_board && word.bytes().all(|digit| digit.is_ascii_digit())).then_some(word)
}

fn read_strings(value: &Value, _: Place, found: &mut Found) -> Step {
    let words =
        || value.items().iter().map(|item| Some((item.value.word().filter(|_| item.key.is_none())?, item.line)));
    let is_digits = |word: Option<(&str, usize)>| word.is_some_and(|word| digits(word.0).is_some());
    if !words().all(is_digits) || !words().flatten().any(|word| found.insists() || is_digit_board(word.0)) {
        return Ok(false);
    }
    words().flatten().for_each(|(word, line)| add(word, line, found));
    Ok(true)
}

fn add(word: &str, line: usize, found: &mut Found) {
    found.list(List::new(Row::new(digits(word).unwrap_or_default(), line)), Guise::Written);
    found.stated.has_digits = true;
}
