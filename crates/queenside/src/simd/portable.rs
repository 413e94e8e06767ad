//! 16 lanes, for any processor. The `wide` crate maps them to NEON, SSE2, WebAssembly or plain code.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16, u16x8};

use super::Simd;
use super::transpose::{self, Shifts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

/// Defines always-inlined methods.
macro_rules! inlined {
    ($($method:item)+) => { $(#[inline(always)] $method)+ };
}

impl Simd for Portable {
    type Vector = u8x16;
    type Sums = i32x4;
    const BYTES: usize = 16;

    #[inline(never)]
    fn enter<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    inlined! {
        fn splat(self, byte: u8) -> u8x16 { u8x16::splat(byte) }
        fn and(self, a: u8x16, b: u8x16) -> u8x16 { a & b }
        fn xor(self, a: u8x16, b: u8x16) -> u8x16 { a ^ b }
        fn and_not(self, a: u8x16, b: u8x16) -> u8x16 { a & (b ^ self.splat(0xff)) }
        fn add(self, a: u8x16, b: u8x16) -> u8x16 { a + b }
        fn add_saturating(self, a: u8x16, b: u8x16) -> u8x16 { a.saturating_add(b) }
        fn max(self, a: u8x16, b: u8x16) -> u8x16 { a.max(b) }
        fn is_less(self, a: u8x16, b: u8x16) -> u8x16 { b.saturating_sub(a).min(self.splat(1)) }
        fn zip(self, a: u8x16, b: u8x16) -> [u8x16; 2] { [u8x16::unpack_low(a, b), u8x16::unpack_high(a, b)] }
        fn no_sums(self) -> i32x4 { i32x4::splat(0) }
        fn total(self, sums: i32x4) -> u64 { sums.to_array().iter().map(|&sum| u64::from(sum as u32)).sum() }

        fn count_ones(self, a: u8x16) -> u8x16 {
            // One instruction on Arm, and a few shifts and masks elsewhere.
            let mut lanes = a.to_array();
            for lane in &mut lanes {
                *lane = lane.count_ones() as u8;
            }
            u8x16::new(lanes)
        }

        fn dot(self, sums: i32x4, digits: u8x16, counts: u8x16) -> i32x4 {
            let (digits, counts, low): (u16x8, u16x8, _) = (cast(digits), cast(counts), u16x8::splat(0xff));
            // A pair of products is at most 2 * 255 * 64, so it fits 15 bits.
            let pairs: u16x8 = (digits & low) * (counts & low) + (digits >> 8) * (counts >> 8);
            sums + cast::<u16x8, i16x8>(pairs).dot(i16x8::splat(1))
        }

        unsafe fn load_blocks(self, words: *const u16, at: &[u32]) -> u8x16 {
            // SAFETY: the caller vouches for the words.
            let words = unsafe { words.add(at[0] as usize).cast::<[u16; 8]>().read() };
            cast(words.map(u16::to_le))
        }

        fn slice_bits(self, rows: [u8x16; 16]) -> [u8x16; 16] {
            transpose::bits_by_shifts(self, rows)
        }

        fn both_clear(self, a: &[u16; 32], a_bit: u16, b: &[u16; 32], b_bit: u16) -> u32 {
            (0..32).fold(0, |clear, i| clear | u32::from(a[i] & a_bit | b[i] & b_bit == 0) << i)
        }

        fn nonzero(self, numbers: &[u32; 16]) -> u16 {
            (0..16).fold(0, |marks, i| marks | u16::from(numbers[i] != 0) << i)
        }

        fn compress_numbers(self, numbers: &[u32; 16], keep: u16, out: &mut [u32; 16]) {
            let mut kept = 0;
            for (index, &number) in numbers.iter().enumerate() {
                out[kept % 16] = number;
                kept += usize::from(keep >> index & 1);
            }
        }

        fn compress_words(self, words: &[u16; 32], mut keep: u32, out: &mut [u16; 32]) {
            for out in &mut out[..keep.count_ones() as usize] {
                *out = words[keep.trailing_zeros() as usize % 32];
                keep &= keep - 1;
            }
        }
    }
}

impl Shifts for Portable {
    inlined! {
        fn shift_left<const BY: i32>(self, a: u8x16) -> u8x16 { cast(cast::<u8x16, u16x8>(a) << BY) }
        fn shift_right<const BY: i32>(self, a: u8x16) -> u8x16 { cast(cast::<u8x16, u16x8>(a) >> BY) }
    }
}
