//! Multi-ProbCut: a shallow search far outside the window stands in for the deep one.

use super::{
    Draft, Node, Outcome, Searcher,
    node::{centre, ending_bound},
    tuning::*,
};
use crate::{Score, eval::PROBE_DEPTHS, simd::Isa};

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
        let empties = node.board.empties();
        let ending = u32::from(draft.depth) >= empties;
        let centre = centre(node.board, alpha, draft);
        let estimate = self.evaluate(isa, node);
        let is_above = estimate > centre;
        let depth = probe_depth(draft.depth, ending);
        let margin = self.probcut_margin(empties, draft, depth);
        let lead = (estimate.0 - centre.0).abs();
        let convincing =
            if depth == 0 || lead > self.probcut_margin(empties, draft, 0) * STATIC_CUT / 8 {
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

    #[inline(always)]
    fn probcut_margin(&self, empties: u32, draft: Draft, probe_depth: u8) -> i32 {
        let errors = &self.model.errors;
        let (row, column) = (empties as usize % 64, usize::from(probe_depth) % PROBE_DEPTHS);
        let in_64ths = if u32::from(draft.depth) >= empties {
            64 * i32::from(errors.ending[row][column])
        } else {
            i32::from(errors.midgame[row][column])
                * i32::from(errors.growth[usize::from(draft.depth - probe_depth) % 64])
        };
        (in_64ths * LEVELS[usize::from(draft.level) % LEVELS.len()].0) >> 10
    }
}
