//! Squares under a name that says what they are: `blocks`, `init`, `queens` and `diags`, in the files of CSPLib,
//! MiniZinc and PyCSP3.

use std::borrow::Cow;

use super::{Form, Step, pairs};
use crate::notation::read::diagonals::Diagonal;
use crate::notation::read::fault::{Fault, Setting, fault, quoted};
use crate::notation::read::found::Found;
use crate::notation::read::label::Role;
use crate::notation::read::squares::{Counting, Squares};
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::value::{Pair, Place, Value};

pub(super) const FORM: Form = Form { value: Some(read), ..Form::named("parameters") };

fn read(value: &Value, place: Place, found: &mut Found) -> Step {
    let (role, is_essence) = (place.label.role, found.stated.is_essence);
    let is_pairs = matches!(value, Value::Pairs(_))
        || (!value.items().is_empty()
            && value.items().iter().all(|item| item.key.is_none() && item.value.pair().is_some()));
    let is_free = found.settings.form.is_none() || found.insists();
    let base = match role {
        Role::Blocked | Role::Diagonals if !names_squares_otherwise(value) => Some(u32::from(!place.is_field)),
        Role::Given if is_pairs || value.is_empty_list() => Some(u32::from(!place.is_field && !is_essence)),
        Role::Queens if is_free && (is_pairs || value.is_empty_list()) => place.is_field.then_some(0),
        Role::Other
            if is_free && is_pairs && (is_essence || place.is_field) && found.size() != Some(value.items().len()) =>
        {
            let fault = fault!(place.line, Ambiguous, "these squares are named neither queens, init, blocks nor diags");
            return Err(fault.settled_by(Setting::Form));
        }
        _ => return Ok(false),
    };
    let mut part = Squares::new(place.line);
    for &(at, line) in &*each_pair(value, place.line)? {
        match (role, at) {
            (Role::Diagonals, [number, kind @ (0 | 1)]) => {
                part.diagonals.listed.push(Diagonal { number, is_rising: kind == 1, line })
            }
            (Role::Diagonals, _) => return Err(fault!(line, Unreadable, "a diagonal is its number and then 0 or 1")),
            _ => part.add(at, base.map_or(Counting::Unknown, Counting::From), role != Role::Blocked, line),
        }
    }
    part.diagonals.line = (role == Role::Diagonals).then_some(place.line);
    pairs::turn_as_headed(&mut part, found);
    found.part(part, Waits::PastGaps);
    Ok(true)
}

/// Whether the squares are records, which `pairs` reads.
fn names_squares_otherwise(value: &Value) -> bool {
    value.items().first().is_some_and(
        |item| matches!(&item.value, Value::Group(group) if group.items.len() == 2 && group.items[0].key.is_some()),
    )
}

fn each_pair(value: &Value, line: usize) -> Result<Cow<'_, [Pair]>, Fault> {
    let pair = |value: &Value, line: usize| {
        let word = value.word().or_else(|| value.items().iter().find_map(|item| item.value.word()));
        value.pair().map(|pair| (pair, line)).ok_or_else(|| match word {
            Some(word) => fault!(line, Unreadable, "{} is not a whole number", quoted(word)),
            None => fault!(line, Unreadable, "a square is a pair of numbers, [row, column]"),
        })
    };
    match value {
        Value::Pairs(pairs) => Ok(pairs.into()),
        Value::Group(group) => group.items.iter().map(|item| pair(&item.value, item.line)).collect(),
        _ if value.is_empty_list() => Ok(Cow::default()),
        _ => Ok(vec![pair(value, line)?].into()),
    }
}
