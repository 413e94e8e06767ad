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
    /// A list of plain pairs under a name for squares. There may be millions, and an item takes ten times the memory.
    Pairs(Vec<Pair>),
}

/// Two numbers, and their line.
pub(crate) type Pair = ([u32; 2], usize);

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

impl Item {
    pub fn of_pair((numbers, line): Pair) -> Self {
        let row = Row { is_bracketed: true, ..Row::new(numbers.map(Cell::Number).into(), line) };
        Self { key: None, value: Value::Row(row), line }
    }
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
        matches!(self, Self::Row(_) | Self::Group(_) | Self::Pairs(_))
    }

    pub fn is_empty_list(&self) -> bool {
        matches!(self, Self::Row(row) if row.cells.is_empty())
    }

    /// Whether it holds a row anywhere.
    pub fn has_cells(&self) -> bool {
        matches!(self, Self::Row(row) if row.len() > 1)
            || matches!(self, Self::Pairs(_))
            || self.items().iter().any(|item| item.value.has_cells())
    }
}
