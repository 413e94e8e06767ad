//! An answer in XCSP3: `<instantiation> <list> q[] </list> <values> 1 3 0 2 </values> </instantiation>`, on one
//! line or several, with or without a `v` before each.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Form, Step, flat};
use crate::notation::read::fault::{Fault, Setting, fault};
use crate::notation::read::found::Found;
use crate::notation::read::lex::span::Span;
use crate::notation::read::lex::text::Text;
use crate::notation::read::lex::token::Token;
use crate::notation::read::note::Guess;
use crate::notation::read::row::{Cell, Row};
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::syntax::key::Key;

pub(super) const FORM: Form = Form { lines: Some(read), ..Form::named("xcsp") };

const END: &str = "</instantiation>";

/// The most values that repetitions such as `0x7` may make: a matrix of side 2,048.
const MOST_VALUES: usize = 1 << 22;

fn read(text: &mut Text, found: &mut Found) -> Step {
    if !opens(text.rest()) {
        return Ok(false);
    }
    let (line, mut xml) = (text.rest().number(), String::new());
    while let Some(next) = text.peek(0).filter(|&next| xml.is_empty() || !opens(next)) {
        let part = unprefixed(next).text();
        xml.extend([part, " "]);
        let is_last = part.contains(END);
        text.skip(1);
        if is_last {
            break;
        }
    }
    for answer in xml.split_inclusive(END).filter(|answer| answer.contains("<instantiation")) {
        add(answer, line, found).unwrap_or_else(|fault| found.fault(fault));
    }
    Ok(true)
}

fn unprefixed(line: Span) -> Span {
    line.from(usize::from(line.word(0) == "v"))
}

fn opens(line: Span) -> bool {
    line.line.has_words && unprefixed(line).get(0) == Some(Token::Angle) && unprefixed(line).is(1, &["instantiation"])
}

fn between<'a>(xml: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(xml.split_once(start)?.1.split_once(end)?.0)
}

fn add(xml: &str, line: usize, found: &mut Found) -> Result<(), Fault> {
    let Some(values) = between(xml, "<values>", "</values>").filter(|_| xml.ends_with(END)) else {
        return Err(fault!(line, CutShort, "the instantiation lacks its values or its end; is the file cut short?"));
    };
    let mut row = Row::new(Vec::new(), line);
    for word in values.split_whitespace() {
        let repeated = word.split_once('x').and_then(|(value, times)| Some((value, times.parse::<usize>().ok()?)));
        let (value, times) = repeated.unwrap_or((word, 1));
        let cell = if value == "*" {
            Some(Cell::Nothing)
        } else {
            Cell::of(Token::of_word(value)).filter(|cell| cell.is_entry())
        };
        if times > 1 && row.len().saturating_add(times) > MOST_VALUES {
            return Err(fault!(line, PastLimit, "repetitions make more than {MOST_VALUES} values"));
        } else if cell.is_none() {
            row.blame(word, line);
        }
        row.cells.extend(std::iter::repeat_n(cell.unwrap_or(Cell::Unknown), times));
    }
    keep_first_array(&mut row, between(xml, "<list>", "</list>").unwrap_or_default(), found)?;
    let id = between(xml, "id=", " ").filter(|_| !xml.contains("<instantiation>"));
    let mut hasher = DefaultHasher::new();
    id.ok_or(found.drafts).hash(&mut hasher);
    let guise = Guise::Identified(hasher.finish());
    if flat::side(&row.cells, found).is_some() {
        return flat::add(&row.cells, line, guise, found);
    }
    found.list(List { usual_base: Some(0), ..List::new(row) }, guise);
    Ok(())
}

/// Puts the values in the order of their indices, and drops those of other arrays.
fn keep_first_array(row: &mut Row, list: &str, found: &mut Found) -> Result<(), Fault> {
    let keys = Vec::from_iter(list.split_whitespace().map(Key::of));
    let Some(first) = keys.first() else { return Ok(()) };
    let is_spelt_out = !list.contains("[]") && !list.contains("..");
    if is_spelt_out && keys.len() != row.len() {
        return Err(fault!(row.line, CutShort, "there are {} variables, but {} values", keys.len(), row.len()));
    } else if is_spelt_out {
        let mut values = Vec::from_iter(keys.iter().zip(&row.cells).filter(|value| value.0.name == first.name));
        values.sort_by_key(|value| &value.0.indices);
        let follows = |a: &Key, b: &Key| match (&a.indices[..], &b.indices[..]) {
            ([a], [b]) => a.checked_add(1) == Some(*b),
            (a, b) => a.len() == b.len() && a != b,
        };
        if !values.windows(2).all(|two| follows(two[0].0, two[1].0)) {
            return Err(fault!(row.line, Unreadable, "the variables' indices have a gap or a repeat"));
        }
        if values.len() < keys.len() {
            found.notes.add(Guess::Skipped, row.line);
        }
        row.cells = values.into_iter().map(|value| *value.1).collect();
    } else if keys.iter().any(|key| key.name != first.name) {
        let unclear = || fault!(row.line, Ambiguous, "the values are of several arrays").settled_by(Setting::Size);
        let n = found.size().ok_or_else(unclear)?;
        let is_matrix = list.split_whitespace().next().is_some_and(|array| array.contains("]["));
        row.cells.truncate(if is_matrix { n.saturating_mul(n) } else { n });
    }
    Ok(())
}
