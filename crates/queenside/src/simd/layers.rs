//! The part of the vector trait that works on lists of placements, and on 16-byte blocks.
//!
//! A placement is two 32-bit masks of diagonals, and a list keeps each in an array of its own. A
//! *layer* is the placements of which one vector holds a bit in each of the 16 lanes of a block:
//!
//! | Back end | Blocks | Placements in a byte | In a layer |
//! |---|---|---|---|
//! | AVX-512 | 4 | 8 | 32 |
//! | AVX2 | 2 | 4, since it counts bits by a table of 16 | 8 |
//! | NEON, portable | 1 | 8 | 8 |

use bytemuck::Pod;

use super::Simd;

/// The byte lanes that one shuffle can reach.
pub(crate) type Block = [u8; 16];

/// The greatest first diagonal of [`Layers::open`].
pub(crate) const LAST_WINDOW: usize = 16;

pub(crate) trait Layers: Simd {
    /// The placements that `sift` takes at once.
    const STEP: usize;
    /// The placements in a layer: a multiple of `STEP`.
    const LAYER: usize;
    /// A layer as a byte for each diagonal, with a bit for each placement.
    type Sliced: Pod;
    /// A queen, as `sift` wants her.
    type Queen: Copy;

    /// The queen on these two diagonals.
    fn queen(self, diagonals: [usize; 2]) -> Self::Queen;

    /// Copies those of `STEP` placements that share no diagonal with `queen`, adds the queen to
    /// them, and returns how many. What follows them in `to` is undefined.
    ///
    /// # Safety
    /// `STEP` masks must be readable at each of `from`, and writable at each of `to`.
    unsafe fn sift(self, from: [*const u32; 2], queen: &Self::Queen, to: [*mut u32; 2]) -> usize;

    /// Slices the first `LAYER` placements.
    fn slice(self, masks: [&[u32]; 2]) -> Self::Sliced;

    /// Lane `i` of a block has a bit for each placement that takes neither diagonal `first[0] + i`
    /// of its first mask nor `first[1] + i` of its second.
    fn open(self, layer: &Self::Sliced, first: [usize; 2]) -> Self::Vector;

    /// `count_ones`, for the bits that `open` can set.
    #[inline(always)]
    fn count_open(self, a: Self::Vector) -> Self::Vector {
        self.count_ones(a)
    }

    /// The block, in every block of a vector.
    fn repeat(self, block: &Block) -> Self::Vector;

    /// Lane `i` of each block of the result is lane `from[i]`, below 16, of the same block of `a`.
    fn shuffle(self, a: Self::Vector, from: Self::Vector) -> Self::Vector;

    /// Each 16-bit word is the sum of the products of its two lanes. A factor is at most 64.
    fn weigh(self, counts: Self::Vector, factors: Self::Vector) -> Self::Vector;

    /// Adds word `i` of every block to `entries[i]`. A word is below 4,096.
    fn add_words(self, words: Self::Vector, entries: &mut [u32; 8]);

    /// Adds the products of the signed words, two to a sum.
    fn dot_words(self, sums: Self::Sums, a: Self::Vector, b: Self::Vector) -> Self::Sums;

    /// `total`, for sums that have a sign.
    fn signed_total(self, sums: Self::Sums) -> i64;
}

/// The 16 diagonals from `first` on.
#[inline(always)]
pub(super) fn block_at(diagonals: &[u8; 32], first: usize) -> &Block {
    diagonals[first.min(LAST_WINDOW)..].first_chunk().expect("a block fits from the last window")
}

/// [`Layers::sift`], without vectors.
///
/// # Safety
/// As for that.
#[inline(always)]
pub(super) unsafe fn sift_one_by_one<S: Layers>(from: [*const u32; 2], queen: [u32; 2], to: [*mut u32; 2]) -> usize {
    let mut kept = 0;
    for index in 0..S::STEP {
        // SAFETY: `kept <= index < STEP`, and the caller vouches for that many.
        unsafe {
            let masks = [*from[0].add(index), *from[1].add(index)];
            (*to[0].add(kept), *to[1].add(kept)) = (masks[0] | queen[0], masks[1] | queen[1]);
            kept += usize::from(masks[0] & queen[0] | masks[1] & queen[1] == 0);
        }
    }
    kept
}
