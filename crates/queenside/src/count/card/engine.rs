//! Stars on one stream of a card: many units of one `q` at once, each with a count of its own.

use std::collections::HashMap;
use std::sync::Arc;

use super::cover::{Covers, Star};
use super::layout::{CELL_BYTES, MOST_MEMBERS, Page, Sums};
use super::rectangle::{Rectangle, Run, runs_of};
use super::side::Side;
use super::stack::Stack;
use super::tile::{Batch, Tile};
use crate::control::Meter;
use crate::count::colour::Colour;
use crate::count::counter::Counted;
use crate::count::part::Part;
use crate::count::plan::{Entry, Unit};
use crate::count::spread;
use crate::cuda::Kernel;
use crate::error::Result;
use crate::grid::{Grid, Kind};

/// A tile has up to three tables, each within this share of the memory. The levels have the rest.
const SHARES: usize = 4;

/// By the run of `u` and of `v`.
type Totals = HashMap<[Run; 2], u128>;

pub(super) struct Engine {
    pub stack: Stack,
    covers: Covers,
    pub strain: Strain,
}

/// What sends a small board down the paths of a large one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strain {
    /// Of the placement of no queens, for the filler and the prober. They multiply its lists, and so the count.
    pub copies: [usize; 2],
    /// The finish is by a kernel with this many free columns or more, where there is one.
    pub least_width: usize,
}

impl Strain {
    pub const NONE: Self = Self { copies: [1; 2], least_width: 0 };

    /// What a count is multiplied by.
    pub fn factor(self) -> u128 {
        self.copies[0] as u128 * self.copies[1] as u128
    }
}

/// Whether each colour has the two walkers that a finish needs.
pub(super) fn can_count(grid: &Grid, unit: &Unit) -> bool {
    let white = unit.u[0].set.count_ones() as usize;
    white >= 2 && grid.lines(Kind::A) - white >= 2
}

/// The least memory with which a stream counts any unit of a board.
pub(super) fn least_bytes(grid: &Grid) -> usize {
    let lines = grid.lines(Kind::B);
    let most_sets = (0..lines / 2).fold(1, |sets, taken| sets * (lines - taken) / (taken + 1));
    let table = MOST_MEMBERS * ((most_sets + 1) * CELL_BYTES + size_of::<Sums>());
    // A level needs the spans of one node, and a page for each list that one page can lead to.
    let level = 4 * (8 * most_sets + 64).max(6 * size_of::<Page>());
    // Under 150 words for each column set, in each colour.
    let sides = (1200 << lines) + (1 << 18);
    sides + SHARES * (table + grid.n * level)
}

impl Engine {
    pub fn new(stack: Stack) -> Self {
        Self { stack, covers: Covers::default(), strain: Strain::NONE }
    }

    /// The units have the same `q` and `p`.
    pub fn count(&mut self, grid: &Grid, units: &[Unit], part: Part, meter: Meter) -> Result<Counted> {
        let (rectangles, mut totals, mut seconds) = (Rectangle::all(units), Totals::new(), 0.0);
        let area: f64 = rectangles.iter().map(Rectangle::area).sum();
        for rectangle in &rectangles {
            let (colours, whole) =
                (Colour::both(grid), Unit { u: &rectangle.axes[0], v: &rectangle.axes[1], ..units[0] });
            let [u, v, p, q] = &spread::roomy(grid, &colours, &whole);
            let unit = Unit { u, v, p, q, ..whole };
            let meter = meter.part(rectangle.area() / area).keep(unit.share_of(&whole));
            if !unit.is_empty() {
                let terms = Terms { grid, colours, filler: Colour::smaller(grid, &unit), unit, rectangle };
                seconds += self.count_terms(&terms, part, &mut totals, meter)?;
            }
        }
        let values = units.iter().map(|unit| totals.get(&runs_of(unit)).copied().unwrap_or(0)).collect();
        Ok(Counted { values, seconds, card: Some(self.stack.card.listed.uuid) })
    }

