//! Legal moves and flips, written once over vector lanes.
//!
//! One board fills four lanes with its four line directions. A batch of boards has one board
//! a lane and visits the directions in turn. Both run the same two kernels.

use super::{Board, Square};
use crate::simd::{Isa, Lanes};

/// The index distance between neighbours on a row, a column and the two diagonals.
pub(super) const STEPS: [u64; 4] = [1, 8, 7, 9];

/// Where a disc can be flipped along each direction. Stopping at the rim also keeps a shifted
/// ray from wrapping round the board.
pub(super) const INNER: [u64; 4] =
    [0x7e7e_7e7e_7e7e_7e7e, 0x00ff_ffff_ffff_ff00, 0x007e_7e7e_7e7e_7e00, 0x007e_7e7e_7e7e_7e00];

/// The seven squares after index 0 along each direction, wrapping at the rim.
const RAYS: [u64; 4] = {
    let mut rays = [0; 4];
    let mut bit = 0;
    while bit < 28 {
        rays[bit / 7] |= 1 << (STEPS[bit / 7] * (bit as u64 % 7 + 1));
        bit += 1;
    }
    rays
};

#[repr(align(64))]
struct RayTable([[[u64; 4]; 2]; 64]);

/// Each square's rays towards higher indices, then those towards lower ones.
static SQUARE_RAYS: RayTable = {
    let mut table = [[[0; 4]; 2]; 64];
    let mut entry = 0;
    while entry < 256 {
        let (square, direction) = (entry / 4, entry % 4);
        table[square][0][direction] = RAYS[direction] << square;
        table[square][1][direction] = RAYS[direction].reverse_bits() >> (63 - square);
        entry += 1;
    }
    RayTable(table)
};

/// The squares just beyond a run of `flippable` discs that starts beside an own disc.
#[inline(always)]
fn line_moves<L: Lanes>(own: L, flippable: L, step: L) -> L {
    let stride = step.add(step);
    let pairs_up = flippable.and(flippable.shl(step));
    let pairs_down = pairs_up.shr(step);
    let mut up = flippable.and(own.shl(step));
    let mut down = flippable.and(own.shr(step));
    up = up.or(flippable.and(up.shl(step)));
    down = down.or(flippable.and(down.shr(step)));
    for _ in 0..2 {
        up = up.or(pairs_up.and(up.shl(stride)));
        down = down.or(pairs_down.and(down.shr(stride)));
    }
    up.shl(step).or(down.shr(step))
}

/// The squares of each ray before its first own disc, if none of them is `blocked`.
#[inline(always)]
fn line_flips<L: Lanes>(own: L, blocked: L, [up, down]: [L; 2], step: L) -> L {
    let own_above = up.and(own);
    let above = up.and(own_above.add(L::splat(!0))).and_not(own_above);
    let below = down.and_not(down.and(own).fill_down(step));
    above.unless_meets(blocked).or(below.unless_meets(blocked))
}

/// The legal moves of one board.
#[inline(always)]
pub fn moves<I: Isa>(board: Board) -> u64 {
    let flippable = I::Quad::splat(board.opponent).and(I::Quad::load(&INNER));
    line_moves(I::Quad::splat(board.own), flippable, I::Quad::load(&STEPS)).union()
        & board.empty().0
}

/// The discs that a move on the empty `square` flips.
#[inline(always)]
pub fn flips<I: Isa>(board: Board, square: Square) -> u64 {
    let [up, down] = &SQUARE_RAYS.0[square.index()];
    let flippable = I::Quad::splat(board.opponent).and(I::Quad::load(&INNER));
    let rays = [I::Quad::load(up), I::Quad::load(down)];
    line_flips(I::Quad::splat(board.own), flippable.not(), rays, I::Quad::load(&STEPS)).union()
}

/// The legal moves of one board in each lane.
#[inline(always)]
pub fn batch_moves<L: Lanes>(own: L, opponent: L) -> L {
    let mut moves = L::splat(0);
    for direction in 0..4 {
        let flippable = opponent.and(L::splat(INNER[direction]));
        moves = moves.or(line_moves(own, flippable, L::splat(STEPS[direction])));
    }
    moves.and_not(own.or(opponent))
}

/// The flips of one move in each lane; `squares` holds the indices of empty squares.
#[inline(always)]
pub fn batch_flips<L: Lanes>(own: L, opponent: L, squares: L) -> L {
    let from_end = squares.xor(L::splat(63));
    let mut flips = L::splat(0);
    for direction in 0..4 {
        let blocked = opponent.and(L::splat(INNER[direction])).not();
        let ray = RAYS[direction];
        let rays = [L::splat(ray).shl(squares), L::splat(ray.reverse_bits()).shr(from_end)];
        flips = flips.or(line_flips(own, blocked, rays, L::splat(STEPS[direction])));
    }
    flips
}
