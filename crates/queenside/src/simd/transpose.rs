//! The transpositions from which back ends build [`Simd::slice_bits`].

use super::Simd;

/// Transposes each of the 16 by 16 matrices of bytes that the rows' blocks form.
#[inline(always)]
pub(super) fn bytes<S: Simd>(simd: S, rows: [S::Vector; 16]) -> [S::Vector; 16] {
    // A perfect shuffle rotates the eight bits of (row, byte) by one place; four swap the two.
    shuffle(simd, shuffle(simd, shuffle(simd, shuffle(simd, rows))))
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [S::Vector; 16]) -> [S::Vector; 16] {
    let mut out = rows;
    for i in 0..8 {
        [out[2 * i], out[2 * i + 1]] = simd.zip(rows[i], rows[i + 8]);
    }
    out
}

/// Shifts for a back end that has no instruction to transpose bits.
pub(super) trait Shifts: Simd {
    /// Bits may cross from one lane to the next.
    fn shift_left<const BY: i32>(self, a: Self::Vector) -> Self::Vector;
    fn shift_right<const BY: i32>(self, a: Self::Vector) -> Self::Vector;
}

/// [`Simd::slice_bits`] by shifts and masks.
#[inline(always)]
pub(super) fn bits_by_shifts<S: Shifts>(simd: S, rows: [S::Vector; 16]) -> [S::Vector; 16] {
    let bytes = bytes(simd, rows);
    let mut out = bytes;
    for half in 0..2 {
        let mut words = [bytes[0]; 8];
        for word in 0..8 {
            words[word] = bytes[2 * word + half];
        }
        swap_corners::<S, 4>(simd, &mut words, 0x0f);
        swap_corners::<S, 2>(simd, &mut words, 0x33);
        swap_corners::<S, 1>(simd, &mut words, 0x55);
        out[8 * half..][..8].copy_from_slice(&words);
    }
    out
}

/// In each lane's 8 by 8 matrix of bits, swaps the off-diagonal blocks of side `SIDE`.
#[inline(always)]
fn swap_corners<S: Shifts, const SIDE: i32>(simd: S, rows: &mut [S::Vector; 8], low_bits: u8) {
    let side = SIDE as usize;
    for pair in 0..4 {
        let i = pair / side * 2 * side + pair % side;
        let differ = simd.xor(simd.shift_right::<SIDE>(rows[i]), rows[i + side]);
        let differ = simd.and(differ, simd.splat(low_bits));
        rows[i + side] = simd.xor(rows[i + side], differ);
        rows[i] = simd.xor(rows[i], simd.shift_left::<SIDE>(differ));
    }
}
