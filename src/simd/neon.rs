//! NEON, which every 64-bit Arm CPU has.

use core::arch::aarch64::*;

use super::{Isa, Lanes, Portable, Words, portable::Pair};

/// The back end for 64-bit Arm.
#[derive(Clone, Copy)]
pub struct Neon;

impl Isa for Neon {
    type Quad = Pair<uint64x2_t>;
    type Wide = Pair<uint64x2_t>;
    type Words = [int16x8_t; 4];

    #[inline(always)]
    fn call<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        Portable.call(a, b, c, d, body)
    }
}

impl Lanes for uint64x2_t {
    const COUNT: usize = 2;

    intrinsics! {
        fn splat(value: u64) -> Self { vdupq_n_u64(value) }
        fn load(values: &[u64]) -> Self { vld1q_u64(values[..2].as_ptr()) }
        fn store(self, values: &mut [u64]) { vst1q_u64(values[..2].as_mut_ptr(), self) }
        fn and(self, other: Self) -> Self { vandq_u64(self, other) }
        fn or(self, other: Self) -> Self { vorrq_u64(self, other) }
        fn xor(self, other: Self) -> Self { veorq_u64(self, other) }
        fn add(self, other: Self) -> Self { vaddq_u64(self, other) }
        fn shl(self, counts: Self) -> Self { vshlq_u64(self, vreinterpretq_s64_u64(counts)) }
        fn shr(self, counts: Self) -> Self {
            vshlq_u64(self, vnegq_s64(vreinterpretq_s64_u64(counts)))
        }
        fn count_ones(self) -> Self {
            vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self)))))
        }
        fn times(self, factor: i32) -> Self {
            vreinterpretq_u64_s32(vmulq_n_s32(vreinterpretq_s32_u64(self), factor))
        }
        fn unless_meets(self, other: Self) -> Self { vbicq_u64(self, vtstq_u64(self, other)) }
        fn union(self) -> u64 { vgetq_lane_u64::<0>(self) | vgetq_lane_u64::<1>(self) }
    }
}

impl Words for [int16x8_t; 4] {
    type Sums = int32x4_t;

    intrinsics! {
        fn load(values: &[i16; 32]) -> Self { core::mem::transmute(*values) }
        fn widen(values: &[i8; 32]) -> Self {
            let int8x16x2_t(low, high) = vld1q_s8_x2(values.as_ptr());
            [vmovl_s8(vget_low_s8(low)), vmovl_high_s8(low), vmovl_s8(vget_low_s8(high)), vmovl_high_s8(high)]
        }
        fn plus(self, other: Self) -> Self { core::array::from_fn(|at| vaddq_s16(self[at], other[at])) }
        fn halve(self) -> Self { self.map(|quarter| vshrq_n_s16::<1>(quarter)) }
        fn no_sums() -> int32x4_t { vdupq_n_s32(0) }
        fn add_weighted_squares(self, weights: Self, sums: int32x4_t) -> int32x4_t {
            self.into_iter().zip(weights).fold(sums, |sums, (units, weights)| {
                let on = vminq_s16(vmaxq_s16(units, vdupq_n_s16(0)), vdupq_n_s16(255));
                let weighted = vmulq_s16(on, weights);
                vmlal_high_s16(vmlal_s16(sums, vget_low_s16(weighted), vget_low_s16(on)), weighted, on)
            })
        }
        fn total(sums: int32x4_t) -> i32 { vaddvq_s32(sums) }
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        [self[2], self[3], self[0], self[1]]
    }

    #[inline(always)]
    fn with_high_half_of(self, other: Self) -> Self {
        [self[0], self[1], other[2], other[3]]
    }
}
