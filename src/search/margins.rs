//! Valuing a node's children for the move ordering, by evaluation and by shallow search.

use super::{
    Draft, Node, Outcome, Searcher, children::Children, node::centre, ordering::Row, tuning::*,
};
use crate::{Score, simd::Isa};

impl Searcher<'_> {
    /// Ranks the children, and notes their evaluations.
    #[inline(always)]
    pub(super) fn order<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        children: &mut Children<64>,
        searched: Option<usize>,
        (alpha, draft): (Score, Draft),
        estimates: &mut [Option<Score>; 64],
    ) -> Outcome<()> {
        let (board, count) = (node.board, children.count);
        let weights = self.model.weights_of(Row::of_node(board, alpha, draft));
        let others = (0..count.min(64)).filter(|&index| Some(index) != searched);
        let bound = centre(board, alpha, draft);
        let mut margins = [0; 64];
        let is_valued = orders_by_value(board.empties(), draft.depth)
            && count > 1 + usize::from(searched.is_some());
        for index in others.clone().take_while(|_| is_valued) {
            self.table.prefetch(children.board(board, index));
            let estimate = self.evaluate_child(isa, node, children, index);
            (estimates[index], margins[index]) = (Some(estimate), -estimate.0 - bound.0);
            self.nodes += 1;
        }
        children.rank::<I>(board, weights, Some(&margins));

        // A shallow search separates the leading moves, unless all are expected to fail.
        let depth = ordering_depth(board.empties(), draft.depth);
        if is_valued && depth > 0 && others.clone().any(|index| margins[index] > -DOUBT) {
            let cutoff = others.clone().map(|index| children.priority(index)).max().unwrap_or(0)
                - CONTENTION;
            let contenders = others.filter(|&index| children.priority(index) > cutoff);
            if contenders.clone().count() > 1 {
                for index in contenders {
                    let child = Node { estimate: estimates[index], ..children.node(node, index) };
                    margins[index] = self.margin(isa, &child, bound, depth)?;
                }
                children.rank::<I>(board, weights, Some(&margins));
            }
        }
        searched.inspect(|&index| children.take(index));
        Ok(())
    }

    /// How far a shallow search puts a child above its parent's `bound`.
    #[inline(always)]
    pub(super) fn margin<I: Isa>(
        &mut self,
        isa: I,
        child: &Node,
        bound: Score,
        depth: u8,
    ) -> Outcome<i32> {
        let (below, above) = ORDERING_WINDOW;
        Ok(-self.search(isa, child, -bound - above, -bound + below, Draft::midgame(depth))?.0
            - bound.0)
    }
}
