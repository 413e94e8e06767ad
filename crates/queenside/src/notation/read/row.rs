//! A row of numbers or squares. Whether it is a list, a pair or a part of a grid is for the forms to say.

use super::fault::{Fault, fault, quoted};
use super::label::Label;
use super::lex::token::{Symbol, Token};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cell {
    Number(u32),
    /// Without its sign.
    Negative(u32),
    /// `null` or `None`.
    Nothing,
    Square(Symbol),
    /// An empty field.
    Blank,
    /// Stands in for what could not be read.
    Unknown,
}

pub(super) const FILLERS: [Cell; 3] = [Cell::Square(Symbol::Dash), Cell::Square(Symbol::Underscore), Cell::Blank];

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub cells: Vec<Cell>,
    pub line: usize,
    pub label: Label,
    /// What is wrong with the first cell that is unknown.
    pub slip: Option<Box<Fault>>,
    pub is_bracketed: bool,
    pub is_indented: bool,
}

impl Cell {
    #[inline]
    pub fn of(token: Token) -> Option<Self> {
        Some(match token {
            Token::Number(value) => Self::Number(value),
            Token::Negative(value) => Self::Negative(value),
            Token::Truth(truth) => Self::Number(truth.into()),
            Token::Nothing => Self::Nothing,
            Token::Square(symbol) => Self::Square(symbol),
            _ => return None,
        })
    }

    /// The squares of a word such as `.Q..` or `0100`.
    pub fn each_of(word: &str) -> impl Iterator<Item = Self> {
        word.chars().map(|square| Token::of_square(square).and_then(Self::of).unwrap_or(Self::Unknown))
    }

    pub fn number(self) -> Option<u32> {
        if let Self::Number(value) = self { Some(value) } else { None }
    }

    /// Whether it can be an entry of a list.
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Number(_) | Self::Negative(_) | Self::Nothing)
    }

    pub fn is_empty_row(self) -> bool {
        matches!(self, Self::Negative(1) | Self::Nothing)
    }

    pub fn is_bit(self) -> bool {
        matches!(self, Self::Number(0 | 1))
    }

    pub fn is_square(self) -> bool {
        matches!(self, Self::Square(_))
    }
}

impl Row {
    pub fn new(cells: Vec<Cell>, line: usize) -> Self {
        Self { cells, line, ..Self::default() }
    }

    /// The row of a word such as `.Q..`.
    pub fn of_word(word: &str, line: usize) -> Self {
        let mut cells = Vec::with_capacity(word.len());
        cells.extend(Cell::each_of(word));
        Self::new(cells, line)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// Keeps the first word that could not be read.
    pub fn blame(&mut self, word: &str, line: usize) {
        let fault = || match word.trim_matches('|') {
            "..." => fault!(line, CutShort, "the list is abbreviated with \"...\"; have it printed in full"),
            _ => fault!(line, Unreadable, "{} is not a whole number or a row of squares such as .Q.#", quoted(word)),
        };
        self.slip.get_or_insert_with(|| fault().into());
    }

    /// One symbol among the entries of a list is a slip, and does not make a grid of it.
    pub fn blame_stray_square(&mut self) {
        let [Cell::Number(_), inner @ .., _] = &self.cells[..] else { return };
        let is_stray =
            |cell: &Cell| matches!(cell, Cell::Square(symbol) if !matches!(symbol, Symbol::Queen | Symbol::Hash));
        if let Some(at) = self.cells.iter().position(is_stray)
            && inner.iter().any(|cell| matches!(cell, Cell::Number(2..)))
            && self.cells.iter().filter(|cell| !cell.is_entry()).count() == 1
        {
            self.cells[at] = Cell::Unknown;
            self.slip
                .get_or_insert_with(|| fault!(self.line, Unreadable, "entry {} is not a whole number", at + 1).into());
        }
    }

    pub fn is_bits(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_bit())
    }

    /// Whether it can only be a part of a grid.
    pub fn is_drawn(&self) -> bool {
        self.cells.iter().any(|cell| matches!(cell, Cell::Square(_) | Cell::Blank))
    }

    /// Whether the numbers count up from 0 or 1, as the labels of columns do.
    pub fn is_ruler(&self) -> bool {
        let filled = || self.cells.iter().filter(|&&cell| cell != Cell::Blank);
        (0..2).any(|first| filled().zip(first..).all(|(&cell, number)| cell == Cell::Number(number)))
            && filled().count() >= 2
    }

    /// Whether it is a ruler that cannot be a row of 0 and 1.
    pub fn is_label_line(&self) -> bool {
        self.is_ruler() && self.cells.contains(&Cell::Number(2))
    }

    /// What fills a line that may be a rule or a gap, and not a row.
    pub fn filler(&self) -> Option<Cell> {
        let mut filled = self.cells.iter().copied().filter(|&cell| cell != Cell::Blank);
        let first = filled.next().unwrap_or(Cell::Blank);
        (FILLERS.contains(&first) && filled.all(|cell| cell == first)).then_some(first)
    }
}

/// Whether the cells are each of `0..n` or each of `1..=n` once, and so surely a board of their own size.
pub(super) fn is_permutation(cells: &[Cell]) -> bool {
    let (n, mut seen) = (cells.len(), vec![false; cells.len() + 1]);
    let is_new = |cell: &Cell| {
        cell.number().and_then(|value| seen.get_mut(value as usize)).is_some_and(|seen| !std::mem::replace(seen, true))
    };
    n >= 4 && cells.iter().all(is_new) && seen[0] != seen[n]
}
