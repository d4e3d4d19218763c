//! Multi-ProbCut: a shallow search far outside the window stands in for the deep one.

use super::{
    Draft, Node, Outcome, Searcher,
    node::{centre, ending_bound},
    table::Entry,
    tuning::*,
};
use crate::{Score, eval::PROBE_DEPTHS, simd::Isa};

impl Entry {
    /// A bound for a null-window midgame search above `alpha`, if a slightly shallower search
    /// leaves little doubt of it.
    #[inline(always)]
    pub(super) fn predicts(&self, alpha: Score, draft: Draft) -> Option<Score> {
        let is_above = self.lower > alpha + NEAR_MARGIN;
        let is_clear = is_above || self.upper <= alpha - NEAR_MARGIN;
        (is_clear && self.draft.depth + NEAR_PLIES >= draft.depth)
            .then_some(alpha + i32::from(is_above))
    }
}

impl Searcher<'_> {
    /// A bound for a null-window search above `alpha`, if its result is all but certain.
    #[inline(always)]
    pub(super) fn probcut<I: Isa>(
        &mut self,
        isa: I,
        node: &Node,
        alpha: Score,
        draft: Draft,
    ) -> Outcome<Option<Score>> {
        let ending = draft.reaches_end(node.board);
        let centre = centre(node.board, alpha, draft);
        let estimate = self.evaluate(isa, node);
        let is_above = estimate > centre;
        let depth = probe_depth(draft.depth, ending);
        let margin_of = |depth| self.probcut_margin(node, draft, depth, is_above);
        let margin = margin_of(depth);
        let lead = (estimate.0 - centre.0).abs();
        let convincing = if depth == 0 || lead > margin_of(0) * STATIC_CUT / 8 {
            lead > margin
        } else if lead < margin * PROBE_GATE / 8 {
            false
        } else {
            let bound = if is_above { centre + margin } else { centre - margin };
            bound.0.abs() < Score::MAX.0
                && (self.search(isa, node, bound, bound + 1, Draft::midgame(depth))? > bound)
                    == is_above
        };
        Ok(convincing.then(|| {
            if ending { ending_bound(alpha, is_above) } else { alpha + i32::from(is_above) }
        }))
    }

    /// How far a probe has to clear the window, above it or below.
    #[inline(always)]
    pub(super) fn probcut_margin(
        &self,
        node: &Node,
        draft: Draft,
        probe_depth: u8,
        is_above: bool,
    ) -> i32 {
        let (errors, row) = (&self.model.errors, node.board.empties() as usize % 64);
        let column = usize::from(probe_depth) % PROBE_DEPTHS;
        let in_64ths = if draft.reaches_end(node.board) {
            64 * i32::from(errors.ending[row][column])
        } else {
            i32::from(errors.midgame[row][column])
                * i32::from(errors.growth[usize::from(draft.depth - probe_depth) % 64])
        };
        let width = LEVELS[usize::from(draft.level) % LEVELS.len()].0;
        let side = if is_above { MARGIN_ABOVE } else { MARGIN_BELOW };
        (in_64ths * width * (volatility(node.moves) * side / 8)) >> 16
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_clear_bound_from_a_near_depth_predicts() {
        let alpha = Score::from_discs(3);
        let predict = |lower, upper, depth| {
            let entry = Entry { lower, upper, draft: Draft::midgame(depth), best: None };
            entry.predicts(alpha, Draft::midgame(10))
        };
        let (none, near) = (Score::INFINITY, 10 - NEAR_PLIES);
        let (high, low) = (alpha + NEAR_MARGIN + 1, alpha - NEAR_MARGIN);
        assert_eq!(predict(high, none, near), Some(alpha + 1));
        assert_eq!(predict(-none, low, near), Some(alpha));
        assert_eq!(predict(high - 1, none, near), None);
        assert_eq!(predict(-none, low + 1, near), None);
        assert_eq!(predict(high, none, near - 1), None);
    }
}
