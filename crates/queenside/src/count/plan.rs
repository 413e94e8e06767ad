//! Plan 1: the units that a count is cut into, and their weights. Stored ledgers depend on it.
//!
//! White uses the A rows `u`, the B rows `v`, the A columns `p` and the B columns `q`, and black
//! uses the rest. The count is the sum over all four of `white * black * weight`, where the
//! weights stand for the terms that the board's symmetries make equal. A unit is a block of `u` by
//! a block of `v`. `docs/method.md` has the derivation.

use std::ops::Range;

use super::grid::{Grid, Kind, Set, ones};

const BLOCK: usize = 8;

/// A set of lines on one of the four axes of the sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    pub set: Set,
    block: u16,
    weight: u8,
}

/// The axes for one number of white queens on A rows.
#[derive(Debug)]
struct Axes {
    u: Vec<Entry>,
    v: Vec<Entry>,
    p: Vec<Entry>,
    q: Vec<Entry>,
}

/// The units that share a block of `u`.
#[derive(Debug)]
struct Band {
    first_id: usize,
    k: usize,
    u: Range<usize>,
    p: Range<usize>,
    q: Range<usize>,
    /// Where each unit's block of `v` starts, and where the last ends.
    v_bounds: Vec<u16>,
}

/// Which symmetries the weights stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folding {
    None,
    Odd,
    Even,
}

#[derive(Debug)]
pub(crate) struct Plan {
    pub grid: Grid,
    folding: Folding,
    axes: Vec<Axes>,
    bands: Vec<Band>,
    units: usize,
}

/// The terms of one unit: every choice of one entry from each axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit<'a> {
    pub u: &'a [Entry],
    pub v: &'a [Entry],
    pub p: &'a [Entry],
    pub q: &'a [Entry],
    pub folding: Folding,
}

impl Unit<'_> {
    /// Whether a puzzle has left it no terms.
    pub fn is_empty(&self) -> bool {
        [self.u, self.v, self.p, self.q].iter().any(|axis| axis.is_empty())
    }

    /// A term's weight is this times `column_weight`. Both are 1, 2 or 4.
    pub fn row_weight(&self, u: Entry) -> u8 {
        let off_diagonal = self.folding == Folding::Even && self.v[0].block > u.block;
        u.weight << u8::from(off_diagonal)
    }

    /// Whether the transpose of a term with this `p` is in the sum too.
    pub fn is_tied(&self, p: Entry) -> bool {
        self.folding == Folding::None || p.block == self.u[0].block
    }

    pub fn column_weight(&self, p_is_tied: bool, q: Entry) -> u8 {
        let tied = p_is_tied || (self.folding == Folding::Even && q.block == self.u[0].block);
        q.weight << u8::from(!tied)
    }
}

impl Plan {
    pub fn new(grid: Grid) -> Self {
        let (folding, last_k) = match grid.n {
            n if n < 4 || !grid.is_empty() => (Folding::None, n / 2),
            n if n % 2 == 1 => (Folding::Odd, n / 2),
            n => (Folding::Even, n / 4),
        };
        let mut axes: Vec<Axes> = (0..=last_k).map(|k| Axes::new(&grid, folding, k)).collect();
        let (mut bands, mut units) = (Vec::new(), 0);
        for (k, axes) in axes.iter().enumerate() {
            for u in block_bounds(&axes.u, 0..axes.u.len()).windows(2) {
                let band = axes.band(folding, k, u[0].into()..u[1].into(), units);
                units += band.v_bounds.len() - 1;
                bands.push(band);
            }
        }
        if folding == Folding::None {
            drop_forbidden_sets(&grid, &mut axes, &mut bands);
        }
        Self { grid, folding, axes, bands, units }
    }

    /// The number of units.
    pub fn len(&self) -> usize {
        if self.grid.n < 4 { 1 } else { self.units }
    }

    /// The terms of a unit. They come in one part, except below n = 4, where one unit holds all.
    pub fn parts(&self, id: usize) -> impl Iterator<Item = Unit<'_>> {
        let ids = if self.grid.n < 4 { 0..self.units } else { id..id + 1 };
        ids.map(|id| self.unit(id))
    }

    /// A unit's expected cost, in no particular measure: only ratios mean anything.
    pub fn cost(&self, id: usize) -> f64 {
        self.parts(id).map(|unit| super::cost::of_unit(self.grid.n, &unit)).sum()
    }

    fn unit(&self, id: usize) -> Unit<'_> {
        let band = &self.bands[self.bands.partition_point(|band| band.first_id <= id) - 1];
        let (axes, v) = (&self.axes[band.k], &band.v_bounds[id - band.first_id..]);
        Unit {
            u: &axes.u[band.u.clone()],
            v: &axes.v[v[0].into()..v[1].into()],
            p: &axes.p[band.p.clone()],
            q: &axes.q[band.q.clone()],
            folding: self.folding,
        }
    }
}

