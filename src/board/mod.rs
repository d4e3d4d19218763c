//! The game: squares, boards, positions and the rules.

pub(crate) mod last_flips;
mod perft;
mod position;
pub(crate) mod regions;
pub(crate) mod rules;
mod square;
pub(crate) mod stability;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;

pub use perft::perft;
pub use position::{Color, IllegalMove, Position};
pub use square::{ParseSquareError, Square, Squares};
pub use symmetry::Symmetry;

use crate::simd::Portable;

/// The discs as the side to move sees them. [`Position`] adds the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(crate) own: u64,
    pub(crate) opponent: u64,
}

impl Board {
    /// The standard start, as Black sees it.
    pub const START: Self = Self { own: 1 << 28 | 1 << 35, opponent: 1 << 27 | 1 << 36 };

    /// A board with these discs, unless a square is in both sets. It need not be reachable.
    pub const fn new(own: Squares, opponent: Squares) -> Option<Self> {
        if own.0 & opponent.0 == 0 { Some(Self { own: own.0, opponent: opponent.0 }) } else { None }
    }

    /// The discs of the side to move.
    pub const fn own(self) -> Squares {
        Squares(self.own)
    }

    /// The other side's discs.
    pub const fn opponent(self) -> Squares {
        Squares(self.opponent)
    }

    /// The squares without a disc.
    #[inline(always)]
    pub const fn empty(self) -> Squares {
        Squares(!(self.own | self.opponent))
    }

    /// How many squares have no disc.
    #[inline(always)]
    pub const fn empties(self) -> u32 {
        self.empty().0.count_ones()
    }

    /// The legal moves of the side to move.
    pub fn moves(self) -> Squares {
        Squares(rules::moves::<Portable>(self))
    }

    /// The discs that a move on `square` would flip: none if it is illegal.
    pub fn flips(self, square: Square) -> Squares {
        let is_empty = self.empty().contains(square);
        Squares(if is_empty { rules::flips::<Portable>(self, square) } else { 0 })
    }

    /// The board after a move, as the opponent sees it, or `None` if the move is illegal.
    pub fn play(self, square: Square) -> Option<Self> {
        let flips = self.flips(square);
        (!flips.is_empty()).then(|| self.after(square, flips.0))
    }

    /// The board after a legal move whose flips are known.
    #[inline(always)]
    pub(crate) const fn after(self, square: Square, flips: u64) -> Self {
        Self { own: self.opponent ^ flips, opponent: self.own | flips | square.bit() }
    }

    /// The same discs with the other side to move.
    #[inline(always)]
    #[must_use]
    pub const fn pass(self) -> Self {
        Self { own: self.opponent, opponent: self.own }
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves().is_empty() && self.pass().moves().is_empty()
    }

    /// The mover's margin in discs if the game ended here, with the empties going to the winner.
    #[inline(always)]
    pub const fn final_margin(self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.opponent.count_ones() as i32;
        lead + lead.signum() * self.empties() as i32
    }

    /// A well-mixed hash, the same on every machine. Each step can be undone, so the key and
    /// `own` together identify the board.
    #[inline(always)]
    pub(crate) const fn key(self) -> u64 {
        let mixed = self.own.wrapping_mul(0x9e37_79b9_7f4a_7c15)
            ^ self.opponent.wrapping_mul(0xc2b2_ae3d_27d4_eb4f).rotate_left(32);
        (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9)
    }
}
