//! Planes: for each square that a walker can stand on, the sitters that do not attack it.
//!
//! A plane has a byte for each lane and a bit for each sitter. A lane's first eight sitters are
//! in layer 0, the next eight in layer 1, and so on:
//!
//! ```text
//!            lane 0    lane 1    lane 2   ...  lane 63
//! layer 0   01001101  00000110  00000000       00010011
//! layer 1   00000010  00000000  00000000       00000000
//! ```
#![allow(unsafe_code)]

use super::sitters::Sitters;
use crate::count::grid::{Quarter, Set, ones};
use crate::simd::{LANES, Line, Simd};

/// The sitters of a lane that one layer holds.
pub(super) const SLOTS: usize = 8;

/// The layers that are matched at once.
pub(super) const LAYERS: usize = 4;

/// The plane of no square: it has a bit for every sitter.
pub(super) const EVERY_SITTER: usize = 256;

pub(super) fn plane_of(row: usize, column: usize) -> usize {
    16 * row + column
}

pub(super) struct Planes {
    pub layers: [[Line; EVERY_SITTER + 1]; LAYERS],
    /// For each diagonal, the sitters that stand on it.
    diagonals: [Line; 64],
}

impl Planes {
    pub fn new() -> Box<Self> {
        Box::new(Self { layers: [[Line::ZERO; EVERY_SITTER + 1]; LAYERS], diagonals: [Line::ZERO; 64] })
    }

    /// Builds the planes of `rows` for one layer of the sitters, into `self.layers[into]`.
    #[inline(always)]
    pub fn build<S: Simd>(
        &mut self,
        simd: S,
        sitters: &Sitters,
        layer: usize,
        quarter: &Quarter,
        rows: Set,
        into: usize,
    ) {
        let (bounds, len, planes) = (sitters.bounds(), sitters.len() as u32, &mut self.layers[into]);
        let (mut at, mut filled) = ([0; LANES], Line::ZERO);
        for lane in 0..LANES {
            let end = bounds[lane + 1].min(len);
            at[lane] = bounds[lane].wrapping_add((SLOTS * layer) as u32).min(end);
            filled.0[lane] = !(u32::MAX << (end - at[lane]).min(SLOTS as u32)) as u8;
        }
        planes[EVERY_SITTER] = filled;

        for (words, diagonals) in sitters.arrays().zip(self.diagonals.as_chunks_mut::<16>().0) {
            for part in 0..S::PARTS {
                let mut blocks = [simd.splat(0); 16];
                for (lane, blocks) in blocks.iter_mut().enumerate() {
                    // SAFETY: no offset is past `len`, and eight more words follow it.
                    *blocks = unsafe { simd.load_blocks(words.as_ptr(), &at[part * S::BYTES + lane..]) };
                }
                let sliced = simd.slice_bits(blocks);
                for diagonal in 0..16 {
                    simd.store(&mut diagonals[diagonal], part, sliced[diagonal]);
                }
            }
        }

        for index in ones(rows) {
            let row = quarter.rows[index];
            let falling = &self.diagonals[row.falling.into()..][..quarter.width];
            let rising = &self.diagonals[row.rising.into()..][..quarter.width];
            for (column, plane) in planes[plane_of(index, 0)..][..quarter.width].iter_mut().enumerate() {
                for part in 0..S::PARTS {
                    let safe = simd.and_not(simd.load(&filled, part), simd.load(&falling[column], part));
                    simd.store(plane, part, simd.and_not(safe, simd.load(&rising[column], part)));
                }
            }
        }
    }
}
