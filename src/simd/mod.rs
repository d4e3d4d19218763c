//! The instruction sets, behind one trait. A back end supplies primitives, never an algorithm.
//!
//! Holding a back end's value proves that the CPU supports it, and its vector types are used only
//! by code that such a value leads to. That is the reason for every intrinsic call in this module.
#![allow(unsafe_code)]

/// Writes methods whose bodies are intrinsic calls.
#[cfg(any(target_arch = "x86", target_arch = "x86_64", target_arch = "aarch64"))]
macro_rules! intrinsics {
    ($(fn $name:ident($($parameters:tt)*) $(-> $result:ty)? $body:block)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) $(-> $result)? {
            // SAFETY: the CPU has this vector type's instructions, as the module's note says, and
            // loads and stores slice their memory to the vector's length first.
            unsafe { $body }
        }
    )*};
}

mod backend;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
mod x86;

pub use backend::{Backend, UnknownBackend};
pub(crate) use backend::{Cpu, dispatch};
pub use portable::Portable;

/// A vector of 64-bit lanes. Every operation works lane by lane.
pub trait Lanes: Copy {
    /// The number of lanes, which divides 8.
    const COUNT: usize;

    fn splat(value: u64) -> Self;
    /// Reads the first `COUNT` values.
    fn load(values: &[u64]) -> Self;
    /// Writes the first `COUNT` values.
    fn store(self, values: &mut [u64]);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Wraps on overflow.
    fn add(self, other: Self) -> Self;
    /// The counts are below 64.
    fn shl(self, counts: Self) -> Self;
    /// The counts are below 64.
    fn shr(self, counts: Self) -> Self;
    fn count_ones(self) -> Self;
    /// Multiplies the low 32 bits. The high 32 bits of the result are unspecified.
    fn times(self, factor: i32) -> Self;
    /// Keeps the lanes that share no bit with `other`, and clears the rest.
    fn unless_meets(self, other: Self) -> Self;
    /// The bits that are set in any lane.
    fn union(self) -> u64;

    #[inline(always)]
    fn not(self) -> Self {
        self.xor(Self::splat(!0))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.and(other.not())
    }

    /// Sets the seven bits at multiples of `step` below each set bit. It may set any other bit
    /// below the highest too, which lets a back end count leading zeros instead.
    #[inline(always)]
    fn fill_down(self, step: Self) -> Self {
        fill_down_by_shifts(self, step)
    }
}

#[inline(always)]
fn fill_down_by_shifts<L: Lanes>(bits: L, step: L) -> L {
    let double = step.add(step);
    let two = bits.or(bits.shr(step));
    let four = two.or(two.shr(double));
    four.or(four.shr(double.add(double)))
}

/// 32 lanes of 16 bits, in two halves. Arithmetic wraps.
pub trait Words: Copy {
    /// Running totals of products.
    type Sums: Copy;

    fn load(values: &[i16; 32]) -> Self;
    fn widen(values: &[i8; 32]) -> Self;
    fn plus(self, other: Self) -> Self;
    /// Rounds down.
    fn halve(self) -> Self;
    fn swap_halves(self) -> Self;
    fn with_high_half_of(self, other: Self) -> Self;
    fn no_sums() -> Self::Sums;
    /// Adds each lane's square, after clamping it to 0..=255, times its weight. The first product,
    /// of lane and weight, has 16 bits.
    fn add_weighted_squares(self, weights: Self, sums: Self::Sums) -> Self::Sums;
    fn total(sums: Self::Sums) -> i32;
}

/// An instruction set that this CPU has.
pub trait Isa: Copy {
    /// Four lanes: one board along its four line directions.
    type Quad: Lanes;
    /// The widest fast vector: one board a lane.
    type Wide: Lanes;
    /// The hidden units of the evaluation.
    type Words: Words;

    /// Calls `body` in a function of its own that is compiled for this instruction set.
    ///
    /// Recursion has to pass through here, and `body` has to be `#[inline(always)]`: otherwise the
    /// answers stay right but every intrinsic becomes a call. The arguments are separate so that
    /// they travel in registers.
    fn call<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R;

    /// Takes the lowest squares out of `squares`, one index a lane. Spare lanes are below 64.
    #[inline(always)]
    fn take_squares(self, squares: &mut u64) -> Self::Wide {
        let mut indices = [0; 8];
        for index in &mut indices[..Self::Wide::COUNT] {
            *index = u64::from(squares.trailing_zeros() & 63);
            *squares &= squares.wrapping_sub(1);
        }
        Self::Wide::load(&indices)
    }
}

/// Starts to load the cache line of `item`.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    let address = core::ptr::from_ref(item).cast::<i8>();
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and every x86-64 CPU has SSE.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(address);
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing.
    unsafe {
        core::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
