//! Named groups of squares.

use crate::simd::Lanes;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
/// The squares diagonally beside the corners.
pub const X_SQUARES: u64 = 0x0042_0000_0000_4200;
pub const RIM: u64 = 0xff81_8181_8181_81ff;
const NOT_COLUMN_A: u64 = 0xfefe_fefe_fefe_fefe;
const NOT_COLUMN_H: u64 = 0x7f7f_7f7f_7f7f_7f7f;

/// The squares that touch any of `squares`.
#[inline(always)]
pub fn neighbours<L: Lanes>(squares: L) -> L {
    let east = squares.shl(L::splat(1)).and(L::splat(NOT_COLUMN_A));
    let beside = east.or(squares.shr(L::splat(1)).and(L::splat(NOT_COLUMN_H)));
    let rows = squares.or(beside);
    beside.or(rows.shl(L::splat(8))).or(rows.shr(L::splat(8)))
}

/// The quadrants that hold an odd number of `squares`. Whoever starts in an odd region of empty
/// squares tends to have its last move too.
#[inline(always)]
pub fn odd_quadrants(squares: u64) -> u64 {
    let mut parity = squares ^ (squares >> 1);
    parity ^= parity >> 2;
    parity ^= parity >> 8;
    parity ^= parity >> 16;
    (parity & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
}
