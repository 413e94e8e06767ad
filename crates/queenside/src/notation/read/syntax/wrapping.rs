//! What only wraps or describes a value, and is taken off it.

use super::value::{Group, Item, Value};
use crate::notation::read::lex::token::Bracket;
use crate::notation::read::row::{Cell, Row};

/// Whether an item tells only of a list's type or index: NumPy's `dtype=int32`, or `int(1..8)` in Essence.
pub(super) fn is_annotation(item: &Item) -> bool {
    item.key.as_ref().is_some_and(|key| key.name == "dtype")
        || matches!(&item.value, Value::Group(group) if group.name == "int")
}

/// Takes off what only wraps a value, as in `np.int64(3)`, `array1d(1..4, [...])` or a string.
pub(super) fn simplified(mut group: Group, cells: Vec<Cell>, is_string: bool) -> Value {
    let (is_call, line) = (!group.name.is_empty() && group.bracket == Bracket::Round, group.line);
    let row = |cells| Value::Row(Row { is_bracketed: true, ..Row::new(cells, line) });
    let compounds = group.items.iter().filter(|item| item.value.is_compound()).count();
    match (&cells[..], &group.items[..]) {
        (&[cell], _) if is_call => Value::Cell(cell),
        ([_] | [_, _], _) if !group.name.is_empty() => {
            group.items.extend(cells.into_iter().map(|cell| Item { key: None, value: Value::Cell(cell), line }));
            Value::Group(group)
        }
        (_, []) => row(cells),
        (_, items) if (is_call || is_string) && compounds == 1 && items.iter().all(|item| item.key.is_none()) => {
            let at = items.iter().position(|item| item.value.is_compound()).unwrap_or_default();
            group.items.swap_remove(at).value
        }
        _ => Value::Group(group),
    }
}
