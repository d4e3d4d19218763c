//! The board's eight symmetries.

use super::{Board, Square};

/// A rotation or reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    /// All eight. The first four are the rotations, starting with the identity.
    pub const ALL: [Self; 8] =
        [Self(0), Self(5), Self(3), Self(6), Self(1), Self(2), Self(4), Self(7)];

    /// Where `square` goes.
    pub const fn square(self, square: Square) -> Square {
        Square::wrapping(self.bits(square.bit()).trailing_zeros())
    }

    /// The image of `board`.
    pub const fn board(self, board: Board) -> Board {
        Board { own: self.bits(board.own), opponent: self.bits(board.opponent) }
    }

    const fn bits(self, mut bits: u64) -> u64 {
        if self.0 & 1 != 0 {
            bits = bits.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            bits = bits.swap_bytes();
        }
        if self.0 & 4 != 0 {
            bits = exchange(bits, 0x00aa_00aa_00aa_00aa, 7);
            bits = exchange(bits, 0x0000_cccc_0000_cccc, 14);
            bits = exchange(bits, 0x0000_0000_f0f0_f0f0, 28);
        }
        bits
    }
}

/// Swaps the bits under `mask` with those `distance` places higher.
const fn exchange(bits: u64, mask: u64, distance: u32) -> u64 {
    let differing = (bits ^ (bits >> distance)) & mask;
    bits ^ differing ^ (differing << distance)
}

impl Board {
    /// One representative of the board's eight images.
    #[must_use]
    pub fn canonical(self) -> Self {
        Symmetry::ALL.iter().fold(self, |least, symmetry| least.min(symmetry.board(self)))
    }
}
