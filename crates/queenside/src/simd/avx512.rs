//! 64 lanes: AVX-512 as Ice Lake and Zen 4 have it.

use std::arch::asm;
use std::arch::x86_64::*;

use super::{LANES, Line, Simd, Six, ranks_one_by_one, transpose};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

x86_token!(
    Avx512: "avx512f", "avx512bw", "avx512dq", "avx512vl", "avx512vbmi", "avx512vbmi2", "avx512bitalg",
    "avx512vpopcntdq", "avx512vnni", "gfni", "bmi1", "bmi2", "lzcnt", "popcnt"
);

impl Simd for Avx512 {
    type Vector = __m512i;
    type Sums = __m512i;
    const BYTES: usize = 64;
    const PERMUTES: bool = true;

    intrinsics! {
        fn enter<R>(self, kernel: impl FnOnce() -> R) -> R { with_features(kernel) }
        fn splat(self, byte: u8) -> __m512i { _mm512_set1_epi8(byte as i8) }
        fn and(self, a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn xor(self, a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn and_not(self, a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn add(self, a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi8(a, b) }
        fn add_saturating(self, a: __m512i, b: __m512i) -> __m512i { _mm512_adds_epu8(a, b) }
        fn max(self, a: __m512i, b: __m512i) -> __m512i { _mm512_max_epu8(a, b) }
        fn count_ones(self, a: __m512i) -> __m512i { _mm512_popcnt_epi8(a) }
        fn permute(self, a: __m512i, from: &Line) -> __m512i { _mm512_permutexvar_epi8(self.load(from, 0), a) }
        fn prefetch(self, line: *const Line) { _mm_prefetch::<_MM_HINT_T0>(line.cast()) }
        fn no_sums(self) -> __m512i { _mm512_setzero_si512() }

        fn is_less(self, a: __m512i, b: __m512i) -> __m512i {
            _mm512_maskz_set1_epi8(_mm512_cmplt_epu8_mask(a, b), 1)
        }

        fn zip(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
            [opaque(_mm512_unpacklo_epi8(a, b)), opaque(_mm512_unpackhi_epi8(a, b))]
        }

        fn dot(self, sums: __m512i, digits: __m512i, counts: __m512i) -> __m512i {
            _mm512_dpbusd_epi32(sums, digits, counts)
        }

        fn total(self, sums: __m512i) -> u64 {
            let low = _mm512_and_si512(sums, _mm512_set1_epi64(u32::MAX.into()));
            _mm512_reduce_add_epi64(_mm512_add_epi64(low, _mm512_srli_epi64::<32>(sums))) as u64
        }

        fn slice_bits(self, mut rows: [__m512i; 16]) -> [__m512i; 16] {
            // The low bytes of a block's words go to its first half and the high bytes to its
            // second, last word first: the order in which GFNI reads the rows of a bit matrix.
            let halves = _mm512_broadcast_i32x4(_mm_setr_epi8(14, 12, 10, 8, 6, 4, 2, 0, 15, 13, 11, 9, 7, 5, 3, 1));
            let identity = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
            for row in &mut rows {
                *row = _mm512_gf2p8affine_epi64_epi8::<0>(identity, _mm512_shuffle_epi8(*row, halves));
            }
            transpose::bytes(self, rows)
        }

        fn both_clear(self, a: &[u16; 32], a_bit: u16, b: &[u16; 32], b_bit: u16) -> u32 {
            let a = _mm512_and_si512(_mm512_loadu_si512(a.as_ptr().cast()), _mm512_set1_epi16(a_bit as i16));
            let b = _mm512_and_si512(_mm512_loadu_si512(b.as_ptr().cast()), _mm512_set1_epi16(b_bit as i16));
            let hit = _mm512_or_si512(a, b);
            _mm512_testn_epi16_mask(hit, hit)
        }

        fn compress_words(self, words: &[u16; 32], keep: u32, out: &mut [u16; 32]) {
            // Merging into the input avoids a false dependency of the zeroing form on Zen.
            let words = _mm512_loadu_si512(words.as_ptr().cast());
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi16(words, keep, words));
        }

        fn nonzero(self, numbers: &[u32; 16]) -> u16 {
            let numbers = _mm512_loadu_si512(numbers.as_ptr().cast());
            _mm512_test_epi32_mask(numbers, numbers)
        }

        fn compress_numbers(self, numbers: &[u32; 16], keep: u16, out: &mut [u32; 16]) {
            let numbers = _mm512_loadu_si512(numbers.as_ptr().cast());
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi32(numbers, keep, numbers));
        }

        fn ranks(self, positions: &[u32; LANES], marks: &[u32], before: &[u32], out: &mut [u32; LANES]) {
            for at in (0..LANES).step_by(16) {
                // Positions ascend, so sixteen of them are often within 32 words of the first.
                let first = positions[at] as usize / 32;
                if (positions[at + 15] as usize / 32).wrapping_sub(first) >= 32 {
                    ranks_one_by_one(&positions[at..at + 16], marks, before, &mut out[at..at + 16]);
                    continue;
                }
                let (marks, before) = (load_up_to_32(&marks[first..]), load_up_to_32(&before[first..]));
                let position = _mm512_loadu_si512(positions[at..].as_ptr().cast());
                let word = _mm512_sub_epi32(_mm512_srli_epi32::<5>(position), _mm512_set1_epi32(first as i32));
                let bit = _mm512_and_si512(position, _mm512_set1_epi32(31));
                let later = _mm512_sllv_epi32(_mm512_set1_epi32(-1), bit);
                let earlier = _mm512_andnot_si512(later, _mm512_permutex2var_epi32(marks[0], word, marks[1]));
                let base = _mm512_permutex2var_epi32(before[0], word, before[1]);
                let rank = _mm512_add_epi32(base, _mm512_popcnt_epi32(earlier));
                _mm512_storeu_si512(out[at..].as_mut_ptr().cast(), rank);
            }
        }

        fn pick(self, keys: &Six, taken: u64, values: &Six, extra: u64, out: &mut [u64; 8]) -> usize {
            let words = _mm512_load_si512(std::ptr::from_ref(keys).cast());
            let keep = _mm512_mask_testn_epi64_mask(keys.filled, words, _mm512_set1_epi64(taken as i64));
            let values = _mm512_load_si512(std::ptr::from_ref(values).cast());
            let values = _mm512_or_si512(values, _mm512_set1_epi64(extra as i64));
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_mask_compress_epi64(values, keep, values));
            keep.count_ones() as usize
        }
    }

