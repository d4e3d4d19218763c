//! Discs that can never be flipped.

use super::{
    Board,
    rules::{INNER, STEPS},
};
use crate::simd::{Isa, Lanes};

/// For jumps of 1, 2 and 4 steps along each direction, the squares from which the jump to a
/// higher index stays on its line.
const JUMP_STARTS: [[u64; 4]; 3] = {
    let mut starts = [[0; 4]; 3];
    starts[0] = [0x7f7f_7f7f_7f7f_7f7f, !0 >> 8, 0x00fe_fefe_fefe_fefe, 0x007f_7f7f_7f7f_7f7f];
    let mut entry = 4;
    while entry < 12 {
        let (jump, direction) = (entry / 4, entry % 4);
        let half = starts[jump - 1][direction];
        starts[jump][direction] = half & half >> (STEPS[direction] << (jump - 1));
        entry += 1;
    }
    starts
};

/// Some of the opponent's stable discs. It stops looking once it has `enough`.
///
/// A disc is stable if, along each direction, its line is full, or it is on the rim, or it
/// touches a stable disc of its own colour.
#[inline(always)]
pub fn stable_opponent_discs<I: Isa>(board: Board, enough: u32) -> u64 {
    let step = I::Quad::load(&STEPS);
    let mut open_lines = I::Quad::splat(board.empty().0);
    let mut jump = step;
    for starts in &JUMP_STARTS {
        let starts = I::Quad::load(starts);
        open_lines =
            open_lines.or(open_lines.and(starts).shl(jump)).or(open_lines.shr(jump).and(starts));
        jump = jump.add(jump);
    }
    let exposed = open_lines.and(I::Quad::load(&INNER));
    let mut stable = board.opponent & !exposed.union();
    while stable.count_ones() < enough {
        let anchors = I::Quad::splat(stable);
        let grown =
            board.opponent & !exposed.and_not(anchors.shl(step).or(anchors.shr(step))).union();
        if grown == stable {
            break;
        }
        stable = grown;
    }
    stable
}
