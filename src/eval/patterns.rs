//! The patterns that the evaluation reads, and their incrementally updated indices.

use core::ops::Range;

use crate::{Board, Square, Squares, Symmetry};

/// A group of squares whose contents index a table. Its four rotations share the table.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The squares, least significant digit first.
    pub squares: [Square; 10],
    /// How many of `squares` are in use.
    pub len: usize,
    /// Where its table starts among the entries.
    pub offset: usize,
}

impl Shape {
    /// The size of its table.
    pub const fn entries(&self) -> usize {
        3_usize.pow(self.len as u32)
    }
}

/// The shapes that are symmetric about the a1-h8 diagonal.
pub const CORNER_SHAPES: Range<usize> = 0..6;
/// The shapes that are symmetric from left to right.
pub const EDGE_SHAPES: Range<usize> = 6..10;
/// A shape without symmetry. The next is its mirror image, and uses the same table.
pub const LOPSIDED_SHAPE: usize = 10;

/// The shapes, as placed beside a1 and the top edge.
pub const SHAPES: [Shape; 12] = {
    let names = [
        "a1b2c3d4e5f6g7h8",
        "h1g1f2e3d4c5b6a7a8",
        "g1f1e2d3c4b5a6a7",
        "e1d2c3b4a5d1c2b3a4",
        "a1b1c1a2b2c2a3b3c3",
        "b2c2d2b3c3d3b4c4d4",
        "a2b2c2d2e2f2g2h2",
        "a3b3c3d3e3f3g3h3",
        "a4b4c4d4e4f4g4h4",
        "b2a1b1c1d1e1f1g1h1g2",
        "a1b1c1d1e1a2b2c2d2e2",
        "h1g1f1e1d1h2g2f2e2d2",
    ];
    let mut shapes = [Shape { squares: [Square::wrapping(0); 10], len: 0, offset: 0 }; 12];
    let mut which = 0;
    while which < names.len() {
        let name = names[which].as_bytes();
        shapes[which].len = name.len() / 2;
        let mut digit = 0;
        while digit < name.len() / 2 {
            let index = name[2 * digit] - b'a' + 8 * (name[2 * digit + 1] - b'1');
            shapes[which].squares[digit] = Square::wrapping(index as u32);
            digit += 1;
        }
        if which > 0 {
            let before = shapes[which - 1];
            shapes[which].offset =
                before.offset + if which <= LOPSIDED_SHAPE { before.entries() } else { 0 };
        }
        which += 1;
    }
    shapes
};

/// The number of placed shapes: pattern `p` is rotation `p % 4` of shape `p / 4`.
pub const PATTERNS: usize = 4 * SHAPES.len();

/// The entries of all the shapes' tables.
pub const ENTRIES: usize = SHAPES[11].offset + SHAPES[11].entries();

type Indices = [u16; PATTERNS];

/// Each square's place value in each pattern. Row 64 is zero, and stands for no square.
static PLACE_VALUES: [Features; 65] = {
    let mut rows = [Features([0; PATTERNS]); 65];
    let mut pattern = 0;
    while pattern < PATTERNS {
        let shape = &SHAPES[pattern / 4];
        let mut digit = 0;
        while digit < shape.len {
            let square = Symmetry::ALL[pattern % 4].square(shape.squares[digit]);
            rows[square.index()].0[pattern] = 3_u16.pow(digit as u32);
            digit += 1;
        }
        pattern += 1;
    }
    rows
};

const HIGHEST: Indices = {
    let (mut highest, mut pattern) = ([0; PATTERNS], 0);
    while pattern < PATTERNS {
        highest[pattern] = (SHAPES[pattern / 4].entries() - 1) as u16;
        pattern += 1;
    }
    highest
};

/// Each pattern's contents as a number in base 3: 0 is an own disc, 1 empty and 2 the opponent's.
/// With those digits, changing sides is one subtraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(32))]
pub struct Features(pub Indices);

impl Features {
    /// Reads the board afresh.
    #[inline(always)]
    pub fn new(board: Board) -> Self {
        let mut features = Self([0; PATTERNS]);
        for square in board.opponent() {
            features.add(square.index(), 2);
        }
        for square in board.empty() {
            features.add(square.index(), 1);
        }
        features
    }

    /// The features with the other side to move.
    #[inline(always)]
    #[must_use]
    pub fn pass(&self) -> Self {
        let mut passed = *self;
        for (index, highest) in passed.0.iter_mut().zip(HIGHEST) {
            *index = highest.wrapping_sub(*index);
        }
        passed
    }

    /// The features after a move, as the opponent sees them.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, square: Square, Squares(mut flips): Squares) -> Self {
        let mut next = self.pass();
        next.add(square.index(), 1);
        loop {
            // Four at a time, because a loop of varying length is mispredicted.
            for _ in 0..4 {
                next.add(flips.trailing_zeros() as usize, 2);
                flips &= flips.wrapping_sub(1);
            }
            if flips == 0 {
                return next;
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, row: usize, amount: u16) {
        for (index, place) in self.0.iter_mut().zip(&PLACE_VALUES[row].0) {
            *index = index.wrapping_add(place.wrapping_mul(amount));
        }
    }
}
