//! Pairs that are not plain rows: `[1-2, 2-4]`, `[Queen(0, 1)]` and `[{"row": 0, "col": 1}]`.

use super::{joined, squares};
use crate::notation::read::fault::fault;
use crate::notation::read::forms::Step;
use crate::notation::read::found::Found;
use crate::notation::read::label::Role;
use crate::notation::read::statements::Waits;
use crate::notation::read::syntax::clues::{COLUMNS, ROWS};
use crate::notation::read::syntax::value::{Item, Place, Value};

pub(super) fn read(value: &Value, place: Place, found: &mut Found) -> Step {
    let items = value.items();
    if let Some(stray) = stray_among_pairs(items) {
        return Err(fault!(stray.line, Unreadable, "a square is a pair of numbers, (row, column)"));
    } else if let Some(square) = record(value) {
        found.part(squares([(square, place.line)], true), Waits::UntilGap);
        return Ok(true);
    }
    let square = |item: &Item| match &item.value {
        _ if item.key.is_some() => None,
        Value::Word(word) if items.len() >= 4 => joined(word),
        value => call(value).or_else(|| record(value)),
    };
    let pairs: Option<Vec<_>> = items.iter().map(|item| Some((square(item)?, item.line))).collect();
    let Some(pairs) = pairs.filter(|pairs| !pairs.is_empty()) else { return Ok(false) };
    found.gap();
    let waits = if place.is_field { Waits::PastGaps } else { Waits::UntilGap };
    found.part(squares(pairs, place.label.role != Role::Blocked), waits);
    found.gap();
    Ok(true)
}

/// The item that spoils a list of pairs. Its pairs must not then pass for boards of size 2.
fn stray_among_pairs(items: &[Item]) -> Option<&Item> {
    let pairs = || items.iter().filter(|item| item.key.is_none()).filter_map(|item| item.value.pair());
    let is_list = items.len() >= 4 && 2 * pairs().count() > items.len() && pairs().flatten().any(|at| at > 1);
    items.iter().find(|item| is_list && item.value.pair().is_none())
}

/// The square in `Queen(0, 1)`.
fn call(value: &Value) -> Option<[u32; 2]> {
    let Value::Group(group) = value else { return None };
    let [row, column] = &group.items[..] else { return None };
    (!group.name.is_empty() && row.key.is_none()).then_some([row.value.number()?, column.value.number()?])
}

/// The square in `{"row": 0, "col": 1}` or `Queen(x=1, y=0)`.
fn record(value: &Value) -> Option<[u32; 2]> {
    let items = Some(value.items()).filter(|items| items.len() <= 3)?;
    let field = |names: &[&str]| {
        let is_named =
            |item: &&Item| item.key.as_ref().is_some_and(|key| key.indices.is_empty() && names.contains(&&*key.name));
        items.iter().find(is_named)?.value.number()
    };
    Some([field(ROWS).or_else(|| field(&["y"]))?, field(COLUMNS).or_else(|| field(&["x"]))?])
}
