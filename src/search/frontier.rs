//! The last ply of a midgame search.

use super::{Draft, Node, Searcher, children::Children, ordering::Row, tuning::OWN_SHARE};
use crate::{Score, simd::Isa};

/// A node's value from its own evaluation and that of its best child. Their errors differ, so a
/// mixture is nearer the truth than either.
#[inline(always)]
fn blend(own: Score, child: Score) -> Score {
    if child.0.abs() == Score::MAX.0 {
        return child;
    }
    child + (((own.0 - child.0) * OWN_SHARE + 16) >> 5)
}

impl Searcher<'_> {
    /// A leaf, or a node whose children are leaves. It has from one to `N` moves.
    #[inline(always)]
    pub(super) fn frontier<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        node: &Node,
        beta: Score,
        depth: u8,
    ) -> Score {
        self.nodes += 1;
        let own = self.evaluate(isa, node);
        if depth == 0 {
            return own;
        }
        let safe = own - self.probcut_margin(node, Draft::midgame(1), 0, true);
        if safe >= beta {
            return safe;
        }
        let mut children = Children::<N>::EMPTY;
        children.expand(isa, node.board, node.moves);
        children.rank::<I>(node.board, self.model.weights_of(Row::of_midgame(1)), None);
        let mut best = -Score::INFINITY;
        while let Some(index) = children.take_best() {
            let value = if children.replies[index % N] != 0 {
                self.nodes += 1;
                -self.evaluate_child(isa, node, &children, index)
            } else {
                let child = children.node(node, index);
                // A leaf that passes polls nothing, so it is never interrupted.
                -self.interior(isa, &child, -beta, -best, Draft::midgame(0)).unwrap_or(-best)
            };
            best = best.max(blend(own, value));
            if best >= beta {
                break;
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blend_keeps_the_order_of_the_children_and_any_wipe_out() {
        for own in [-63, -5, 0, 40].map(Score::from_discs) {
            let values: Vec<_> =
                (-Score::MAX.0..=Score::MAX.0).map(|child| blend(own, Score(child))).collect();
            assert!(values.is_sorted());
            assert_eq!((values[0], values[values.len() - 1]), (-Score::MAX, Score::MAX));
            assert_eq!(blend(own, own), own);
            assert_eq!(blend(own, own + 32), own + (32 - OWN_SHARE));
        }
    }
}
