//! Bracketed data as a tree, the same for JSON, Python, NumPy, MiniZinc, Essence, Prolog and SMT.

use super::key::Key;
use crate::notation::read::label::Label;
use crate::notation::read::lex::token::Bracket;
use crate::notation::read::row::{Cell, Row};

#[derive(Debug)]
pub(crate) enum Value {
    Cell(Cell),
    /// Bare or in quotation marks.
    Word(String),
    /// Brackets that hold only cells.
    Row(Row),
    Group(Group),
}

#[derive(Debug)]
pub(crate) struct Group {
    /// The word before the bracket, as in `queen(1,2)`.
    pub name: String,
    pub bracket: Bracket,
    pub line: usize,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub key: Option<Key>,
    pub value: Value,
    pub line: usize,
}

/// Where a value stands.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub label: Label,
    pub line: usize,
    /// Whether it is the value of a key, as in JSON.
    pub is_field: bool,
}

impl Value {
    /// The items of a group; anything else has none.
    pub fn items(&self) -> &[Item] {
        if let Self::Group(group) = self { &group.items } else { &[] }
    }

    pub fn word(&self) -> Option<&str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }

    pub fn cell(&self) -> Option<Cell> {
        if let Self::Cell(cell) = self { Some(*cell) } else { None }
    }

    pub fn number(&self) -> Option<u32> {
        self.cell()?.number()
    }

    /// The numbers of `(1, 2)` or `[1, 2]`.
    pub fn pair(&self) -> Option<[u32; 2]> {
        let Self::Row(row) = self else { return None };
        if let [Cell::Number(first), Cell::Number(second)] = row.cells[..] { Some([first, second]) } else { None }
    }

    pub fn is_compound(&self) -> bool {
        matches!(self, Self::Row(_) | Self::Group(_))
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(self, Self::Row(row) if row.cells.is_empty())
    }

    /// Whether it holds a row anywhere.
    pub fn has_cells(&self) -> bool {
        matches!(self, Self::Row(row) if row.len() > 1) || self.items().iter().any(|item| item.value.has_cells())
    }
}
