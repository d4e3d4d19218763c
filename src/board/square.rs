//! Squares and sets of squares.

use core::{fmt, str::FromStr};

/// One of the 64 squares: a1 is 0, h1 is 7 and h8 is 63. Row 1 is the top row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with this index, if it is below 64.
    pub const fn new(index: usize) -> Option<Self> {
        if index < 64 { Some(Self(index as u8)) } else { None }
    }

    /// The square in this row and column, both counted from 0.
    pub const fn at(row: usize, column: usize) -> Option<Self> {
        if row < 8 && column < 8 { Self::new(8 * row + column) } else { None }
    }

    /// The square named by the low six bits of `index`.
    #[inline(always)]
    pub(crate) const fn wrapping(index: u32) -> Self {
        Self(index as u8 & 63)
    }

    /// 0 to 63.
    #[inline(always)]
    pub const fn index(self) -> usize {
        // The mask lets the compiler drop bounds checks.
        self.0 as usize & 63
    }

    /// 0 to 7, from the top.
    pub const fn row(self) -> usize {
        self.index() / 8
    }

    /// 0 to 7, from the left.
    pub const fn column(self) -> usize {
        self.index() % 8
    }

    /// The bitboard that holds only this square.
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self.index()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.0 % 8, b'1' + self.0 / 8];
        f.pad(core::str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that does not name a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseSquareError;

impl fmt::Display for ParseSquareError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not a square from a1 to h8")
    }
}

impl core::error::Error for ParseSquareError {}

impl FromStr for Square {
    type Err = ParseSquareError;

    /// Reads a name such as `f5`, in either case.
    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let &[column, row] = name.as_bytes() else { return Err(ParseSquareError) };
        let column = column.to_ascii_lowercase().wrapping_sub(b'a');
        Self::at(row.wrapping_sub(b'1').into(), column.into()).ok_or(ParseSquareError)
    }
}

/// A set of squares, one bit each. It iterates row by row from a1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub u64);

impl Squares {
    /// Whether the set has no square.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `square` is in the set.
    pub const fn contains(self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0 == 0 {
            return None;
        }
        let square = Square::wrapping(self.0.trailing_zeros());
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.0.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for Squares {}

impl FromIterator<Square> for Squares {
    fn from_iter<T: IntoIterator<Item = Square>>(squares: T) -> Self {
        Self(squares.into_iter().fold(0, |set, square| set | square.bit()))
    }
}
