//! The last few empty squares, where ordering and caching cost more than they save.
//!
//! Each function says whether the mover's final margin is above `threshold`. Margins are even and
//! thresholds odd, so the opponent's question is the same with the sign changed.

use crate::{
    Board, Square, Squares,
    board::{regions::odd_quadrants, rules},
    simd::Isa,
};

/// The most empties that this module solves.
pub const MOST_EMPTIES: u32 = 4;

#[inline(always)]
fn one<I: Isa>(board: Board, threshold: i32, square: Square) -> bool {
    let lead = 2 * board.own.count_ones() as i32 - 63;
    let gained = rules::flips::<I>(board, square).count_ones() as i32;
    let lost = rules::flips::<I>(board.pass(), square).count_ones() as i32;
    let unplayed = if lost > 0 || lead < 0 { lead - 1 - 2 * lost } else { lead + 1 };
    core::hint::select_unpredictable(gained > 0, lead + 1 + 2 * gained, unplayed) > threshold
}

/// Writes the routine for some number of empties, given the one for one fewer.
macro_rules! routine {
    ($name:ident($($square:ident),*) calls $next:ident: $($first:ident then $($rest:ident),*;)*) => {
        #[inline(always)]
        fn $name<I: Isa>(mut board: Board, mut threshold: i32, $($square: Square),*) -> bool {
            let mut passed = false;
            loop {
                let mut moved = false;
                $(
                    let flips = rules::flips::<I>(board, $first);
                    if flips != 0 {
                        if !$next::<I>(board.after($first, flips), -threshold, $($rest),*) {
                            return !passed;
                        }
                        moved = true;
                    }
                )*
                if moved {
                    return passed;
                }
                if passed {
                    return board.final_margin() < threshold;
                }
                (board, threshold, passed) = (board.pass(), -threshold, true);
            }
        }
    };
}

routine!(two(a, b) calls one: a then b; b then a;);
routine!(three(a, b, c) calls two: a then b, c; b then a, c; c then a, b;);

#[inline(always)]
fn three_by_parity<I: Isa>(board: Board, threshold: i32) -> bool {
    let empty = board.empty().0;
    let first = Square::wrapping((empty & odd_quadrants(empty)).trailing_zeros());
    let rest = empty ^ first.bit();
    let second = Square::wrapping(rest.trailing_zeros());
    three::<I>(
        board,
        threshold,
        first,
        second,
        Square::wrapping((rest ^ second.bit()).trailing_zeros()),
    )
}

/// Solves a board with up to [`MOST_EMPTIES`] empties, whose legal moves are known.
pub fn beats<I: Isa>(isa: I, board: Board, moves: u64, threshold: i32) -> bool {
    isa.call(
        isa,
        board,
        moves,
        threshold,
        #[inline(always)]
        |isa, board, moves, threshold| {
            if moves == 0 {
                return match rules::moves::<I>(board.pass()) {
                    0 => board.final_margin() > threshold,
                    replies => !beats(isa, board.pass(), replies, -threshold),
                };
            }
            let odd = odd_quadrants(board.empty().0);
            let mut moves = moves;
            while moves != 0 {
                let choice = if moves & odd != 0 { moves & odd } else { moves };
                let square = Squares(choice).next().unwrap_or(Square::wrapping(0));
                moves ^= square.bit();
                let child = board.after(square, rules::flips::<I>(board, square));
                let refuted = if board.empties() == 4 {
                    three_by_parity::<I>(child, -threshold)
                } else {
                    beats(isa, child, rules::moves::<I>(child), -threshold)
                };
                if !refuted {
                    return true;
                }
            }
            false
        },
    )
}
