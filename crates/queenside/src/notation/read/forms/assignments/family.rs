//! Variables of one name are a family, and one family of a model is its board.

use std::collections::HashMap;

use super::Assignment;
use crate::notation::read::fault::{Fault, fault};
use crate::notation::read::forms::{Step, flat, pairs};
use crate::notation::read::found::Found;
use crate::notation::read::note::Guess;
use crate::notation::read::row::{Cell, Row, is_permutation};
use crate::notation::read::settle::{Guise, List};
use crate::notation::read::squares::{Counting, Squares};

/// Names that need no other sign that they are a board's.
const NAMES: &[&str] =
    &["q", "queen", "queens", "row", "rows", "col", "cols", "column", "columns", "board", "pos", "var", "vars"];

struct Family {
    name: String,
    indices: usize,
    members: Vec<Assignment>,
}

pub(super) fn may_name_board(name: &str) -> bool {
    name.len() == 1 || NAMES.contains(&name)
}

/// Makes a board of the family that can be one, and says whether there is any. A dictionary's needs no name.
pub(crate) fn add_board(all: Vec<Assignment>, is_dictionary: bool, found: &mut Found) -> Step {
    let mut families: HashMap<(String, usize), Vec<Assignment>> = HashMap::new();
    for one in all {
        families.entry((one.key.name.clone(), one.key.indices.len())).or_default().push(one);
    }
    let latest = families.values().map(|members| members[0].line).max().filter(|_| families.len() > 1);
    let families = families.into_iter().map(|((name, indices), members)| Family { name, indices, members });
    let mut ranked = Vec::from_iter(families.filter_map(|family| Some((family.rank(is_dictionary, found)?, family))));
    ranked.sort_by_key(|family| family.0);
    let Some((rank, mut family)) = ranked.pop() else { return Ok(false) };
    let line = family.members[0].line;
    if let Some((_, other)) = ranked.last().filter(|other| other.0 == rank) {
        let line = line.min(other.members[0].line);
        return Err(fault!(line, Ambiguous, "more than one set of variables could be the queens; name them q"));
    }
    latest.into_iter().for_each(|line| found.notes.add(Guess::Skipped, line));
    family.members.sort_by(|a, b| a.key.indices.cmp(&b.key.indices));
    if family.indices == 2 {
        found.squares(family.matrix(line));
    } else {
        family.add_columns(line, found)?;
    }
    Ok(true)
}

impl Family {
    fn values(&self) -> Vec<Cell> {
        self.members.iter().map(|one| one.value).collect()
    }

    /// How like a board it is: by a name such as `q`, and then by its values. `None` if it is none.
    fn rank(&self, is_dictionary: bool, found: &Found) -> Option<(bool, bool)> {
        let (values, len) = (self.values(), self.members.len());
        let in_range = values.iter().filter(|value| value.number().is_some_and(|at| at as usize <= len)).count();
        // The less a name says, the more its variables must show.
        let is_named = match &*self.name {
            "" => is_dictionary,
            name if NAMES.contains(&name) => len >= 2,
            "r" | "c" | "x" | "y" => len >= 3,
            name => name.len() == 1 && len >= 4 && 2 * in_range > len,
        };
        let (can_be, is_shown) = match self.indices {
            1 => (values.iter().any(|value| value.is_entry()), is_permutation(&values)),
            2 => (values.iter().all(|value| value.is_bit()), len >= 16),
            _ => (false, false),
        };
        (can_be && (is_named || is_shown || found.insists())).then_some((self.name.starts_with('q'), is_shown))
    }

    /// One variable a row. With all the rows they are a list, and otherwise the queens of a puzzle.
    fn add_columns(&self, line: usize, found: &mut Found) -> Result<(), Fault> {
        let index = |one: &Assignment| one.key.indices[0];
        if let Some(one) = self.members.iter().find(|one| one.value.number().is_none() && !one.value.is_empty_row()) {
            return Err(fault!(one.line, Unreadable, "variable {} has no column for its value", index(one)));
        }
        let (values, first, n) = (self.values(), index(&self.members[0]), self.members.len());
        let has_each_index = first <= 1 && self.members.iter().map(index).eq(first..first + n as u32);
        let fits = values.iter().all(|value| value.number().is_none_or(|at| at as usize <= n));
        if has_each_index && flat::side(&values, found).is_some() {
            flat::add(&values, line, Guise::Written, found)?;
        } else if has_each_index && fits && found.size().is_none_or(|size| size <= n) {
            let row = Row { is_bracketed: true, ..Row::new(values, line) };
            found.list(List { usual_base: Some(first), ..List::new(row) }, Guise::Written);
        } else {
            let placed = self.members.iter().filter_map(|one| Some(([index(one), one.value.number()?], one.line)));
            found.squares(Squares { line, ..pairs::squares(placed, true) });
        }
        Ok(())
    }

    /// One variable a square. If the false ones are there too, they show the size.
    fn matrix(&self, line: usize) -> Squares {
        let indices = || self.members.iter().flat_map(|one| one.key.indices.iter().copied());
        let (base, mut squares) = (u32::from(!indices().any(|index| index == 0)), Squares::new(line));
        for one in self.members.iter().filter(|one| one.value == Cell::Number(1)) {
            squares.add([one.key.indices[0], one.key.indices[1]], Counting::From(base), true, one.line);
        }
        let (side, len) = (indices().max().map(|last| (last - base) as usize + 1), self.members.len());
        squares.size = side.filter(|&side| squares.given.len() < len && side <= len);
        squares
    }
}
