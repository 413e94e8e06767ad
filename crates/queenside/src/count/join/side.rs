//! One colour's share of a tile: its walkers and its sitters, made piece by piece.
//!
//! If the whole trie fits its memory, it is made once and kept. If it or the sitters do not, the
//! work is cut at a depth of the trie, and each piece makes only the sitters that its queens spare.

use std::collections::HashMap;

use super::descent::Descent;
use super::matching::Pass;
use super::planes::Planes;
use super::seating::{Bench, Seating};
use super::sitters::Sitters;
use super::table::Table;
use super::tails::TAIL;
use super::walkers::{Branch, Forest, Node, Trie};
use super::{Budget, SETS};
use crate::Result;
use crate::control::Meter;
use crate::count::colour::Colour;
use crate::count::grid::{Grid, Kind, Set};
use crate::count::plan::Entry;
use crate::simd::Simd;

/// What a thread's two colours take turns to use.
pub(super) struct Scratch {
    seating: Seating,
    /// The sitters at each depth of the trie.
    levels: Vec<Sitters>,
    planes: Box<Planes>,
}

impl Scratch {
    pub fn new(grid: &Grid, budget: Budget) -> Self {
        let levels = (0..=grid.lines(Kind::A)).map(|_| Sitters::new(grid.n)).collect();
        Self { seating: Seating::new(grid.lines(Kind::B), budget.sitters), levels, planes: Planes::new() }
    }

    pub fn bytes(&self) -> usize {
        self.seating.bytes() + self.levels.iter().map(Sitters::bytes).sum::<usize>() + size_of::<Planes>()
    }
}

/// The lists that follow from a tile's lines. Those that the next tile shares are kept.
pub(super) struct Side {
    walker_lines: (Vec<Set>, Vec<Set>),
    forest: Forest,
    sitter_rows: Vec<Set>,
    bench: Bench,
    kept: Option<Kept>,
    pieces: Pieces,
}

/// The sitters of whole groups, by their column sets. They are kept once a tile has shared its
/// sitters' rows with the one before, as all the units of a band do for one colour.
#[derive(Default)]
struct Kept {
    groups: HashMap<Vec<Set>, Sitters>,
    bytes: usize,
}

#[derive(Default)]
struct Pieces {
    trie: Trie,
    /// Whether `trie` holds the whole forest.
    is_whole: bool,
    /// The depth at which pieces are known to be needed.
    depth: usize,
}

/// One pass of one colour over some groups of eight column sets, each with its table.
pub(super) struct Batch<'a, S> {
    pub simd: S,
    pub pass: Pass,
    pub colour: &'a Colour,
    pub budget: Budget,
    pub scratch: &'a mut Scratch,
    pub groups: &'a [&'a [Entry]],
    pub tables: &'a mut [Table],
}

impl Side {
    pub fn new(old: Option<Self>, colour: &Colour, u: &[Entry], v: &[Entry], p: &[Entry]) -> Self {
        debug_assert!(u.len() <= SETS && v.len() <= SETS);
        let (walker_rows, sitter_rows) = colour.rows(u, v);
        let walker_lines = (walker_rows, colour.lines(Kind::A, p));
        let (mut forest, mut bench, mut kept, mut pieces) = (None, None, None, Pieces::default());
        if let Some(old) = old {
            forest = Some(old.forest).filter(|_| old.walker_lines == walker_lines);
            bench = Some(old.bench).filter(|_| old.sitter_rows == sitter_rows);
            kept = bench.is_some().then(|| old.kept.unwrap_or_default());
            pieces = Pieces { is_whole: old.pieces.is_whole && forest.is_some(), depth: 0, trie: old.pieces.trie };
        }
        let forest = forest.unwrap_or_else(|| Forest::new(&colour.walking, &walker_lines.0, &walker_lines.1));
        let bench = bench.unwrap_or_else(|| Bench::new(&colour.sitting, &sitter_rows));
        Self { walker_lines, forest, sitter_rows, bench, kept, pieces }
    }

    pub fn bytes(&self) -> usize {
        self.kept.as_ref().map_or(0, |kept| kept.bytes)
            + size_of_val(&self.pieces.trie.walkers[..])
            + self.pieces.trie.nodes.capacity() * size_of::<Node>()
    }

