//! Joins a trie of walkers with 64 lanes of sitters.
//!
//! Most pairs clash, so sieve first: going down an edge drops the sitters that its queen attacks,
//! about two in three. Where a further level would cost more than it saves, build planes and match.

use super::matching::{self, MOST_LEVELS, Pass};
use super::planes::{LAYERS, Planes, SLOTS};
use super::sitters::Sitters;
use super::table::Table;
use super::walkers::{Node, Trie};
use crate::Result;
use crate::control::Meter;
use crate::count::grid::Quarter;
use crate::simd::Simd;

pub(super) struct Descent<'a, S> {
    pub simd: S,
    pub pass: Pass,
    pub quarter: &'a Quarter,
    pub trie: &'a Trie,
    /// The depth of the trie's leaves.
    pub leaf_depth: usize,
    pub planes: &'a mut Planes,
    pub table: &'a mut Table,
    pub meter: Meter<'a>,
}

impl<S: Simd> Descent<'_, S> {
    /// Joins the walkers under a node with `levels[0]`. The other levels are working space.
    pub fn join(&mut self, index: usize, levels: &mut [Sitters]) -> Result<u128> {
        let ([sitters, deeper @ ..], node) = (levels, &self.trie.nodes[index]) else {
            unreachable!("there is a level for each queen")
        };
        if sitters.len() == 0 {
            return Ok(0);
        }
        let levels_left = self.leaf_depth - usize::from(node.depth);
        if levels_left == 0 || (levels_left <= MOST_LEVELS && !is_worth_sieving(node, sitters)) {
            return Ok(self.match_all(index, sitters));
        }
        self.meter.check()?;
        let (mut child, mut sum) = (index + 1, 0);
        while child < node.end as usize {
            let Node { square: (row, column), end, .. } = self.trie.nodes[child];
            let row = self.quarter.rows[usize::from(row)];
            deeper[0].sieve(self.simd, sitters, [(row.falling + column).into(), (row.rising + column).into()]);
            sum += self.join(child, deeper)?;
            child = end as usize;
        }
        Ok(sum)
    }

    fn match_all(&mut self, index: usize, sitters: &Sitters) -> u128 {
        let Self { simd, pass, quarter, trie, .. } = *self;
        let (layers, rows) = (sitters.fullest().div_ceil(SLOTS), trie.nodes[index].rows);
        let mut sum = 0;
        for first in (0..layers).step_by(LAYERS) {
            let (batch, planes) = (LAYERS.min(layers - first), &mut *self.planes);
            simd.enter(
                #[inline(always)]
                || {
                    for layer in 0..batch {
                        planes.build(simd, sitters, first + layer, quarter, rows, layer);
                    }
                },
            );
            sum += matching::run(simd, pass, self.planes, batch, trie, index, self.table);
        }
        sum
    }
}

/// Compares the cycles that a node takes as it is with those of its children. The constants are
/// fitted to timings; they change the speed only.
fn is_worth_sieving(node: &Node, sitters: &Sitters) -> bool {
    let (build, step, survival, sieve) = (350.0, 2.0, 0.38, 80.0);
    let (walkers, children) = (node.walkers().len() as f32, f32::from(node.children));
    let (count, fullest) = (sitters.len() as f32, sitters.fullest() as f32);
    let layers_now = sitters.fullest().div_ceil(SLOTS) as f32;
    let layers_then = (fullest * survival / SLOTS as f32 + 0.6).max(1.0).min(count / 5.0);
    let now = layers_now * (build + walkers * step);
    let then = children * (sieve + count * 0.3 + layers_then * build) + layers_then * walkers * 1.6;
    then < now
}
