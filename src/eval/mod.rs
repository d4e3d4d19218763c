//! The evaluation, and everything else that training fits.

mod patterns;
mod weights;

pub use patterns::{ENTRIES, Features, PATTERNS, SHAPES, Shape};
pub use weights::*;

use crate::{
    Board, Score,
    board::{regions::CORNERS, rules, stability},
    simd::Isa,
};

impl Model {
    /// Mobility, corners and stability.
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(
        &self,
        _isa: I,
        board: Board,
        moves: u64,
        _: &Features,
    ) -> Score {
        let lead = |own: u64, opponent: u64| own.count_ones() as i32 - opponent.count_ones() as i32;
        let mobility = lead(moves, rules::moves::<I>(board.pass()));
        let corners = lead(board.own & CORNERS, board.opponent & CORNERS);
        let stable = lead(
            stability::stable_opponent_discs::<I>(board.pass(), 64),
            stability::stable_opponent_discs::<I>(board, 64),
        );
        Score(10 * mobility + 56 * corners + 8 * stable).clamp(-Score::MAX + 1, Score::MAX - 1)
    }
}
