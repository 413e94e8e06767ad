//! One colour's share of a tile: its walkers and its sitters, made piece by piece.
//!
//! If the whole trie fits its memory, it is made once and kept. If it or the sitters do not, the
//! work is cut at a depth of the trie, and each piece makes only the sitters that its queens spare.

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
    pieces: Pieces,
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
        let (mut forest, mut bench, mut pieces) = (None, None, Pieces::default());
        if let Some(old) = old {
            forest = Some(old.forest).filter(|_| old.walker_lines == walker_lines);
            bench = Some(old.bench).filter(|_| old.sitter_rows == sitter_rows);
            pieces = Pieces { is_whole: old.pieces.is_whole && forest.is_some(), depth: 0, trie: old.pieces.trie };
        }
        let forest = forest.unwrap_or_else(|| Forest::new(&colour.walking, &walker_lines.0, &walker_lines.1));
        let bench = bench.unwrap_or_else(|| Bench::new(&colour.sitting, &sitter_rows));
        Self { walker_lines, forest, sitter_rows, bench, pieces }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.pieces.trie.walkers[..]) + self.pieces.trie.nodes.capacity() * size_of::<Node>()
    }

    /// Whether each batch has to make its walkers anew.
    pub fn is_in_pieces(&self) -> bool {
        self.pieces.depth > 0
    }

    pub fn run<S: Simd>(&mut self, mut batch: Batch<S>, meter: Meter) -> Result<u128> {
        let leaf_depth = (self.walker_lines.0[0].count_ones() as usize).saturating_sub(TAIL);
        let lists = Lists { forest: &self.forest, bench: &self.bench, leaf_depth };
        self.pieces.run(&mut batch, &lists, self.forest.root(), 0, meter)
    }
}

struct Lists<'a> {
    forest: &'a Forest,
    bench: &'a Bench,
    leaf_depth: usize,
}

impl Pieces {
    /// Joins the walkers of a branch with the groups from `next` on.
    fn run<S: Simd>(
        &mut self,
        batch: &mut Batch<S>,
        lists: &Lists,
        branch: Branch,
        mut next: usize,
        meter: Meter,
    ) -> Result<u128> {
        let (simd, colour, groups) = (batch.simd, batch.colour, batch.groups);
        let (meter, mut sum) = (meter.split(groups.len() - next), 0);
        if branch.depth >= self.depth && self.plant(batch, lists.forest, branch) {
            while next < groups.len() {
                meter.check()?;
                if !self.trie.nodes.is_empty() {
                    let Scratch { seating, levels, planes } = batch.scratch;
                    let (columns, is_leaf) = (colour.lines(Kind::B, groups[next]), branch.depth == lists.leaf_depth);
                    if seating
                        .seat(simd, &colour.sitting, lists.bench, &columns, branch.taken, is_leaf, &mut levels[0])
                        .is_err()
                    {
                        break;
                    }
                    let (pass, table, leaf_depth) = (batch.pass, &mut batch.tables[next], lists.leaf_depth);
                    sum += Descent {
                        simd,
                        pass,
                        quarter: &colour.walking,
                        trie: &self.trie,
                        leaf_depth,
                        planes,
                        table,
                        meter,
                    }
                    .join(0, levels)?;
                }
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

    /// Makes `trie` hold the branch, if it fits.
    fn plant<S: Simd>(&mut self, batch: &Batch<S>, forest: &Forest, branch: Branch) -> bool {
        let is_root = branch.depth == 0;
        let fits = (is_root && self.is_whole)
            || self.trie.plant(batch.simd, &batch.colour.walking, forest, branch, batch.budget.trie_bytes).is_ok();
        self.is_whole = is_root && fits;
        fits
    }
}