    #[inline(always)]
    unsafe fn load_blocks(self, words: *const u16, at: &[u32]) -> __m512i {
        // SAFETY: the token proves the features, and the caller vouches for the words.
        unsafe {
            let mut blocks = _mm512_broadcast_i32x4(_mm_loadu_si128(words.add(at[0] as usize).cast()));
            blocks = _mm512_inserti32x4::<1>(opaque(blocks), _mm_loadu_si128(words.add(at[16] as usize).cast()));
            blocks = _mm512_inserti32x4::<2>(opaque(blocks), _mm_loadu_si128(words.add(at[32] as usize).cast()));
            opaque(_mm512_inserti32x4::<3>(opaque(blocks), _mm_loadu_si128(words.add(at[48] as usize).cast())))
        }
    }
}

/// Hides a value's origin, or the compiler merges cheap shuffles into slow ones.
#[target_feature(enable = "avx512f")]
#[inline]
fn opaque(mut vector: __m512i) -> __m512i {
    // SAFETY: there is no instruction.
    unsafe { asm!("/* {0} */", inout(zmm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

#[target_feature(enable = "avx512f")]
#[inline]
fn load_up_to_32(values: &[u32]) -> [__m512i; 2] {
    let present = (1u64 << values.len().min(32)) - 1;
    let first = values.as_ptr().cast::<i32>();
    // SAFETY: the masks leave out all that lies past the slice.
    unsafe {
        [
            _mm512_maskz_loadu_epi32(present as u16, first),
            _mm512_maskz_loadu_epi32((present >> 16) as u16, first.wrapping_add(16)),
        ]
    }
}