    /// Whether each batch has to make its walkers anew.
    pub fn is_in_pieces(&self) -> bool {
        self.pieces.depth > 0
    }

    pub fn run<S: Simd>(&mut self, mut batch: Batch<S>, meter: Meter) -> Result<u128> {
        let leaf_depth = (self.walker_lines.0[0].count_ones() as usize).saturating_sub(TAIL);
        let mut lists = Lists { forest: &self.forest, bench: &self.bench, kept: self.kept.as_mut(), leaf_depth };
        self.pieces.run(&mut batch, &mut lists, self.forest.root(), 0, meter)
    }
}

struct Lists<'a> {
    forest: &'a Forest,
    bench: &'a Bench,
    kept: Option<&'a mut Kept>,
    leaf_depth: usize,
}

impl Pieces {
    /// Joins the walkers of a branch with the groups from `next` on.
    fn run<S: Simd>(
        &mut self,
        batch: &mut Batch<S>,
        lists: &mut Lists,
        branch: Branch,
        mut next: usize,
        meter: Meter,
    ) -> Result<u128> {
        let (colour, groups) = (batch.colour, batch.groups);
        let (meter, mut sum) = (meter.split(groups.len() - next), 0);
        if branch.depth >= self.depth && self.plant(batch, lists.forest, branch, meter)? {
            while next < groups.len() {
                meter.check()?;
                let Some(products) = self.join_group(batch, lists, branch, next, meter)? else { break };
                sum += products;
                meter.finish();
                next += 1;
            }
        }
        if next < groups.len() {
            self.depth = self.depth.max(branch.depth + 1);
            let children: Vec<Branch> = lists.forest.children(&colour.walking, branch).collect();
            let meter = meter.part((groups.len() - next) as f64).split(children.len());
            if children.is_empty() {
                meter.finish();
            }
            for child in children {
                sum += self.run(batch, lists, child, next, meter)?;
            }
        }
        Ok(sum)
    }

    /// Joins the trie with one group, unless that has too many sitters.
    fn join_group<S: Simd>(
        &self,
        batch: &mut Batch<S>,
        lists: &mut Lists,
        branch: Branch,
        group: usize,
        meter: Meter,
    ) -> Result<Option<u128>> {
        let Batch { simd, pass, colour, budget, .. } = *batch;
        let (Scratch { seating, levels, planes }, columns) =
            (&mut *batch.scratch, colour.lines(Kind::B, batch.groups[group]));
        let ([seated, levels @ ..], false) = (&mut levels[..], self.trie.nodes.is_empty()) else { return Ok(Some(0)) };
        let mut kept = lists.kept.as_deref_mut().filter(|_| branch.depth == 0);
        if !kept.as_ref().is_some_and(|kept| kept.groups.contains_key(&columns)) {
            let is_leaf = branch.depth == lists.leaf_depth;
            if seating.seat(simd, &colour.sitting, lists.bench, &columns, branch.taken, is_leaf, seated).is_err() {
                return Ok(None);
            }
            if let Some(kept) = kept.as_mut().filter(|kept| kept.bytes + seated.bytes() <= budget.kept_bytes) {
                kept.bytes += kept.groups.entry(columns.clone()).or_insert(seated.copy()).bytes();
            }
        }
        let sitters = kept.and_then(|kept| kept.groups.get(&columns)).unwrap_or(seated);
        let (quarter, trie, table, leaf_depth) =
            (&colour.walking, &self.trie, &mut batch.tables[group], lists.leaf_depth);
        Descent { simd, pass, quarter, trie, leaf_depth, planes, table, meter }.join(0, sitters, levels).map(Some)
    }

    /// Makes `trie` hold the branch, if it fits.
    fn plant<S: Simd>(&mut self, batch: &Batch<S>, forest: &Forest, branch: Branch, meter: Meter) -> Result<bool> {
        let is_root = branch.depth == 0;
        meter.check()?;
        let fits = (is_root && self.is_whole)
            || self.trie.plant(batch.simd, &batch.colour.walking, forest, branch, batch.budget.trie_bytes).is_ok();
        self.is_whole = is_root && fits;
        Ok(fits)
    }
}
