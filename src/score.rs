//! The value of a position.

use core::ops::{Add, Neg, Sub};

/// A margin for the side to move, in eighths of a disc, with the empties going to the winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i32);

impl Score {
    /// The units in one disc.
    pub const DISC: i32 = 8;
    /// A wipe-out.
    pub const MAX: Self = Self::from_discs(64);
    /// Above every real score.
    pub(crate) const INFINITY: Self = Self::from_discs(65);

    /// A whole number of discs.
    #[inline(always)]
    pub const fn from_discs(discs: i32) -> Self {
        Self(discs * Self::DISC)
    }

    /// The margin in discs.
    pub fn discs(self) -> f64 {
        f64::from(self.0) / f64::from(Self::DISC)
    }

    /// The highest possible final margin, an even number of discs, that is not above this score.
    #[inline(always)]
    pub(crate) const fn even_floor(self) -> i32 {
        self.0.div_euclid(2 * Self::DISC) * 2
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn add(self, units: i32) -> Self {
        Self(self.0 + units)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline(always)]
    fn sub(self, units: i32) -> Self {
        Self(self.0 - units)
    }
}
