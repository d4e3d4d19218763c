//! A board with its colours.

use core::fmt;

use super::{Board, Square, Squares};

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// Written `X`.
    Black,
    /// Written `O`.
    White,
}

impl Color {
    /// The other side.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// Why a move was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalMove {
    /// The square has a disc.
    Occupied,
    /// The move would flip no disc.
    FlipsNothing,
    /// Neither side can move.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Occupied => "the square is taken",
            Self::FlipsNothing => "it flips no disc",
            Self::GameOver => "the game is over",
        })
    }
}

impl core::error::Error for IllegalMove {}

/// A board and the colour of the side to move. It displays as a board string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs, as `side` sees them.
    pub board: Board,
    /// The side to move.
    pub side: Color,
}

impl Position {
    /// The standard start.
    pub const START: Self = Self { board: Board::START, side: Color::Black };

    /// A position with these discs, unless a square is in both sets.
    pub fn new(black: Squares, white: Squares, side: Color) -> Option<Self> {
        let board = Board::new(black, white)?;
        Some(Self { board: if side == Color::Black { board } else { board.pass() }, side })
    }

    /// The board as `color` sees it.
    pub fn seen_by(self, color: Color) -> Board {
        if color == self.side { self.board } else { self.board.pass() }
    }

    /// The discs of `color`.
    pub fn discs(self, color: Color) -> Squares {
        self.seen_by(color).own()
    }

    /// The colour of the disc on `square`.
    pub fn at(self, square: Square) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.discs(color).contains(square))
    }

    /// The position after the side to move plays `square`. No pass is made, before or after.
    pub fn play(self, square: Square) -> Result<Self, IllegalMove> {
        match self.board.play(square) {
            Some(board) => Ok(Self { board, side: self.side.opposite() }),
            None if self.board.is_over() => Err(IllegalMove::GameOver),
            None if self.at(square).is_some() => Err(IllegalMove::Occupied),
            None => Err(IllegalMove::FlipsNothing),
        }
    }

    /// The same discs with the other side to move, whether or not a pass is legal.
    #[must_use]
    pub fn pass(self) -> Self {
        Self { board: self.board.pass(), side: self.side.opposite() }
    }

    /// Whether the side to move has no move and the other side has one.
    pub fn must_pass(self) -> bool {
        self.board.moves().is_empty() && !self.board.pass().moves().is_empty()
    }

    /// The position with a forced pass made, if one is due.
    #[must_use]
    pub fn after_forced_pass(self) -> Self {
        if self.must_pass() { self.pass() } else { self }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |color| if color == Color::Black { "X" } else { "O" };
        for square in Squares(!0) {
            f.write_str(self.at(square).map_or("-", letter))?;
        }
        write!(f, " {}", letter(self.side))
    }
}
