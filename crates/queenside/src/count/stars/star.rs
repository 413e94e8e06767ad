//! Stars: row sets that share all but two rows, their *core*, and so share its lists.
//!
//! A star's members come in *arms* of eight. Each member has two byte lanes of a block, one for
//! each order in which two columns can take its two rows.

use std::ops::Range;

use super::covering::{ARM, Choice, choose_cores};
use super::pairs::{column_order, kind_of_pair};
use crate::bits::ones;
use crate::control::Meter;
use crate::error::Result;
use crate::grid::{Grid, Kind, Set};
use crate::simd::Block;

pub(super) struct Star {
    /// In the order in which its rows are placed.
    pub core: Vec<usize>,
    pub arms: Range<usize>,
    /// What one pass over it costs next to the others.
    pub cost: f64,
}

pub(super) struct Arm {
    /// Indices of row sets.
    pub members: Vec<usize>,
    /// The row of each lane, for one column of a pair and for the other.
    pub rows: [Block; 2],
    /// For each kind of pair of columns, all bits in the lanes whose two squares are open and at peace with each other.
    pub peaceful: Vec<Block>,
}

/// The stars of some row sets. Neighbours share the first rows of their cores.
pub(super) struct Cover {
    pub stars: Vec<Star>,
    pub arms: Vec<Arm>,
}

impl Cover {
    /// A set of fewer than two rows is a star of its own, and its own core.
    pub fn new(grid: &Grid, kind: Kind, sets: &[Set], most_arms: usize, meter: Meter) -> Result<Self> {
        // Central rows attack most, so they keep the first levels small.
        let order = grid.centre_out(kind);
        let mut choices = match sets[0].count_ones() {
            0 | 1 => {
                (0..sets.len()).map(|index| Choice { core: sets[index], members: vec![index], cost: 1.0 }).collect()
            }
            _ => choose_cores(sets, &order, |rows| grid.placements(kind, rows), rounds(grid.n, sets.len()), meter)?,
        };
        let in_order = |core: Set| Vec::from_iter(order.iter().copied().filter(|row| core >> row & 1 == 1));
        choices.sort_by_cached_key(|choice| in_order(choice.core));

        let open: Vec<Set> = (0..grid.lines(kind)).map(|row| grid.open_in(grid.line(kind, row), Kind::A)).collect();
        let columns = column_order(grid);
        let mut all = Self { stars: Vec::new(), arms: Vec::new() };
        for Choice { core, members, cost } in &choices {
            let cost_a_member = cost / members.len() as f64;
            for members in members.chunks(ARM * most_arms) {
                let (first, cost) = (all.arms.len(), cost_a_member * members.len() as f64);
                all.arms.extend(
                    members.chunks(ARM).map(|members| {
                        Arm::new(members, |member| sets[member] ^ core, &open, &columns, grid.is_empty())
                    }),
                );
                all.stars.push(Star { core: in_order(*core), arms: first..all.arms.len(), cost });
            }
        }
        Ok(all)
    }
}

impl Arm {
    /// `ray` gives a member's rows outside the core, and `open` has each row's open columns.
    /// The first column of a pair is the later of the two in `columns`.
    fn new(members: &[usize], ray: impl Fn(usize) -> Set, open: &[Set], columns: &[usize], is_empty: bool) -> Self {
        let mut arm = Self { members: members.to_vec(), rows: [[0; 16]; 2], peaceful: Vec::new() };

        for (index, &member) in members.iter().enumerate() {
            let [first, second] = Vec::from_iter(ones(ray(member)))[..] else { continue };
            for (lane, (row, other)) in (2 * index..).zip([(first, second), (second, first)]) {
                (arm.rows[0][lane], arm.rows[1][lane]) = (row as u8, other as u8);
                for (place, &a) in columns.iter().enumerate() {
                    for &b in &columns[..place] {
                        let is_peaceful = open[row] >> a & open[other] >> b & 1 == 1 && a.abs_diff(b) != second - first;
                        let kind = kind_of_pair(is_empty, a, b);
                        arm.peaceful.resize(arm.peaceful.len().max(kind + 1), [0; 16]);
                        arm.peaceful[kind][lane] = u8::MAX * u8::from(is_peaceful);
                    }
                }
            }
        }
        arm
    }
}

/// The rounds that a cover is worth: about a hundredth of a large unit's time.
fn rounds(n: usize, sets: usize) -> usize {
    (1 << n.saturating_sub(19)).min(4 * sets)
}
