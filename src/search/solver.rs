//! The exact solver below the shared table: one thread, one threshold and a private cache.

use super::{
    Node, Searcher, cache::Verdict, children::Children, last_moves, ordering::Row, tuning::*,
};
use crate::{
    Board, Score, Square,
    board::{rules, stability::stable_opponent_discs},
    simd::Isa,
};

/// Whether the opponent's stable discs alone keep the margin below `threshold`.
#[inline(always)]
pub(super) fn is_hopeless<I: Isa>(board: Board, threshold: i32) -> bool {
    let enough = ((65 - threshold) / 2) as u32;
    board.opponent.count_ones() >= enough + stability_slack(board.empties())
        && stable_opponent_discs::<I>(board, enough).count_ones() >= enough
}

/// How a node chooses its moves. The more empties, the more effort pays.
const BY_PARITY: u8 = 0;
const BY_BOARD: u8 = 1;
const BY_VALUE: u8 = 2;

impl Searcher<'_> {
    /// Whether the mover's final margin is above the odd `threshold`.
    #[inline(always)]
    pub(super) fn beats<I: Isa>(&mut self, isa: I, node: &Node, threshold: i32) -> bool {
        if node.board.empties() >= VALUED_EMPTIES {
            self.solve::<I, 16, BY_VALUE>(isa, node.board, node.moves, threshold, Some(node))
        } else {
            self.beats_without_values(isa, node.board, node.moves, threshold)
        }
    }

    #[inline(always)]
    fn beats_without_values<I: Isa>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        threshold: i32,
    ) -> bool {
        match board.empties() {
            0..=5 => self.solve::<I, 8, BY_PARITY>(isa, board, moves, threshold, None),
            6..=8 => self.solve::<I, 8, BY_BOARD>(isa, board, moves, threshold, None),
            _ => self.solve::<I, 16, BY_BOARD>(isa, board, moves, threshold, None),
        }
    }

    /// A node with at most `N` empties. Only ordering by value needs the whole `node`.
    #[inline(always)]
    fn solve<I: Isa, const N: usize, const ORDER: u8>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        threshold: i32,
        node: Option<&Node>,
    ) -> bool {
        isa.call(
            self,
            board,
            (moves, threshold),
            node,
            #[inline(always)]
            move |this, board, (moves, threshold), node| {
                let node = node.filter(|_| ORDER == BY_VALUE);
                this.nodes += 1;
                if moves == 0 {
                    let replies = rules::moves::<I>(board.pass());
                    if replies == 0 {
                        return board.final_margin() > threshold;
                    }
                    let passed = node.map(|node| node.pass(replies));
                    return !this.solve::<I, N, ORDER>(
                        isa,
                        board.pass(),
                        replies,
                        -threshold,
                        passed.as_ref(),
                    );
                }
                if ORDER != BY_PARITY && is_hopeless::<I>(board, threshold) {
                    return false;
                }
                let hint = match this.cache.probe(board, threshold) {
                    Verdict::Known(answer) => return answer,
                    Verdict::Try(square) => Some(square),
                    Verdict::Unknown => None,
                };
                let winner = match ORDER {
                    BY_PARITY => this.try_by_parity(isa, board, moves, threshold),
                    _ => this.try_ranked::<I, N>(isa, board, moves, threshold, hint, node),
                };
                this.cache.store(board, threshold, winner);
                winner.is_some()
            },
        )
    }

    /// The first move that beats the threshold.
    #[inline(always)]
    fn try_by_parity<I: Isa>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        threshold: i32,
    ) -> Option<Square> {
        for square in last_moves::ByParity::new(board, moves) {
            let child = board.after(square, rules::flips::<I>(board, square));
            self.nodes += LAST_MOVES_NODES;
            if !last_moves::beats(isa, child, -threshold) {
                return Some(square);
            }
        }
        None
    }

    /// The first move that beats the threshold.
    #[inline(always)]
    fn try_ranked<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        threshold: i32,
        hint: Option<Square>,
        node: Option<&Node>,
    ) -> Option<Square> {
        let mut children = Children::<N>::EMPTY;
        children.expand(isa, board, moves);
        let bound = Score::from_discs(threshold);
        // Where every move is expected to fail, their order does not matter.
        let valued = node
            .filter(|node| children.count > 1 && node.estimate.is_none_or(|it| it > bound - DOUBT));
        let weights = self.model.weights_of(Row::of_ending(board, threshold, valued.is_some()));
        let mut margins = [0; N];
        if let Some(node) = valued {
            for (index, margin) in margins.iter_mut().enumerate().take(children.count) {
                let child = children.node(node, index);
                self.cache.prefetch(child.board);
                *margin = -self.model.evaluate(isa, child.board, child.moves, &child.features).0
                    - bound.0;
            }
            self.nodes += children.count as u64;
            children.rank::<I>(board, weights, Some(&margins));
        } else {
            children.rank::<I>(board, weights, None);
        }
        let mut first = hint.map(|square| Children::<N>::index_of(moves, square));
        first.inspect(|&index| children.take(index));
        for _ in 0..children.count {
            let index = first.take().unwrap_or_else(
                #[inline(always)]
                || children.take_best().unwrap_or(0),
            );
            let refuted = match node {
                Some(node) if board.empties() > VALUED_EMPTIES => {
                    let estimate = valued.map(|_| -(bound + margins[index % N]));
                    self.beats(isa, &Node { estimate, ..children.node(node, index) }, -threshold)
                }
                _ => self.beats_without_values(
                    isa,
                    children.board(board, index),
                    children.replies[index % N],
                    -threshold,
                ),
            };
            if !refuted {
                return Some(children.square(index));
            }
        }
        None
    }
}
