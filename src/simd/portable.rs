//! Plain integer code, for any CPU.

use super::{Isa, Lanes, Words};

/// The back end that needs nothing of the CPU.
#[derive(Clone, Copy)]
pub struct Portable;

impl Isa for Portable {
    type Quad = Pair<Pair<u64>>;
    type Wide = u64;
    type Words = [i16; 32];

    #[inline(never)]
    fn call<A, B, C, D, R>(self, a: A, b: B, c: C, d: D, body: impl FnOnce(A, B, C, D) -> R) -> R {
        body(a, b, c, d)
    }
}

macro_rules! scalar {
    ($($name:ident => $operation:expr),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            $operation(self, other)
        }
    )*};
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    scalar!(and => core::ops::BitAnd::bitand, or => core::ops::BitOr::bitor);
    scalar!(xor => core::ops::BitXor::bitxor, add => u64::wrapping_add);
    scalar!(shl => core::ops::Shl::shl, shr => core::ops::Shr::shr);

    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }

    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        values[0]
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[0] = self;
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.wrapping_mul(factor as u64)
    }

    #[inline(always)]
    fn unless_meets(self, other: Self) -> Self {
        core::hint::select_unpredictable(self & other == 0, self, 0)
    }

    #[inline(always)]
    fn fill_down(self, _step: Self) -> Self {
        (!0_u64).unbounded_shr(self.leading_zeros())
    }

    #[inline(always)]
    fn union(self) -> u64 {
        self
    }
}

/// Two vectors that act as one of twice the width.
#[derive(Clone, Copy)]
pub struct Pair<L>(L, L);

macro_rules! on_both_halves {
    ($($name:ident),*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            Self(self.0.$name(other.0), self.1.$name(other.1))
        }
    )*};
}

impl<L: Lanes> Lanes for Pair<L> {
    const COUNT: usize = 2 * L::COUNT;

    on_both_halves!(and, or, xor, add, shl, shr, unless_meets, fill_down);

    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(L::splat(value), L::splat(value))
    }

    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        Self(L::load(values), L::load(&values[L::COUNT..]))
    }

    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        self.0.store(values);
        self.1.store(&mut values[L::COUNT..]);
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones(), self.1.count_ones())
    }

    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(self.0.times(factor), self.1.times(factor))
    }

    #[inline(always)]
    fn union(self) -> u64 {
        self.0.or(self.1).union()
    }
}

impl Words for [i16; 32] {
    type Sums = i32;

    #[inline(always)]
    fn load(values: &[i16; 32]) -> Self {
        *values
    }

    #[inline(always)]
    fn widen(values: &[i8; 32]) -> Self {
        let mut words = [0; 32];
        words.iter_mut().zip(values).for_each(|(word, &value)| *word = value.into());
        words
    }

    #[inline(always)]
    fn plus(mut self, other: Self) -> Self {
        self.iter_mut().zip(&other).for_each(|(word, &other)| *word = word.wrapping_add(other));
        self
    }

    #[inline(always)]
    fn halve(mut self) -> Self {
        self.iter_mut().for_each(|word| *word >>= 1);
        self
    }

    #[inline(always)]
    fn swap_halves(self) -> Self {
        let mut swapped = self;
        swapped[..16].copy_from_slice(&self[16..]);
        swapped[16..].copy_from_slice(&self[..16]);
        swapped
    }

    #[inline(always)]
    fn with_high_half_of(mut self, other: Self) -> Self {
        self[16..].copy_from_slice(&other[16..]);
        self
    }

    #[inline(always)]
    fn no_sums() -> i32 {
        0
    }

    #[inline(always)]
    fn add_weighted_squares(self, weights: Self, sums: i32) -> i32 {
        self.iter().zip(&weights).fold(sums, |sum, (&unit, &weight)| {
            let on = unit.clamp(0, 255);
            sum.wrapping_add(i32::from(on.wrapping_mul(weight)) * i32::from(on))
        })
    }

    #[inline(always)]
    fn total(sums: i32) -> i32 {
        sums
    }
}
