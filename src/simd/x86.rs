//! AVX2 and AVX-512.

#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Isa, Lanes, Words};

/// Whether the CPU has AVX, POPCNT, LZCNT and these bits of CPUID leaf 7, and the operating
/// system saves these register sets. The standard library's detection needs a writable static.
fn supports(leaf7_ebx: u32, leaf7_ecx: u32, saved_registers: u64) -> bool {
    const POPCNT_OSXSAVE_AVX: u32 = 1 << 23 | 1 << 27 | 1 << 28;
    const LZCNT: u32 = 1 << 5;
    if __cpuid(0).eax < 7 || __cpuid(1).ecx & POPCNT_OSXSAVE_AVX != POPCNT_OSXSAVE_AVX {
        return false;
    }
    let leaf7 = __cpuid_count(7, 0);
    // SAFETY: the OSXSAVE bit says that XGETBV is enabled.
    let saved = unsafe { _xgetbv(0) };
    leaf7.ebx & leaf7_ebx == leaf7_ebx
        && leaf7.ecx & leaf7_ecx == leaf7_ecx
        && saved & saved_registers == saved_registers
        && __cpuid(0x8000_0001).ecx & LZCNT != 0
}

const BMI1_AVX2_BMI2: u32 = 1 << 3 | 1 << 5 | 1 << 8;

/// Writes `Isa::call` for a back end with these target features.
macro_rules! call_with {
    ($features:literal) => {
        #[inline(always)]
        fn call<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, f: impl FnOnce(A, B, C, D) -> R) -> R {
            #[inline(never)]
            #[target_feature(enable = $features)]
            fn enter<A, B, C, D, R>(a: A, b: B, c: C, d: D, f: impl FnOnce(A, B, C, D) -> R) -> R {
                f(a, b, c, d)
            }
            // SAFETY: only `detect` makes `self`, and it has checked these features.
            unsafe { enter(a, b, c, d, f) }
        }
    };
}

/// Proof that the CPU has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        supports(BMI1_AVX2_BMI2, 0, 0b110).then_some(Self(()))
    }
}

impl Isa for Avx2 {
    type Quad = Ymm<false>;
    type Wide = Ymm<false>;
    type Words = [__m256i; 2];

    call_with!("avx2,bmi1,bmi2,lzcnt,popcnt");
}

/// Proof that the CPU has AVX-512, with the extensions that came with Ice Lake.
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        const F_DQ_CD_BW_VL: u32 = 1 << 16 | 1 << 17 | 1 << 28 | 1 << 30 | 1 << 31;
        const VBMI_VBMI2_VPOPCNTDQ: u32 = 1 << 1 | 1 << 6 | 1 << 14;
        supports(BMI1_AVX2_BMI2 | F_DQ_CD_BW_VL, VBMI_VBMI2_VPOPCNTDQ, 0b1110_0110)
            .then_some(Self(()))
    }
}

impl Isa for Avx512 {
    type Quad = Ymm<true>;
    type Wide = __m512i;
    type Words = __m512i;

    call_with!(
        "avx512f,avx512dq,avx512cd,avx512bw,avx512vl,avx512vbmi,avx512vbmi2,avx512vpopcntdq,bmi1,bmi2,lzcnt,popcnt"
    );

    intrinsics! {
        fn take_squares(self, squares: &mut u64) -> __m512i {
            const INDICES: [u8; 64] = {
                let (mut indices, mut index) = ([0; 64], 0);
                while index < 64 {
                    indices[index] = index as u8;
                    index += 1;
                }
                indices
            };
            let packed = _mm512_maskz_compress_epi8(*squares, transmute::<[u8; 64], __m512i>(INDICES));
            for _ in 0..8 {
                *squares &= squares.wrapping_sub(1);
            }
            _mm512_cvtepu8_epi64(_mm512_castsi512_si128(packed))
        }
    }
}

/// Four lanes, with or without the 256-bit forms of the AVX-512 instructions.
#[derive(Clone, Copy)]
pub struct Ymm<const AVX512: bool>(__m256i);

impl<const AVX512: bool> Lanes for Ymm<AVX512> {
    const COUNT: usize = 4;

    intrinsics! {
        fn splat(value: u64) -> Self { Self(_mm256_set1_epi64x(value as i64)) }
        fn load(values: &[u64]) -> Self { Self(_mm256_loadu_si256(values[..4].as_ptr().cast())) }
        fn store(self, values: &mut [u64]) {
            _mm256_storeu_si256(values[..4].as_mut_ptr().cast(), self.0)
        }
        fn and(self, other: Self) -> Self { Self(_mm256_and_si256(self.0, other.0)) }
        fn or(self, other: Self) -> Self { Self(_mm256_or_si256(self.0, other.0)) }
        fn xor(self, other: Self) -> Self { Self(_mm256_xor_si256(self.0, other.0)) }
        fn add(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn shl(self, counts: Self) -> Self { Self(_mm256_sllv_epi64(self.0, counts.0)) }
        fn shr(self, counts: Self) -> Self { Self(_mm256_srlv_epi64(self.0, counts.0)) }
        fn times(self, factor: i32) -> Self {
            Self(_mm256_mul_epi32(self.0, _mm256_set1_epi32(factor)))
        }

        fn count_ones(self) -> Self {
            let ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
            let (ones, nibble) = (_mm256_broadcastsi128_si256(ones), _mm256_set1_epi8(15));
            let low = _mm256_shuffle_epi8(ones, _mm256_and_si256(self.0, nibble));
            let high = _mm256_and_si256(_mm256_srli_epi16::<4>(self.0), nibble);
            let bytes = _mm256_add_epi8(low, _mm256_shuffle_epi8(ones, high));
            Self(_mm256_sad_epu8(bytes, _mm256_setzero_si256()))
        }

        fn unless_meets(self, other: Self) -> Self {
            self.and(Self(_mm256_cmpeq_epi64(self.and(other).0, _mm256_setzero_si256())))
        }

        fn union(self) -> u64 {
            let two = _mm_or_si128(_mm256_castsi256_si128(self.0), _mm256_extracti128_si256::<1>(self.0));
            transmute::<__m128i, [u64; 2]>(_mm_or_si128(two, _mm_unpackhi_epi64(two, two)))[0]
        }

        fn fill_down(self, step: Self) -> Self {
            if AVX512 {
                Self(_mm256_srlv_epi64(_mm256_set1_epi64x(-1), _mm256_lzcnt_epi64(self.0)))
            } else {
                super::fill_down_by_shifts(self, step)
            }
        }
    }
}

impl Lanes for __m512i {
    const COUNT: usize = 8;

