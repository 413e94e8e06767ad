//! 32 lanes: AVX2.

use std::arch::x86_64::*;

use super::Simd;
use super::transpose::{self, Shifts};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

x86_token!(Avx2: "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");

/// For each choice among eight words, the byte shuffle that moves the chosen ones to the front.
static WORDS_TO_FRONT: [[u8; 16]; 256] = {
    let mut shuffles = [[0; 16]; 256];
    let mut keep = 0;
    while keep < 256 {
        let (mut left, mut to) = (keep as u8, 0);
        while left != 0 {
            let from = 2 * left.trailing_zeros() as u8;
            (shuffles[keep][to], shuffles[keep][to + 1]) = (from, from + 1);
            (left, to) = (left & (left - 1), to + 2);
        }
        keep += 1;
    }
    shuffles
};

impl Simd for Avx2 {
    type Vector = __m256i;
    type Sums = __m256i;
    const BYTES: usize = 32;

    intrinsics! {
        fn enter<R>(self, kernel: impl FnOnce() -> R) -> R { with_features(kernel) }
        fn splat(self, byte: u8) -> __m256i { _mm256_set1_epi8(byte as i8) }
        fn and(self, a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn xor(self, a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn and_not(self, a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn add(self, a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi8(a, b) }
        fn add_saturating(self, a: __m256i, b: __m256i) -> __m256i { _mm256_adds_epu8(a, b) }
        fn max(self, a: __m256i, b: __m256i) -> __m256i { _mm256_max_epu8(a, b) }
        fn no_sums(self) -> __m256i { _mm256_setzero_si256() }

        fn is_less(self, a: __m256i, b: __m256i) -> __m256i {
            _mm256_min_epu8(_mm256_subs_epu8(b, a), self.splat(1))
        }

        fn count_ones(self, a: __m256i) -> __m256i {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let low = self.and(a, self.splat(15));
            let high = self.and(_mm256_srli_epi16::<4>(a), self.splat(15));
            self.add(_mm256_shuffle_epi8(ones, low), _mm256_shuffle_epi8(ones, high))
        }

        fn zip(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
            [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)]
        }

        fn dot(self, sums: __m256i, digits: __m256i, counts: __m256i) -> __m256i {
            // A pair of products is at most 2 * 255 * 64, so it never saturates.
            let pairs = _mm256_maddubs_epi16(digits, counts);
            _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)))
        }

        fn total(self, sums: __m256i) -> u64 {
            std::mem::transmute::<__m256i, [u32; 8]>(sums).iter().map(|&sum| u64::from(sum)).sum()
        }

        fn both_clear(self, a: &[u16; 32], a_bit: u16, b: &[u16; 32], b_bit: u16) -> u32 {
            let mut clear = [_mm256_setzero_si256(); 2];
            for (half, clear) in clear.iter_mut().enumerate() {
                let a = self.and(_mm256_loadu_si256(a[16 * half..].as_ptr().cast()), _mm256_set1_epi16(a_bit as i16));
                let b = self.and(_mm256_loadu_si256(b[16 * half..].as_ptr().cast()), _mm256_set1_epi16(b_bit as i16));
                *clear = _mm256_cmpeq_epi16(_mm256_or_si256(a, b), _mm256_setzero_si256());
            }
            _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(clear[0], clear[1]))) as u32
        }

        fn nonzero(self, numbers: &[u32; 16]) -> u16 {
            let mut zero = 0;
            for half in 0..2 {
                let is_zero = _mm256_cmpeq_epi32(_mm256_loadu_si256(numbers[8 * half..].as_ptr().cast()), self.splat(0));
                zero |= _mm256_movemask_ps(_mm256_castsi256_ps(is_zero)) << (8 * half);
            }
            !zero as u16
        }

        fn compress_numbers(self, numbers: &[u32; 16], keep: u16, out: &mut [u32; 16]) {
            let mut kept = 0;
            for (half, keep) in keep.to_le_bytes().into_iter().enumerate() {
                // The shuffle for words serves: the low byte of each of its words is twice the index.
                let shuffle = _mm_loadu_si128(WORDS_TO_FRONT[usize::from(keep)].as_ptr().cast());
                let order = _mm256_srli_epi32::<1>(_mm256_cvtepu16_epi32(shuffle));
                let numbers = _mm256_loadu_si256(numbers[8 * half..].as_ptr().cast());
                _mm256_storeu_si256(out[kept..][..8].as_mut_ptr().cast(), _mm256_permutevar8x32_epi32(numbers, order));
                kept += keep.count_ones() as usize;
            }
        }

        fn compress_words(self, words: &[u16; 32], keep: u32, out: &mut [u16; 32]) {
            let mut kept = 0;
            for eighth in 0..4 {
                let keep = (keep >> (8 * eighth)) as u8;
                let shuffle = _mm_loadu_si128(WORDS_TO_FRONT[usize::from(keep)].as_ptr().cast());
                let words = _mm_loadu_si128(words[8 * eighth..].as_ptr().cast());
                _mm_storeu_si128(out[kept..][..8].as_mut_ptr().cast(), _mm_shuffle_epi8(words, shuffle));
                kept += keep.count_ones() as usize;
            }
        }
    }

    #[inline(always)]
    unsafe fn load_blocks(self, words: *const u16, at: &[u32]) -> __m256i {
        // SAFETY: the token proves the features, and the caller vouches for the words.
        unsafe { _mm256_loadu2_m128i(words.add(at[16] as usize).cast(), words.add(at[0] as usize).cast()) }
    }

    #[inline(always)]
    fn slice_bits(self, rows: [__m256i; 16]) -> [__m256i; 16] {
        transpose::bits_by_shifts(self, rows)
    }
}

impl Shifts for Avx2 {
    #[inline(always)]
    fn shift_left<const BY: i32>(self, a: __m256i) -> __m256i {
        // SAFETY: the token proves the features.
        unsafe { _mm256_slli_epi16::<BY>(a) }
    }

    #[inline(always)]
    fn shift_right<const BY: i32>(self, a: __m256i) -> __m256i {
        // SAFETY: the token proves the features.
        unsafe { _mm256_srli_epi16::<BY>(a) }
    }
}
