//! The exact solver below the shared table: one thread, one threshold and a private cache.

use super::{Node, Searcher, cache::Verdict, children::Children, last_moves, tuning::*};
use crate::{
    Board, Score,
    board::{rules, stability::stable_opponent_discs},
    eval::Features,
    simd::Isa,
};

/// Whether the opponent's stable discs alone keep the margin below `threshold`.
#[inline(always)]
pub(super) fn is_hopeless<I: Isa>(board: Board, threshold: i32) -> bool {
    let enough = ((65 - threshold) / 2) as u32;
    board.opponent.count_ones() >= enough + stability_slack(board.empties())
        && stable_opponent_discs::<I>(board, enough).count_ones() >= enough
}

impl Searcher<'_> {
    /// Whether the mover's final margin is above the odd `threshold`.
    #[inline(always)]
    pub(super) fn beats<I: Isa>(&mut self, isa: I, node: &Node, threshold: i32) -> bool {
        if node.board.empties() >= guided_empties() {
            self.solve::<I, 16, true>(
                isa,
                node.board,
                (node.moves, threshold),
                Some(&node.features),
            )
        } else {
            self.beats_unguided(isa, node.board, node.moves, threshold)
        }
    }

    #[inline(always)]
    fn beats_unguided<I: Isa>(&mut self, isa: I, board: Board, moves: u64, threshold: i32) -> bool {
        if board.empties() <= last_moves::MOST_EMPTIES {
            self.nodes += LAST_MOVES_NODES;
            last_moves::beats(isa, board, moves, threshold)
        } else if board.empties() <= 8 {
            self.solve::<I, 8, false>(isa, board, (moves, threshold), None)
        } else {
            self.solve::<I, 16, false>(isa, board, (moves, threshold), None)
        }
    }

    /// A node with at most `N` empties. If it is `GUIDED`, the evaluation helps to order it.
    #[inline(always)]
    fn solve<I: Isa, const N: usize, const GUIDED: bool>(
        &mut self,
        isa: I,
        board: Board,
        question: (u64, i32),
        features: Option<&Features>,
    ) -> bool {
        isa.call(
            self,
            board,
            question,
            features,
            #[inline(always)]
            move |this, board, (moves, threshold), features| {
                this.solve_body::<I, N, GUIDED>(
                    isa,
                    board,
                    moves,
                    threshold,
                    features.filter(|_| GUIDED),
                )
            },
        )
    }

    #[inline(always)]
    fn solve_body<I: Isa, const N: usize, const GUIDED: bool>(
        &mut self,
        isa: I,
        board: Board,
        moves: u64,
        threshold: i32,
        features: Option<&Features>,
    ) -> bool {
        self.nodes += 1;
        if moves == 0 {
            let replies = rules::moves::<I>(board.pass());
            if replies == 0 {
                return board.final_margin() > threshold;
            }
            let features = features.map(Features::pass);
            return !self.solve::<I, N, GUIDED>(
                isa,
                board.pass(),
                (replies, -threshold),
                features.as_ref(),
            );
        }
        if is_hopeless::<I>(board, threshold) {
            return false;
        }
        let hint = match self.cache.probe(board, threshold) {
            Verdict::Known(answer) => return answer,
            Verdict::Try(square) => Some(Children::<N>::index_of(moves, square)),
            Verdict::Unknown => None,
        };
        let mut children = Children::<N>::EMPTY;
        children.expand(isa, board, moves);
        let weights = &self.model.ordering[board.empties() as usize % 32];
        let parent = features.map(|&features| Node { board, moves, features });
        if let Some(parent) = &parent {
            let mut margins = [0; N];
            for (index, margin) in margins.iter_mut().enumerate().take(children.count) {
                let child = children.node(parent, index);
                self.cache.prefetch(child.board);
                *margin = (-self.evaluate(isa, &child) - Score::from_discs(threshold).0).0;
            }
            self.nodes += children.count as u64;
            children.rank::<I>(board, weights, Some(&margins));
        } else {
            children.rank::<I>(board, weights, None);
        }
        if let Some(index) = hint {
            children.take(index);
        }
        let mut next = hint;
        while let Some(index) = if next.is_some() { next.take() } else { children.take_best() } {
            let refuted = match &parent {
                Some(parent) => self.beats(isa, &children.node(parent, index), -threshold),
                None => self.beats_unguided(
                    isa,
                    children.board(board, index),
                    children.replies[index % N],
                    -threshold,
                ),
            };
            if !refuted {
                self.cache.store(board, threshold, Some(children.square(index)));
                return true;
            }
        }
        self.cache.store(board, threshold, None);
        false
    }
}