    intrinsics! {
        fn splat(value: u64) -> Self { _mm512_set1_epi64(value as i64) }
        fn load(values: &[u64]) -> Self { _mm512_loadu_si512(values[..8].as_ptr().cast()) }
        fn store(self, values: &mut [u64]) { _mm512_storeu_si512(values[..8].as_mut_ptr().cast(), self) }
        fn and(self, other: Self) -> Self { _mm512_and_si512(self, other) }
        fn or(self, other: Self) -> Self { _mm512_or_si512(self, other) }
        fn xor(self, other: Self) -> Self { _mm512_xor_si512(self, other) }
        fn add(self, other: Self) -> Self { _mm512_add_epi64(self, other) }
        fn shl(self, counts: Self) -> Self { _mm512_sllv_epi64(self, counts) }
        fn shr(self, counts: Self) -> Self { _mm512_srlv_epi64(self, counts) }
        fn count_ones(self) -> Self { _mm512_popcnt_epi64(self) }
        fn times(self, factor: i32) -> Self { _mm512_mul_epi32(self, _mm512_set1_epi32(factor)) }
        fn unless_meets(self, other: Self) -> Self {
            _mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(self, other), self)
        }
        fn union(self) -> u64 { _mm512_reduce_or_epi64(self) as u64 }
        fn fill_down(self, _step: Self) -> Self {
            _mm512_srlv_epi64(_mm512_set1_epi64(-1), _mm512_lzcnt_epi64(self))
        }
    }
}

impl Words for [__m256i; 2] {
    type Sums = __m256i;

    intrinsics! {
        fn load(values: &[i16; 32]) -> Self { transmute(*values) }
        fn widen(values: &[i8; 32]) -> Self {
            let [low, high] = transmute::<[i8; 32], [__m128i; 2]>(*values);
            [_mm256_cvtepi8_epi16(low), _mm256_cvtepi8_epi16(high)]
        }
        fn plus(self, other: Self) -> Self {
            [_mm256_add_epi16(self[0], other[0]), _mm256_add_epi16(self[1], other[1])]
        }
        fn halve(self) -> Self { [_mm256_srai_epi16::<1>(self[0]), _mm256_srai_epi16::<1>(self[1])] }
        fn no_sums() -> __m256i { _mm256_setzero_si256() }

        fn add_weighted_squares(self, weights: Self, sums: __m256i) -> __m256i {
            let mut sums = sums;
            for half in 0..2 {
                let on = _mm256_max_epi16(self[half], _mm256_setzero_si256());
                let on = _mm256_min_epi16(on, _mm256_set1_epi16(255));
                let products = _mm256_madd_epi16(_mm256_mullo_epi16(on, weights[half]), on);
                sums = _mm256_add_epi32(sums, products);
            }
            sums
        }

        fn total(sums: __m256i) -> i32 {
            let four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256::<1>(sums));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_srli_epi64::<32>(two)))
        }
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        [self[1], self[0]]
    }

    #[inline(always)]
    fn with_high_half_of(self, other: Self) -> Self {
        [self[0], other[1]]
    }
}

impl Words for __m512i {
    type Sums = Self;

    intrinsics! {
        fn load(values: &[i16; 32]) -> Self { transmute(*values) }
        fn widen(values: &[i8; 32]) -> Self {
            _mm512_cvtepi8_epi16(transmute::<[i8; 32], __m256i>(*values))
        }
        fn plus(self, other: Self) -> Self { _mm512_add_epi16(self, other) }
        fn halve(self) -> Self { _mm512_srai_epi16::<1>(self) }
        fn swap_halves(self) -> Self { _mm512_shuffle_i64x2::<0b01_00_11_10>(self, self) }
        fn with_high_half_of(self, other: Self) -> Self { _mm512_mask_blend_epi64(0xf0, self, other) }
        fn no_sums() -> Self { _mm512_setzero_si512() }
        fn add_weighted_squares(self, weights: Self, sums: Self) -> Self {
            let on = _mm512_max_epi16(self, _mm512_setzero_si512());
            let on = _mm512_min_epi16(on, _mm512_set1_epi16(255));
            _mm512_add_epi32(sums, _mm512_madd_epi16(_mm512_mullo_epi16(on, weights), on))
        }
        fn total(sums: Self) -> i32 { _mm512_reduce_add_epi32(sums) }
    }
}
