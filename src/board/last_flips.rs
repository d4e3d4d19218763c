//! How many discs the last move of a game flips.
//!
//! On a board that is otherwise full, one side's discs on a line tell the whole line, so the count
//! comes from a small table, several times sooner than the flips themselves.

use super::{Board, Square};

/// By the empty square's place on a line and the mover's discs on it, the discs flipped.
static COUNTS: [[u8; 256]; 8] = {
    let (mut counts, mut entry) = ([[0; 256]; 8], 0_usize);
    while entry < 8 * 256 {
        let (place, discs) = (entry / 256, entry % 256);
        let (above, below) = (discs >> (place + 1), discs % (1 << place));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        counts[place][discs] = (up + down) as u8;
        entry += 1;
    }
    counts
};

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let (mut diagonals, mut pair) = ([[0; 2]; 64], 0);
    while pair < 64 * 64 {
        let (square, other) = (pair / 64, pair % 64);
        diagonals[square][0] |=
            ((square / 8 + other % 8 == other / 8 + square % 8) as u64) << other;
        diagonals[square][1] |=
            ((square / 8 + square % 8 == other / 8 + other % 8) as u64) << other;
        pair += 1;
    }
    diagonals
};

const COLUMN_A: u64 = 0x0101_0101_0101_0101;

/// How many discs the side to move flips on `square`, the only empty one.
#[inline(always)]
pub fn count(board: Board, square: Square) -> u32 {
    let (own, row, column) = (board.own, square.row(), square.column());
    // Each product gathers a line in its top byte.
    let by_column =
        |line: u64| COUNTS[column][((own & line).wrapping_mul(COLUMN_A) >> 56) as usize];
    let by_row = (own >> column & COLUMN_A).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    let [falling, rising] = DIAGONALS[square.index()];
    let straight =
        COUNTS[column][usize::from((own >> (8 * row)) as u8)] + COUNTS[row][by_row as usize];
    u32::from(straight + by_column(falling) + by_column(rising))
}
