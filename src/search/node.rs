//! The alpha-beta node, for the midgame and for the upper part of an ending.
//!
//! Scores are fail-soft. A search to the end has a null window, and the root narrows in on its value.

use super::{
    Draft, Node, Outcome, Searcher, children::Children, solver, table::Entry, teamwork::Deferred,
    tuning::*,
};
use crate::{Board, Score, board::rules, simd::Isa};

/// The score that a search to the end returns when it knows only on which side of `alpha` it is.
#[inline(always)]
pub(super) fn ending_bound(alpha: Score, is_above: bool) -> Score {
    Score::from_discs(alpha.even_floor() + 2 * i32::from(is_above))
}

/// The value between failing low and failing high. Final margins are even, so in a search to the
/// end it is odd.
#[inline(always)]
pub(super) fn centre(board: Board, alpha: Score, draft: Draft) -> Score {
    if draft.reaches_end(board) { Score::from_discs(alpha.even_floor() + 1) } else { alpha }
}

impl Searcher<'_> {
    /// The value of `node` for its side to move.
    #[inline(always)]
    pub(super) fn search<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Outcome {
        let fewest = if draft.level == EXACT_LEVEL { SHARED_EMPTIES } else { SELECTIVE_EMPTIES };
        if draft.reaches_end(node.board) && node.board.empties() < fewest {
            Ok(ending_bound(alpha, self.beats(isa, node, alpha.even_floor() + 1)))
        } else if draft.depth <= 1 && node.moves != 0 {
            Ok(isa.call(
                self,
                node,
                beta,
                draft.depth,
                #[inline(always)]
                move |this, node, beta, depth| match node.moves.count_ones() {
                    // Clearing room for 64 children would take a twentieth of the time.
                    ..=16 => this.frontier::<I, 16>(isa, node, beta, depth),
                    _ => this.frontier::<I, 64>(isa, node, beta, depth),
                },
            ))
        } else {
            self.interior(isa, node, alpha, beta, draft)
        }
    }

    #[inline(always)]
    pub(super) fn interior<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Outcome {
        isa.call(
            self,
            node,
            (alpha, beta),
            draft,
            #[inline(always)]
            move |this, node, (alpha, beta), draft| {
                this.interior_body(isa, node, alpha, beta, draft)
            },
        )
    }

    #[inline(always)]
    fn interior_body<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Outcome {
        let board = node.board;
        self.nodes += 1;
        if node.moves == 0 {
            let passed = node.pass(rules::moves::<I>(board.pass()));
            if passed.moves == 0 {
                return Ok(Score::from_discs(board.final_margin()));
            }
            return Ok(-self.search(isa, &passed, -beta, -alpha, draft)?);
        }
        if self.nodes >= self.next_poll {
            self.poll()?;
        }

        let ending = draft.reaches_end(board);
        if ending && solver::is_hopeless::<I>(board, alpha.even_floor() + 1) {
            return Ok(ending_bound(alpha, false));
        }
        let entry = self.table.probe(board);
        if let Some(score) = entry.and_then(|entry| entry.answer(alpha, beta, draft)) {
            return Ok(score);
        }
        let null_window = beta == alpha + 1;
        if null_window
            && !ending
            && let Some(score) = entry.and_then(|entry| entry.predicts(alpha, draft))
        {
            return Ok(score);
        }
        if null_window
            && draft.level != EXACT_LEVEL
            && let Some(score) = self.probcut(isa, node, alpha, draft)?
        {
            return Ok(score);
        }

        let mut children = Children::<64>::EMPTY;
        children.expand(isa, board, node.moves);
        let hint = entry
            .and_then(|entry| entry.best)
            .map(|square| Children::<64>::index_of(node.moves, square));
        let known = if null_window
            && draft.depth >= if ending { LOOKAHEAD_EMPTIES } else { LOOKAHEAD_DEPTH }
        {
            self.known_cut(node, &children, beta, draft)
        } else {
            None
        };
        let (score, index) = match known {
            Some(cut) => cut,
            None => self.search_children(isa, node, &mut children, hint, (alpha, beta), draft)?,
        };
        self.table.store(
            board,
            Entry {
                lower: if score > alpha { score } else { -Score::INFINITY },
                upper: if score < beta { score } else { Score::INFINITY },
                best: (score > alpha).then(|| children.square(index)),
                draft,
            },
        );
        Ok(score)
    }

    /// A child that the table already shows, or in the midgame predicts, to reach `beta`.
    #[inline(always)]
    fn known_cut(
        &self,
        node: &Node,
        children: &Children<64>,
        beta: Score,
        draft: Draft,
    ) -> Option<(Score, usize)> {
        for index in 0..children.count {
            self.table.prefetch(children.board(node.board, index));
        }
        let is_midgame = !draft.reaches_end(node.board);
        for index in 0..children.count {
            let Some(entry) = self.table.probe(children.board(node.board, index)) else { continue };
            if is_midgame && entry.predicts(-beta, draft.less(1)) == Some(-beta) {
                return Some((beta, index));
            }
            if entry.draft.covers(draft.less(1)) && -entry.upper >= beta {
                return Some((-entry.upper, index));
            }
        }
        None
    }

    /// The best score and its child. The hinted child goes first, before any work on ordering.
    #[inline(always)]
    fn search_children<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        children: &mut Children<64>,
        hint: Option<usize>,
        (mut alpha, beta): (Score, Score),
        draft: Draft,
    ) -> Outcome<(Score, usize)> {
        let mut best = (-Score::INFINITY, 0);
        let mut deferred = Deferred::EMPTY;
        let mut estimates = [None; 64];
        for turn in 0..children.count {
            if turn == usize::from(hint.is_some()) {
                self.order(isa, node, children, hint, (alpha, draft), &mut estimates)?;
            }
            let index = match hint {
                Some(index) if turn == 0 => index,
                _ => loop {
                    let Some(index) = children.take_best() else { break deferred.pop() };
                    if turn == 0
                        || !self.is_claimed(children.board(node.board, index), alpha, draft.less(1))
                    {
                        break index;
                    }
                    deferred.push(index);
                },
            };
            let child = Node { estimate: estimates[index % 64], ..children.node(node, index) };
            let mut ceiling = if turn == 0 { beta } else { alpha + 1 };
            let score = loop {
                let score = self.search_child(isa, &child, alpha, ceiling, draft.less(1))?;
                if score <= alpha || score >= beta || ceiling == beta {
                    break score;
                }
                ceiling = beta;
            };
            if score > best.0 {
                best = (score, index);
                if score >= beta {
                    break;
                }
                alpha = alpha.max(score);
            }
        }
        Ok(best)
    }
}
