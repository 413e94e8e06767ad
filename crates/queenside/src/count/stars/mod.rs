//! The colour split with lists by column set, whose last two rows are counted for many row sets at once.
//!
//! For one `q`, each colour's walker rows are covered with *stars*. On each *tile* of stars, the
//! colour with fewer queens fills a table with its counts, and the other multiplies its own by them.

mod covering;
mod finish;
mod lists;
mod pairs;
mod pass;
mod product;
mod side;
mod star;
mod table;
mod tally;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::VecDeque;
use std::rc::Rc;

use self::covering::ARM;
use self::pairs::Strides;
use self::pass::Scratch;
use self::product::{Product, Terms};
use self::side::Side;
use self::star::Cover;
use self::table::Table;
use self::tiles::Tile;
use super::colour::Colour;
use super::part::Part;
use super::plan::Unit;
use super::worker::Worker;
use super::{cost, spread};
use crate::control::Meter;
use crate::error::Result;
use crate::grid::{Grid, Kind, Set};
use crate::simd::{Block, Layers};

/// The squares of a table. Larger tiles share more of their first levels, but leave the cache.
const MOST_SQUARES: usize = 64;

/// Neighbouring units share their runs, and so their covers.
const KEPT_COVERS: usize = 40;

/// One thread's engine.
pub(crate) struct Stars<'a, S: Layers> {
    simd: S,
    grid: &'a Grid,
    colours: [Colour; 2],
    /// By their row sets, the latest last.
    covers: VecDeque<(Kind, Vec<Set>, Rc<Cover>)>,
    table_bytes: usize,
    product: Product<S>,
}

impl<S: Layers> Worker for Stars<'_, S> {
    fn count(&mut self, unit: &Unit, part: Part, meter: Meter) -> Result<u128> {
        let [u, v, p, q] = &spread::roomy(self.grid, &self.colours, unit);
        let meter = meter.keep(Unit { u, v, p, q, ..*unit }.share_of(unit));
        // Plan 1 has many `q` and few stars, and plan 2 the reverse.
        let (q, part) = if unit.q.len() > 1 { (part.deal(q, 1), Part::WHOLE) } else { (q.clone(), part) };
        let unit = Unit { u, v, p, q: &q, ..*unit };
        if unit.is_empty() {
            meter.finish();
            return Ok(0);
        }
        let (filler, meter, mut sum) = (Colour::smaller(self.grid, &unit), meter.split(q.len()), 0);
        let mut sides = self.sides(&unit, filler, meter)?;
        let costs = cost::of_colours(self.grid, &unit);
        for &q in unit.q {
            for (side, colour) in sides.iter_mut().zip(&self.colours) {
                side.set_columns(self.grid, colour, q);
            }
            let terms = Terms {
                unit: &unit,
                q,
                filler: &sides[filler],
                prober: &sides[1 - filler],
                prober_is_black: filler == 0,
            };
            sum += self.count_terms(&terms, part, costs[1 - filler] / costs[filler], meter)?;
        }
        Ok(sum)
    }

    fn bytes(&self) -> usize {
        self.product.bytes()
    }
}

impl<'a, S: Layers> Stars<'a, S> {
    pub fn new(simd: S, grid: &'a Grid, memory: usize) -> Self {
        let product = Product::new(simd, Scratch::new(simd, grid.n, memory / 8 * 5));
        Self { simd, grid, colours: Colour::both(grid), covers: VecDeque::new(), table_bytes: memory / 4, product }
    }

    /// The squares of a tile with this many `p`.
    fn squares(&self, cells: usize) -> usize {
        (self.table_bytes / Table::square_bytes(cells)).clamp(1, MOST_SQUARES)
    }

    fn sides(&mut self, unit: &Unit, filler: usize, meter: Meter) -> Result<[Side<S>; 2]> {
        let mut side = |colour: usize| {
            let strides = if colour == filler { Strides::of::<S, [u32; ARM]>() } else { Strides::of::<S, Block>() };
            let cover = self.cover(colour, unit, meter)?;
            Ok::<_, crate::error::Error>(Side::new(self.simd, self.grid, &self.colours[colour], unit, cover, strides))
        };
        Ok([side(0)?, side(1)?])
    }

    /// Every thread finds the same cover, so their parts of a unit fit together.
    fn cover(&mut self, colour: usize, unit: &Unit, meter: Meter) -> Result<Rc<Cover>> {
        let colour = &self.colours[colour];
        let (kind, rows) = if colour.is_black { (Kind::B, unit.v) } else { (Kind::A, unit.u) };
        let sets = colour.lines(kind, rows);
        let kept = self.covers.iter().position(|cover| cover.0 == kind && cover.1 == sets);
        let cover = match kept.and_then(|index| self.covers.remove(index)) {
            Some(kept) => kept.2,
            None => {
                // Any two stars must fit a tile. On a large board, no size has a quarter of all the sets.
                let most_arms = self.squares(usize::from(self.grid.all(Kind::A)) / 4 + 1).isqrt();
                Rc::new(Cover::new(self.grid, kind, &sets, most_arms, meter)?)
            }
        };
        if self.covers.len() == KEPT_COVERS {
            self.covers.pop_front();
        }
        self.covers.push_back((kind, sets, cover.clone()));
        Ok(cover)
    }

    /// `odds` is the prober's cost over the filler's.
    fn count_terms(&mut self, terms: &Terms<S>, part: Part, odds: f64, meter: Meter) -> Result<u128> {
        let whole = Tile { fillers: &terms.filler.cover.stars, probers: &terms.prober.cover.stars };
        let (tiles, mut sum) = (whole.cut(self.squares(terms.unit.p.len()), part, odds), 0);
        let cost: f64 = tiles.iter().map(|tile| tile.cost(&whole, odds)).sum();
        for tile in &tiles {
            let meter = meter.part(tile.cost(&whole, odds) / cost / (1.0 + odds));
            self.product.fill(terms, tile, meter)?;
            sum += self.product.probe(terms, tile, meter.part(odds))?;
        }
        if tiles.is_empty() {
            meter.finish();
        }
        Ok(sum)
    }
}
