//! Move ordering: a linear model of which move is the cheapest way to a cut-off.
//!
//! A cut-off needs any good enough move, not the best, so the weights are fitted to the search's
//! own node counts. They trade a move's chance to cut against the size of its subtree.

use super::{Draft, children::Children, tuning::orders_by_value};
pub use super::{Question, Trial};
use crate::{
    Board, Score,
    board::regions::{CORNERS, RIM, X_SQUARES, neighbours, odd_quadrants},
    eval::Model,
    simd::{Isa, Lanes},
};

/// The terms that count squares.
pub const BOARD_TERMS: usize = 16;
/// The margins, in discs, at which a move's value stops adding to one term.
const KNEES: [i32; 8] = [-16, -8, -4, 0, 4, 8, 16, 128];
/// All terms: those of the board, then those of the value.
pub const TERMS: usize = BOARD_TERMS + KNEES.len();
/// The weights' fixed point: this is one unit of log odds.
pub const SCALE: i32 = 4096;
/// The rows of weights in each series.
pub const ROWS: usize = 24;
/// The series of rows.
pub const SERIES: usize = 5;

/// Weights to start from: few replies, corners, and a high value.
pub const UNTRAINED: [i32; TERMS] = {
    let mut weights = [0; TERMS];
    (weights[0], weights[1], weights[2], weights[3], weights[4]) = (-2048, -2048, 1024, 512, -256);
    weights[TERMS - 1] = 128;
    weights
};

/// Which weights order a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// 0 to 2 are endings without values, by how near the mover is to the discs that it needs,
    /// which hints at how close the node is. 3 is endings with values, and 4 the midgame.
    pub series: usize,
    /// The depth that is left, up to the last row.
    pub depth: usize,
}

impl Row {
    const VALUED_ENDING: usize = 3;
    const MIDGAME: usize = 4;

    #[inline(always)]
    pub(super) fn of_ending(board: Board, threshold: i32, is_valued: bool) -> Self {
        let surplus = board.own.count_ones() as i32 - (threshold + 65) / 2;
        let series = if is_valued {
            Self::VALUED_ENDING
        } else {
            usize::from(surplus > -12) + usize::from(surplus > -4)
        };
        Self { series, depth: (board.empties() as usize).min(ROWS - 1) }
    }

    #[inline(always)]
    pub(super) fn of_midgame(depth: u8) -> Self {
        Self { series: Self::MIDGAME, depth: usize::from(depth).min(ROWS - 1) }
    }

    #[inline(always)]
    pub(super) fn of_node(board: Board, alpha: Score, draft: Draft) -> Self {
        if !draft.reaches_end(board) {
            return Self::of_midgame(draft.depth);
        }
        Self::of_ending(
            board,
            alpha.even_floor() + 1,
            orders_by_value(board.empties(), draft.depth),
        )
    }
}

impl Model {
    #[inline(always)]
    pub(super) fn weights_of(&self, row: Row) -> &[i32; TERMS] {
        &self.ordering[row.series][row.depth]
    }
}

/// What each lane's move does to the board.
#[inline(always)]
pub(super) fn board_terms<L: Lanes>(
    board: Board,
    squares: L,
    flips: L,
    replies: L,
) -> [L; BOARD_TERMS] {
    let placed = L::splat(1).shl(squares);
    let mover = L::splat(board.own).or(flips).or(placed);
    let replier = L::splat(board.opponent).xor(flips);
    let empty = L::splat(board.empty().0).xor(placed);
    let odd = L::splat(odd_quadrants(board.empty().0));
    let near = neighbours(placed);
    let frontier = neighbours(empty);
    let rim = mover.and(L::splat(RIM));
    let own_corners = mover.and(L::splat(CORNERS));
    let mut terms = [
        replies,
        replies.and(L::splat(CORNERS)),
        placed.and(L::splat(CORNERS)),
        placed.and(odd),
        neighbours(mover).and(empty),
        frontier.and(replier),
        flips,
        placed.and(L::splat(X_SQUARES)),
        rim,
        near.and(empty),
        near.and(replies),
        neighbours(own_corners).or(own_corners).and(rim),
        replies.and(replies.add(L::splat(!0))),
        replies.and(L::splat(RIM)),
        replies.and_not(frontier),
        empty.and_not(frontier),
    ];
    for term in &mut terms {
        *term = term.count_ones();
    }
    terms
}

/// A concave or convex function of how far a move's value lies above the bound to beat.
#[inline(always)]
pub(super) fn value_term(term: usize, margin: i32) -> i32 {
    margin.min(KNEES[term] * Score::DISC)
}

impl<const N: usize> Children<N> {
    /// Ranks the children. `margins` are their values less the bound to beat, where known.
    #[inline(always)]
    pub(super) fn rank<I: Isa>(
        &mut self,
        board: Board,
        weights: &[i32; TERMS],
        margins: Option<&[i32; N]>,
    ) {
        for group in 0..self.groups() {
            let mut sums = [0; 8];
            for lane in 0..8 / I::Wide::COUNT {
                let lane = lane * I::Wide::COUNT;
                let first = 8 * group + lane;
                if lane > 0 && first >= self.count {
                    break;
                }
                let squares = I::Wide::load(&self.squares[first..]);
                let flips = I::Wide::load(&self.flips[first..]);
                let terms =
                    board_terms(board, squares, flips, I::Wide::load(&self.replies[first..]));
                let mut sum = I::Wide::splat(0);
                for term in 0..BOARD_TERMS {
                    sum = sum.add(terms[term].times(weights[term]));
                }
                sum.store(&mut sums[lane..]);
            }
            let mut priorities = sums.map(|sum| sum as i32);
            if let Some(margins) = margins {
                let margins = &margins.as_chunks::<8>().0[group];
                for (term, weight) in weights[BOARD_TERMS..].iter().enumerate() {
                    for (priority, &margin) in priorities.iter_mut().zip(margins) {
                        *priority =
                            priority.wrapping_add(weight.wrapping_mul(value_term(term, margin)));
                    }
                }
            }
            self.prioritise(group, priorities);
        }
    }
}
