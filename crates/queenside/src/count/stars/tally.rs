//! The two uses of an arm's counts: to fill a row of the table, and to multiply by one.
#![allow(unsafe_code)]

use super::covering::ARM;
use super::pairs::FACTORS;
use super::star::Arm;
use crate::simd::{Block, Layers};

/// The layers that are counted together. One column's fit the registers of every back end.
pub(super) const BATCH: usize = 11;

/// The greatest factor of a lane: weights are at most this many times an arm's least.
const MOST_FACTOR: usize = 4;

/// The colour that probes has at least half of the queens, which leaves it ten free columns at most.
const MOST_PROBED_PAIRS: usize = 45;

// A sum takes two products for each pair, of a word of two lanes and a digit.
const _: () = assert!(MOST_PROBED_PAIRS * 2 * (2 * 8 * BATCH * MOST_FACTOR) * (1 << 15) <= i32::MAX as usize);

/// What each lane's count is multiplied by, for each kind of pair.
pub(super) struct Factors<S: Layers>(pub [S::Vector; FACTORS]);

impl<S: Layers> Factors<S> {
    pub fn new(simd: S) -> Self {
        Self([simd.splat(0); FACTORS])
    }

    /// From each member's weight. `doubling` is what a doubled pair is multiplied by.
    pub fn set(&mut self, simd: S, arm: &Arm, weights: [u8; ARM], doubling: u8) {
        debug_assert!(weights.iter().all(|&weight| usize::from(weight * doubling) <= MOST_FACTOR));
        let weights = [1, doubling].map(|times| std::array::from_fn(|lane| weights[lane / 2] * times));
        simd.enter(
            #[inline(always)]
            || {
                for (factors, peaceful) in self.0.as_chunks_mut::<2>().0.iter_mut().zip(&arm.peaceful) {
                    for doubled in 0..2 {
                        factors[doubled] = simd.and(simd.repeat(&weights[doubled]), simd.repeat(peaceful));
                    }
                }
            },
        );
    }
}

/// What becomes of an arm's counts.
pub(super) trait Tally<S: Layers> {
    /// A column set's eight entries.
    type Cell;
    /// The arm, its factors, and the first cell of its row of the table, which must have this many.
    fn parts(&mut self, cells: usize) -> (&Arm, &Factors<S>, *mut Self::Cell);
    /// Takes the weighed counts of one pair of columns.
    ///
    /// # Safety
    /// `cell` must be in the row.
    unsafe fn take(simd: S, sums: S::Sums, words: S::Vector, cell: *mut Self::Cell) -> S::Sums;
    /// Takes the sums of all of a batch's pairs.
    fn settle(&mut self, simd: S, sums: S::Sums);
    /// Takes the count of a row set that is its own core.
    fn take_whole(&mut self, cell: usize, is_doubled: bool, count: usize);
}

/// Adds to the entries. The colour has at most 8 + 8 queens, so one is at most 8! * 8! < 2^31.
pub(super) struct Fill<'a, S: Layers> {
    pub arm: &'a Arm,
    pub factors: &'a Factors<S>,
    pub entries: &'a mut [[u32; ARM]],
}

impl<S: Layers> Tally<S> for Fill<'_, S> {
    type Cell = [u32; ARM];

    #[inline(always)]
    fn parts(&mut self, cells: usize) -> (&Arm, &Factors<S>, *mut Self::Cell) {
        (self.arm, self.factors, self.entries[..cells].as_mut_ptr())
    }

    #[inline(always)]
    unsafe fn take(simd: S, sums: S::Sums, words: S::Vector, cell: *mut Self::Cell) -> S::Sums {
        // SAFETY: the caller vouches for the cell, and this tally alone holds its row.
        simd.add_words(words, unsafe { &mut *cell });
        sums
    }

    #[inline(always)]
    fn settle(&mut self, _simd: S, _sums: S::Sums) {}

    fn take_whole(&mut self, cell: usize, _is_doubled: bool, count: usize) {
        self.entries[cell][0] += count as u32;
    }
}

/// Adds up the products of the counts and one digit of the entries.
pub(super) struct Probe<'a, S: Layers> {
    pub arm: &'a Arm,
    pub factors: &'a Factors<S>,
    pub digits: &'a [Block],
    /// What the products are worth.
    pub scale: u32,
    pub doubling: u8,
    pub products: i128,
}

impl<S: Layers> Tally<S> for Probe<'_, S> {
    type Cell = Block;

    #[inline(always)]
    fn parts(&mut self, cells: usize) -> (&Arm, &Factors<S>, *mut Block) {
        (self.arm, self.factors, self.digits[..cells].as_ptr().cast_mut())
    }

    #[inline(always)]
    unsafe fn take(simd: S, sums: S::Sums, words: S::Vector, cell: *mut Block) -> S::Sums {
        // SAFETY: the caller vouches for the cell, which is only read.
        simd.dot_words(sums, words, simd.repeat(unsafe { &*cell }))
    }

    #[inline(always)]
    fn settle(&mut self, simd: S, sums: S::Sums) {
        self.products += i128::from(simd.signed_total(sums));
    }

    fn take_whole(&mut self, cell: usize, is_doubled: bool, count: usize) {
        let digit = i16::from_ne_bytes([self.digits[cell][0], self.digits[cell][1]]);
        self.products += i128::from(digit) * count as i128 * i128::from(if is_doubled { self.doubling } else { 1 });
    }
}
