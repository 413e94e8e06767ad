//! One colour's share of a unit: its stars, and what every pass over them needs.

use std::rc::Rc;

use super::lists::Row;
use super::pairs::{Pairs, Strides};
use super::star::Cover;
use crate::count::colour::Colour;
use crate::count::plan::{Entry, Unit};
use crate::count::stage::Stage;
use crate::grid::{Grid, Kind, Set};
use crate::simd::Layers;

pub(super) struct Side<S: Layers> {
    pub cover: Rc<Cover>,
    /// The row sets of the sitters: one for each member of the other colour's stars.
    sitter_sets: Vec<Set>,
    /// Each row of the sitters' kind with its number, from the centre out.
    sitter_rows: Vec<(usize, Row<S>)>,
    sitter_stages: Vec<Stage>,
    pub walker_rows: Vec<Row<S>>,
    pub walker_stages: Vec<Stage>,
    /// `None` if the walkers are too few to finish.
    pub pairs: Option<Pairs>,
    /// For each `p`, whether it is not tied.
    pub is_doubled: Vec<bool>,
}

impl<S: Layers> Side<S> {
    pub fn new(simd: S, grid: &Grid, colour: &Colour, unit: &Unit, cover: Rc<Cover>, strides: Strides) -> Self {
        let (walking, sitting) = if colour.is_black { (Kind::B, Kind::A) } else { (Kind::A, Kind::B) };
        let row = |kind, index, columns| Row::new(simd, grid, grid.line(kind, index), columns);
        let wanted = colour.lines(Kind::A, unit.p);
        let walker_stages = Stage::all(&wanted, grid.lines(Kind::A));
        let is_doubled: Vec<bool> = unit.p.iter().map(|&p| !unit.is_tied(p)).collect();
        let core = walker_stages.len().checked_sub(3).map(|size| &walker_stages[size]);
        Self {
            cover,
            sitter_sets: colour.lines(sitting, if colour.is_black { unit.u } else { unit.v }),
            sitter_rows: grid.centre_out(sitting).into_iter().map(|at| (at, row(sitting, at, Kind::B))).collect(),
            sitter_stages: Vec::new(),
            walker_rows: (0..grid.lines(walking)).map(|index| row(walking, index, Kind::A)).collect(),
            pairs: core.map(|core| Pairs::new(grid, walking, &core.sets, &wanted, &is_doubled, strides)),
            walker_stages,
            is_doubled,
        }
    }

    /// Seats the sitters on the columns that a `q` gives them.
    pub fn set_columns(&mut self, grid: &Grid, colour: &Colour, q: Entry) {
        self.sitter_stages = Stage::all(&colour.lines(Kind::B, &[q]), grid.lines(Kind::B));
    }

    /// The rows of one set of sitters in the order in which they are placed, each with its stage.
    pub fn seats(&self, sitters: usize) -> Vec<(&Stage, &Row<S>)> {
        let rows = self.sitter_rows.iter().filter(|row| self.sitter_sets[sitters] >> row.0 & 1 == 1);
        self.sitter_stages[1..].iter().zip(rows.map(|row| &row.1)).collect()
    }
}
