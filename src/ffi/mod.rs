//! The C boundary: the course's types, which the library's entry and the hand-in's entry share.

#[cfg(feature = "std")]
pub mod framework;
#[cfg(all(feature = "hand-in", not(feature = "std")))]
mod hand_in;
#[cfg(feature = "std")]
mod library;

use core::ffi::{c_int, c_uint};

#[cfg(feature = "std")]
pub use library::teamABMove;

use crate::{Board, Square, Squares};

/// The length of the board's side.
pub const SIZE: usize = 8;

/// The framework's `enum piece`. C may store any value in one, so it is not a Rust enum.
pub type Piece = c_uint;
/// A square without a disc.
pub const EMPTY: Piece = 0;
/// The side that moves second.
pub const WHITE: Piece = 1;
/// The side that moves first.
pub const BLACK: Piece = 2;

/// The framework's board, row by row.
pub type Cells = [[Piece; SIZE]; SIZE];

/// The framework's `position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Move {
    /// The row, from 0.
    pub x: c_int,
    /// The column, from 0.
    pub y: c_int,
}

impl Move {
    /// The answer when there is no move to make.
    pub const NONE: Self = Self { x: -1, y: -1 };
}

impl From<Option<Square>> for Move {
    fn from(square: Option<Square>) -> Self {
        square.map_or(Self::NONE, |square| Self {
            x: square.row() as c_int,
            y: square.column() as c_int,
        })
    }
}

/// The board as `mine` sees it, or `None` if a cell or the side is unknown.
pub fn read_board(cells: &Cells, mine: Piece) -> Option<Board> {
    let (mut black, mut white) = (Squares(0), Squares(0));
    for (index, &cell) in cells.as_flattened().iter().enumerate() {
        match cell {
            EMPTY => {}
            WHITE => white.0 |= 1 << index,
            BLACK => black.0 |= 1 << index,
            _ => return None,
        }
    }
    match mine {
        WHITE => Board::new(white, black),
        BLACK => Board::new(black, white),
        _ => None,
    }
}

/// The move that a search `found`. If it failed, the one that leaves the fewest replies.
pub fn legal_move(board: Board, found: Option<Square>) -> Option<Square> {
    let replies = |&square: &Square| board.play(square).map(|next| next.moves().len());
    let found = found.filter(|&square| board.moves().contains(square));
    found.or_else(|| board.moves().min_by_key(replies))
}