impl Axes {
    fn new(grid: &Grid, folding: Folding, k: usize) -> Self {
        let (a_sets, b_size) = (|fold| list_sets(grid, Kind::A, k, fold), k + grid.n % 2);
        let b_sets = |fold| list_sets(grid, Kind::B, b_size, fold);
        let mirrored = |entry: Entry| Entry { set: grid.mirror(Kind::A, entry.set), ..entry };
        match folding {
            Folding::None => Self { u: a_sets(false), v: b_sets(false), p: a_sets(false), q: b_sets(false) },
            Folding::Odd => {
                let u = a_sets(true);
                let images = |&entry: &Entry| [entry, mirrored(entry)].into_iter().take(entry.weight.into());
                let p = u.iter().flat_map(images).map(|entry| Entry { weight: 1, ..entry }).collect();
                Self { u, v: b_sets(false), p, q: b_sets(true) }
            }
            Folding::Even => {
                let mut p = a_sets(false);
                let mut u_len = p.len();
                if 4 * k == grid.n {
                    // Each set's complement is on the same axis, as far from the other end.
                    u_len /= 2;
                    for index in 0..u_len {
                        p[2 * u_len - 1 - index].block = p[index].block;
                    }
                }
                let u = p[..u_len].iter().map(|&entry| Entry { weight: 2, ..entry }).collect();
                let q: Vec<Entry> = p.iter().copied().map(mirrored).collect();
                Self { u, v: q.clone(), p, q }
            }
        }
    }

    fn band(&self, folding: Folding, k: usize, u: Range<usize>, first_id: usize) -> Band {
        let is_earlier = |entry: &&Entry| folding != Folding::None && entry.block < self.u[u.start].block;
        let skipped_at_end = self.p.iter().rev().take_while(is_earlier).count();
        let p = self.p.iter().take_while(is_earlier).count()..self.p.len() - skipped_at_end;
        let (q, v) = match folding {
            Folding::Even => (p.clone(), p.clone()),
            _ => (0..self.q.len(), 0..self.v.len()),
        };
        Band { first_id, k, u, p, q, v_bounds: block_bounds(&self.v, v) }
    }
}

/// Leaves out the sets that a puzzle makes impossible. The units keep their numbers and their counts.
fn drop_forbidden_sets(grid: &Grid, axes: &mut [Axes], bands: &mut [Band]) {
    // For each place in the old list, the place in the new.
    let thin = |entries: &mut Vec<Entry>, are_rows, kind| {
        let (allows, mut places) = (grid.allows(are_rows, kind), vec![0]);
        entries.retain(|entry| {
            places.push(places[places.len() - 1] + usize::from(allows(entry.set)));
            allows(entry.set)
        });
        places
    };
    for (k, axes) in axes.iter_mut().enumerate() {
        let (u, v) = (thin(&mut axes.u, true, Kind::A), thin(&mut axes.v, true, Kind::B));
        thin(&mut axes.p, false, Kind::A);
        thin(&mut axes.q, false, Kind::B);
        for band in bands.iter_mut().filter(|band| band.k == k) {
            (band.u, band.p, band.q) = (u[band.u.start]..u[band.u.end], 0..axes.p.len(), 0..axes.q.len());
            band.v_bounds.iter_mut().for_each(|bound| *bound = v[usize::from(*bound)] as u16);
        }
    }
}

/// The sets of one size, in an order in which neighbours share their central lines. With `fold`,
/// a set stands for its mirror image too.
fn list_sets(grid: &Grid, kind: Kind, size: usize, fold: bool) -> Vec<Entry> {
    let order = grid.centre_out(kind);
    let mut listed = vec![false; 1 << order.len()];
    let mut entries = Vec::new();
    // A key's highest bit is the most central line.
    for key in (0..=grid.all(kind)).rev().filter(|key| key.count_ones() as usize == size) {
        let set = ones(key).fold(0, |set: Set, bit| set | 1 << order[order.len() - 1 - bit]);
        let image = grid.mirror(kind, set);
        if !(fold && listed[usize::from(image)]) {
            listed[usize::from(set)] = true;
            let block = (entries.len() / BLOCK) as u16;
            entries.push(Entry { set, block, weight: 1 + u8::from(fold && image != set) });
        }
    }
    entries
}

fn block_bounds(axis: &[Entry], range: Range<usize>) -> Vec<u16> {
    let mut bounds = vec![range.start as u16];
    for block in axis[range].chunk_by(|a, b| a.block == b.block) {
        bounds.push(bounds[bounds.len() - 1] + block.len() as u16);
    }
    bounds
}
