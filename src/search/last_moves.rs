//! The last few empty squares, where ordering and caching cost more than they save.
//!
//! Each function says whether the mover's final margin is above `threshold`. Margins are even and
//! thresholds odd, so the opponent's question is the same with the sign changed.

use core::hint::select_unpredictable;

use crate::{
    Board, Square, Squares,
    board::{
        last_flips,
        regions::{CORNERS, odd_quadrants},
        rules,
    },
    simd::Isa,
};

/// Moves in odd quadrants first, and corners first among equals.
pub struct ByParity {
    moves: u64,
    odd: u64,
}

impl ByParity {
    #[inline(always)]
    pub fn new(board: Board, moves: u64) -> Self {
        Self { moves, odd: odd_quadrants(board.empty().0) }
    }
}

impl Iterator for ByParity {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        let prefer = |moves: u64, better: u64| {
            select_unpredictable(moves & better != 0, moves & better, moves)
        };
        let square = Squares(prefer(prefer(self.moves, self.odd), CORNERS)).next()?;
        self.moves ^= square.bit();
        Some(square)
    }
}

#[inline(always)]
fn one(board: Board, threshold: i32, square: Square) -> bool {
    let lead = 2 * board.own.count_ones() as i32 - 63;
    let gained = last_flips::count(board, square) as i32;
    // Without a move the margin cannot rise above `lead + 1`.
    if (gained > 0) | (lead + 1 < threshold) {
        return lead + 1 + 2 * gained > threshold;
    }
    let lost = last_flips::count(board.pass(), square) as i32;
    let margin = select_unpredictable((lost > 0) | (lead < 0), lead - 1 - 2 * lost, lead + 1);
    margin > threshold
}

/// Writes the routine for some number of empties, given the one for one fewer.
macro_rules! routine {
    ($name:ident($($square:ident),*) calls $next:expr => $($first:ident then $($rest:ident),*;)*) => {
        #[inline(always)]
        fn $name<I: Isa>(mut board: Board, mut threshold: i32, $($square: Square),*) -> bool {
            let mut passed = false;
            loop {
                let mut moved = false;
                $(
                    let flips = rules::flips::<I>(board, $first);
                    if flips != 0 {
                        if !$next(board.after($first, flips), -threshold, $($rest),*) {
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

routine!(two(a, b) calls one => a then b; b then a;);
routine!(three(a, b, c) calls two::<I> => a then b, c; b then a, c; c then a, b;);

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

/// Solves a board with up to four empties.
#[inline(always)]
pub fn beats<I: Isa>(isa: I, board: Board, threshold: i32) -> bool {
    isa.call(
        isa,
        board,
        threshold,
        (),
        #[inline(always)]
        |isa, board: Board, threshold: i32, ()| {
            let moves = rules::moves::<I>(board);
            if moves == 0 {
                return match rules::moves::<I>(board.pass()) {
                    0 => board.final_margin() > threshold,
                    _ => !beats(isa, board.pass(), -threshold),
                };
            }
            for square in ByParity::new(board, moves) {
                let child = board.after(square, rules::flips::<I>(board, square));
                // Fewer than four empties are met only at the root of a search.
                let refuted = if board.empties() == 4 {
                    three_by_parity::<I>(child, -threshold)
                } else {
                    beats(isa, child, -threshold)
                };
                if !refuted {
                    return true;
                }
            }
            false
        },
    )
}
