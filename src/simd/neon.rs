//! NEON, which every 64-bit Arm CPU has.

use core::arch::aarch64::*;

use super::{Isa, Lanes, Portable, portable::Pair};

/// The back end for 64-bit Arm.
#[derive(Clone, Copy)]
pub struct Neon;

impl Isa for Neon {
    type Quad = Pair<uint64x2_t>;
    type Wide = Pair<uint64x2_t>;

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