    /// Returns the card's seconds.
    fn count_terms(&mut self, terms: &Terms, part: Part, totals: &mut Totals, meter: Meter) -> Result<f64> {
        let Terms { grid, colours, filler, unit, .. } = terms;
        let covers = [
            self.covers.of(grid, Kind::A, colours[0].lines(Kind::A, unit.u), meter)?,
            self.covers.of(grid, Kind::B, colours[1].lines(Kind::B, unit.v), meter)?,
        ];
        let own = Tile { fillers: &covers[*filler], probers: &covers[1 - filler] }.part(part);
        if own.squares() == 0 {
            meter.finish();
            return Ok(0.0);
        }
        let (strain, card) = (self.strain, Arc::clone(&self.stack.card));
        self.stack.scope(|stack| {
            let batch = batch(terms, strain, stack)?;
            let tiles = own.cut(stack.free_bytes() / SHARES / (batch.cells * CELL_BYTES + size_of::<Sums>()));
            let count = |&tile: &Tile| {
                stack.scope(|stack| terms.count(tile, &batch, totals, stack, meter))?;
                meter.part(tile.squares() as f64 / own.squares() as f64).finish();
                Ok(())
            };
            let (counted, seconds) = card.timed(|| tiles.iter().try_for_each(count));
            counted.map(|()| seconds)
        })
    }
}

/// The terms of a rectangle that have room for their queens. White's stars are of `u`, and black's of `v`.
struct Terms<'a> {
    grid: &'a Grid,
    colours: [Colour; 2],
    filler: usize,
    unit: Unit<'a>,
    rectangle: &'a Rectangle,
}

impl Terms<'_> {
    /// The card adds up the products of those fillers that have the same run and weights.
    fn count(&self, tile: Tile, batch: &Batch, totals: &mut Totals, stack: &mut Stack, meter: Meter) -> Result<()> {
        let Self { filler, unit, rectangle, .. } = *self;
        let members = |stars: &[Star], colour: usize| {
            let members = stars.iter().flat_map(|star| &star.members);
            Vec::from_iter(members.map(|member| [unit.u, unit.v][colour][member.index]))
        };
        let class = |entry| (rectangle.run_of(filler, entry), unit.weight_class(entry));
        let ((classes, examples), probers) =
            (classify(&members(tile.fillers, filler), class), members(tile.probers, 1 - filler));
        for (example, products) in examples.into_iter().zip(tile.count(batch, &classes, stack, meter)?) {
            for (&prober, product) in probers.iter().zip(products) {
                let (u, v) = if filler == 0 { (example, prober) } else { (prober, example) };
                let weight = unit.row_weight(u, v) * unit.column_weight(true, unit.q[0]);
                *totals.entry([rectangle.run_of(0, u), rectangle.run_of(1, v)]).or_default() +=
                    product * u128::from(weight);
            }
        }
        Ok(())
    }
}

fn batch(terms: &Terms, strain: Strain, stack: &mut Stack) -> Result<Batch> {
    let Terms { grid, colours, filler, unit, .. } = terms;
    let card = Arc::clone(&stack.card);
    let mut side = |colour, kernels: &[(usize, Kernel)], copies| {
        let narrow = kernels.partition_point(|kernel| kernel.0 < strain.least_width).min(kernels.len() - 1);
        Side::new(grid, colour, unit, &kernels[narrow..], copies, stack)
    };
    let is_doubled = Vec::from_iter([0].into_iter().chain(unit.p.iter().map(|&p| u8::from(!unit.is_tied(p)))));
    Ok(Batch {
        filler: side(&colours[*filler], &card.fills, strain.copies[0])?,
        prober: side(&colours[1 - filler], &card.probes, strain.copies[1])?,
        cells: is_doubled.len(),
        is_doubled: stack.push(&is_doubled)?,
    })
}

/// A number for each entry, which those with the same key share, and an entry for each number.
fn classify<K: PartialEq>(entries: &[Entry], key: impl Fn(Entry) -> K) -> (Vec<usize>, Vec<Entry>) {
    let mut known: Vec<(K, Entry)> = Vec::new();
    let class = |&entry: &Entry| {
        let own = key(entry);
        known.iter().position(|class| class.0 == own).unwrap_or_else(|| {
            known.push((own, entry));
            known.len() - 1
        })
    };
    (entries.iter().map(class).collect(), known.into_iter().map(|class| class.1).collect())
}
