//! The inner loop: one walker against 512 sitters a layer.
//!
//! The AND of the planes of a walker's squares has a bit for each sitter that it leaves in peace.
//! The bits of each lane are counted, and the counts are added to the walker's cell of the table
//! (to *fill* it) or multiplied by that cell and summed (to *probe* it).
#![allow(unsafe_code)]

use super::planes::{EVERY_SITTER, Planes, plane_of};
use super::table::{MOST_DIGITS, Table, add_to_cell};
use super::walkers::Trie;
use crate::simd::{Line, Simd};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pass {
    Fill,
    Probe,
}

/// A walker is one word: the planes of its last three squares, and its cell. Each field is scaled
/// so that one shift or mask makes it an address.
///
/// ```text
/// 63        44 43         32 31          16 15           0
///   cell * 8    plane * 8      plane * 64     plane * 64
/// ```
pub(super) struct Walker;

impl Walker {
    pub fn on(squares: &[(usize, usize)]) -> u64 {
        let plane = |nth: usize| squares.get(nth).map_or(EVERY_SITTER, |&(row, column)| plane_of(row, column)) as u64;
        plane(0) << 6 | plane(1) << 22 | plane(2) << 35
    }

    /// There are at most 8 * 12,870 cells, which fits the field.
    #[inline(always)]
    pub fn in_cell(cell: usize) -> u64 {
        (cell as u64) << 47
    }

    /// The byte offsets of the three planes, and of the cell in a table of one digit.
    #[inline(always)]
    fn offsets(walker: u64) -> ([usize; 3], usize) {
        let planes = [(walker as u16).into(), (walker as u32 >> 16) as usize, ((walker >> 32) as usize & 0xfff) * 8];
        (planes, (walker >> 44) as usize * 8)
    }
}

/// Matches the walkers under `node` against the first `layers` layers. A fill returns 0.
pub(super) fn run<S: Simd>(
    simd: S,
    pass: Pass,
    planes: &Planes,
    layers: usize,
    trie: &Trie,
    node: usize,
    table: &mut Table,
) -> u128 {
    macro_rules! specialise {
        ($(($digits:expr, $layers:literal))+) => {
            match (pass, table.digits(), layers) {
                $((Pass::Fill, digits, $layers) if digits == $digits => subtree::<S, false, { $digits }, $layers>(simd, planes, trie, node, table),
                (Pass::Probe, digits, $layers) if digits == $digits => subtree::<S, true, { $digits }, $layers>(simd, planes, trie, node, table),)+
                _ => unreachable!("no table or batch of layers has this size"),
            }
        };
    }
    specialise!((1, 1)(1, 2)(1, 3)(1, 4)(2, 1)(2, 2)(2, 3)(2, 4)(MOST_DIGITS, 1)(MOST_DIGITS, 2)(MOST_DIGITS, 3)(
        MOST_DIGITS,
        4
    ))
}

#[inline(always)]
fn subtree<S: Simd, const PROBE: bool, const DIGITS: usize, const LAYERS: usize>(
    simd: S,
    planes: &Planes,
    trie: &Trie,
    root: usize,
    table: &mut Table,
) -> u128 {
    let cells = table.cells::<DIGITS>();
    assert!(trie.cells <= cells.len());
    simd.enter(
        #[inline(always)]
        move || {
            let top = &trie.nodes[root];
            if top.children == 0 {
                return leaf::<S, PROBE, DIGITS, LAYERS>(simd, planes, None, &trie.walkers[top.walkers()], cells);
            }
            // For each depth, the sitters that the queens from the root to there leave in peace.
            let mut peaceful = [[Line([0xff; 64]); LAYERS]; MOST_LEVELS + 1];
            let mut sum = 0;
            for node in &trie.nodes[root + 1..top.end as usize] {
                let (level, plane) =
                    (usize::from(node.depth - top.depth), plane_of(node.square.0.into(), node.square.1.into()));
                for layer in 0..LAYERS {
                    for part in 0..S::PARTS {
                        let above = simd.load(&peaceful[level - 1][layer], part);
                        let here = simd.and(above, simd.load(&planes.layers[layer][plane], part));
                        simd.store(&mut peaceful[level][layer], part, here);
                    }
                }
                if node.children == 0 {
                    let walkers = &trie.walkers[node.walkers()];
                    sum += leaf::<S, PROBE, DIGITS, LAYERS>(simd, planes, Some(peaceful[level]), walkers, cells);
                }
            }
            sum
        },
    )
}

/// The most levels of the trie that can be matched without sieving.
pub(super) const MOST_LEVELS: usize = 3;

/// A leaf has at most 8 * 16 * 15 * 14 walkers, and each adds at most 4 * 4 * 255 * 32 to a
/// 32-bit sum, which makes less than 2^32.
#[inline(always)]
fn leaf<S: Simd, const PROBE: bool, const DIGITS: usize, const LAYERS: usize>(
    simd: S,
    planes: &Planes,
    above: Option<[Line; LAYERS]>,
    walkers: &[u64],
    cells: &mut [[Line; DIGITS]],
) -> u128 {
    // Two sets of sums, so that no product waits for the one before.
    let mut sums = [[simd.no_sums(); DIGITS]; 2];
    let (pairs, odd_one) = walkers.as_chunks::<2>();
    for pair in pairs {
        step::<S, PROBE, DIGITS, LAYERS>(simd, planes, &above, pair[0], cells, &mut sums[0]);
        step::<S, PROBE, DIGITS, LAYERS>(simd, planes, &above, pair[1], cells, &mut sums[1]);
    }
    if let Some(&walker) = odd_one.first() {
        step::<S, PROBE, DIGITS, LAYERS>(simd, planes, &above, walker, cells, &mut sums[0]);
    }
    let mut sum = 0;
    for digit in 0..if PROBE { DIGITS } else { 0 } {
        sum += u128::from(simd.total(sums[0][digit]) + simd.total(sums[1][digit])) << (8 * digit);
    }
    sum
}

#[inline(always)]
fn step<S: Simd, const PROBE: bool, const DIGITS: usize, const LAYERS: usize>(
    simd: S,
    planes: &Planes,
    above: &Option<[Line; LAYERS]>,
    walker: u64,
    cells: &mut [[Line; DIGITS]],
    sums: &mut [S::Sums; DIGITS],
) {
    let (squares, cell) = Walker::offsets(walker);
    debug_assert!(cell / size_of::<Line>() < cells.len());
    // SAFETY: the trie's cells were checked against the table.
    let cell = unsafe { &mut *cells.as_mut_ptr().byte_add(cell * DIGITS) };
    for part in 0..S::PARTS {
        let mut counts = simd.splat(0);
        for layer in 0..LAYERS {
            let mut peaceful = match above {
                Some(above) => simd.load(&above[layer], part),
                None => simd.splat(0xff),
            };
            for offset in squares {
                // SAFETY: `Walker::on` makes only the offsets of planes.
                let plane = unsafe { &*planes.layers[layer].as_ptr().byte_add(offset) };
                peaceful = simd.and(peaceful, simd.load(plane, part));
            }
            counts = simd.add(counts, simd.count_ones(peaceful));
        }
        if PROBE {
            for digit in 0..DIGITS {
                sums[digit] = simd.dot(sums[digit], simd.load(&cell[digit], part), counts);
            }
        } else {
            let mut addend = [simd.splat(0); DIGITS];
            addend[0] = counts;
            add_to_cell(simd, cell, part, addend);
        }
    }
}
