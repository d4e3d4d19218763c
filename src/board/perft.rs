//! Counting the game tree, which tests and times the rules.

use super::{Board, Squares, rules};
use crate::simd::{Backend, Cpu, Isa, Lanes, dispatch};

/// The number of move sequences of `depth` plies. A pass takes a ply, and a game that ends sooner
/// counts once. `None` chooses the fastest back end.
pub fn perft(board: Board, depth: u32, backend: Option<Backend>) -> u64 {
    dispatch!(Cpu::choose(backend), isa => count(isa, board, depth))
}

fn count<I: Isa>(isa: I, board: Board, depth: u32) -> u64 {
    isa.call(
        isa,
        board,
        depth,
        (),
        #[inline(always)]
        |isa, board, depth, ()| {
            let moves = rules::moves::<I>(board);
            match (depth, moves) {
                (0, _) => 1,
                (_, 0) if rules::moves::<I>(board.pass()) == 0 => 1,
                (_, 0) => count(isa, board.pass(), depth - 1),
                (2, _) => count_replies(isa, board, moves),
                _ => {
                    let mut leaves = 0;
                    for square in Squares(moves) {
                        leaves += count(
                            isa,
                            board.after(square, rules::flips::<I>(board, square)),
                            depth - 1,
                        );
                    }
                    leaves
                }
            }
        },
    )
}

#[inline(always)]
fn count_replies<I: Isa>(isa: I, board: Board, mut moves: u64) -> u64 {
    let (own, opponent) = (I::Wide::splat(board.own), I::Wide::splat(board.opponent));
    let mut leaves = 0;
    while moves != 0 {
        let used = moves.count_ones() as usize;
        let squares = isa.take_squares(&mut moves);
        let flips = rules::batch_flips(own, opponent, squares);
        let mover = own.or(flips).or(I::Wide::splat(1).shl(squares));
        let mut replies = [0; 8];
        rules::batch_moves(opponent.xor(flips), mover).count_ones().store(&mut replies);
        for (lane, count) in replies[..I::Wide::COUNT].iter().enumerate() {
            leaves += if lane < used { *count.max(&1) } else { 0 };
        }
    }
    leaves
}
