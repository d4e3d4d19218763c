//! The evaluation: a narrow network over the patterns, with the board's own symmetry.
//!
//! Each of the board's eight octants (a corner and one of its edges) has 16 hidden units. A placed
//! pattern lies in two octants that mirror each other, so its table entry holds 16 numbers for
//! each. Another 32 units see the sum of all octants. The output weighs each unit's square.

use core::ops::Range;

use super::{CORNER_SHAPES, EDGE_SHAPES, Features, LOPSIDED_SHAPE, MOST_MOVES, Model, SHAPES};
use crate::{
    Board, Score,
    simd::{Isa, Portable, Words},
};

/// The index in `Symmetry::ALL` of the rotation that takes a1 to h1.
pub const NEXT_CORNER: usize = 3;

/// From a unit's square times its weight to score units.
const OUTPUT_SHIFT: u32 = 17;

impl Model {
    /// The evaluation of a board, without any search.
    pub fn value(&self, board: Board) -> Score {
        self.evaluate(Portable, board, board.moves().0, &Features::new(board))
    }

    /// An estimate, which is never as extreme as a wipe-out.
    #[inline(always)]
    pub(crate) fn evaluate<I: Isa>(
        &self,
        isa: I,
        board: Board,
        moves: u64,
        features: &Features,
    ) -> Score {
        isa.call(
            self,
            board.empties(),
            moves.count_ones(),
            features,
            #[inline(always)]
            |model, empties, moves, features| {
                model.run::<I::Words>(empties as usize % 64, moves as usize, features)
            },
        )
    }

    #[inline(always)]
    fn run<W: Words>(&self, empties: usize, moves: usize, features: &Features) -> Score {
        let stage = &self.stages[empties];
        let mobility = W::load(&self.mobility[moves.min(MOST_MOVES)]);
        let corners = self.add_shapes(CORNER_SHAPES, features, [mobility; 4]);
        let none = [W::load(&[0; 32]); 4];
        let mut edges = self.add_shapes(LOPSIDED_SHAPE + 1..LOPSIDED_SHAPE + 2, features, none);
        for edge in &mut edges {
            *edge = edge.swap_halves();
        }
        let edges = self.add_shapes(EDGE_SHAPES.start..LOPSIDED_SHAPE + 1, features, edges);

        let (mut sums, mut whole) = (W::no_sums(), none[0]);
        for turn in 0..4 {
            // An edge's two octants belong to the corners at its two ends.
            let octants = edges[turn]
                .plus(corners[turn].with_high_half_of(corners[(turn + NEXT_CORNER) % 4]));
            whole = whole.plus(octants);
            sums = octants
                .plus(W::load(&stage.bias))
                .add_weighted_squares(W::load(&stage.output), sums);
        }
        let whole = whole.plus(whole.swap_halves()).halve().plus(W::load(&stage.board_bias));
        let total = W::total(whole.add_weighted_squares(W::load(&stage.board_output), sums));
        let rounded = ((total >> (OUTPUT_SHIFT - 1)) + 1) >> 1;
        Score((rounded + i32::from(self.tempo[empties])).clamp(1 - Score::MAX.0, Score::MAX.0 - 1))
    }

    /// Adds the entries of these shapes to one sum for each rotation.
    #[inline(always)]
    fn add_shapes<W: Words>(
        &self,
        shapes: Range<usize>,
        features: &Features,
        mut sums: [W; 4],
    ) -> [W; 4] {
        for shape in shapes {
            for (turn, sum) in sums.iter_mut().enumerate() {
                let entry = SHAPES[shape].offset + usize::from(features.0[4 * shape + turn]);
                *sum = sum.plus(W::widen(&self.patterns[entry]));
            }
        }
        sums
    }
}
