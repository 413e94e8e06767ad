//! The order of a square's two numbers, as a header's words give it.

use crate::notation::read::block::Passage;
use crate::notation::read::draft::{Draft, Item, Piece};
use crate::notation::read::numbers::{BLANK, words};
use crate::notation::read::settings::Form;

/// The places of the row and the column among some words.
#[derive(Clone, Copy)]
pub(super) struct Axes {
    pub row: usize,
    pub column: usize,
    pub is_from_bottom: bool,
}

impl Axes {
    /// From words such as `col,row`, `x,y` or `file,rank`.
    pub fn named(text: &str) -> Option<Self> {
        Self::among(&words(text))
    }

    fn among(words: &[String]) -> Option<Self> {
        let find = |long: &[&str], short: &[&str]| {
            words.iter().position(|word| long.iter().any(|long| word.starts_with(long)) || short.contains(&&**word))
        };
        let (row, column) = (find(&["row", "rank"], &["y", "r"])?, find(&["col", "file"], &["x", "c"])?);
        Some(Self { row, column, is_from_bottom: words[row] == "rank" })
    }

    /// A line of a table whose header names a row and a column.
    pub fn of_table(entries: &[i32], at: Passage) -> Option<Item> {
        let header =
            (entries.len() <= 4).then_some(&at.title.text)?.split(|gap: char| !gap.is_alphanumeric() && gap != '_');
        let names = Vec::from_iter(header.filter_map(|name| words(name).into_iter().next()));
        let axes = Self::among(&names).filter(|_| names.len() == entries.len() && !entries.contains(&BLANK))?;
        let (squares, is_from_bottom) = (vec![[entries[axes.row], entries[axes.column]]], axes.is_from_bottom);
        let piece = Piece { squares, is_from_bottom, ..Piece::default() };
        Some(Item::Piece(piece, Draft::of_squares(at.line, Form::Pairs)))
    }
}
