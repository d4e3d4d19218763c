//! The evaluation, and everything else that training fits.

mod patterns;
mod weights;

pub use patterns::{ENTRIES, Features, PATTERNS, SHAPES, Shape};
pub use weights::{Errors, MOST_MOVES, Model, PHASES, PROBE_DEPTHS, Weights, WeightsError};

use crate::{
    Board, Score,
    simd::{Isa, Portable},
};

impl Model {
    /// The evaluation of a board, without any search.
    pub fn value(&self, board: Board) -> Score {
        self.evaluate(Portable, board, board.moves().0, &Features::new(board))
    }

    /// An estimate, which is never as extreme as a wipe-out.
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(
        &self,
        _isa: I,
        board: Board,
        moves: u64,
        features: &Features,
    ) -> Score {
        let empties = board.empties();
        let tables = &self.patterns[weights::phase(empties) * ENTRIES..][..weights::PHASE_SPAN];
        let mut sum = i32::from(
            self.mobility[empties as usize % 64][(moves.count_ones() as usize).min(MOST_MOVES)],
        );
        for (shape, indices) in SHAPES.iter().zip(features.0.as_chunks::<4>().0) {
            for &index in indices {
                sum += i32::from(tables[shape.offset + usize::from(index)]);
            }
        }
        Score(sum.clamp(1 - Score::MAX.0, Score::MAX.0 - 1))
    }
}
