//! In a proven loss or draw: how likely the opponent is to throw the result away.

use super::{Draft, Node, Outcome, Searcher, tuning::*};
use crate::{Board, Score};

impl Searcher<'_> {
    /// The chance, out of 2^16, that the side to move turns its proven `value`, a win or a draw,
    /// into a worse result. It is taken to prefer the moves that look good to a shallow search.
    pub(super) fn chance_of_slip(&mut self, board: Board, value: Score) -> Outcome<u64> {
        let children = board.moves().filter_map(|square| board.play(square)).map(Node::new);
        let (mut looks, widest) = ([-Score::INFINITY; 64], Score::INFINITY);
        for (look, child) in looks.iter_mut().zip(children.clone()) {
            let depth = SLIP_DEPTH.min(child.board.empties().saturating_sub(1) as u8);
            *look = self.value_of_child(&child, -widest, widest, Draft::midgame(depth))?;
        }
        let best_look = looks.into_iter().fold(-widest, Score::max);
        let worse = value.min(Score::from_discs(2)) - 2 * Score::DISC;
        let (mut slips, mut all) = (0, 0);
        for (look, child) in looks.into_iter().zip(children) {
            let weight = 1_u64 << (10 - (best_look.0 - look.0) / SLIP_HALVING).max(0);
            let exact = Draft { depth: child.board.empties() as u8, level: EXACT_LEVEL };
            if self.value_of_child(&child, worse, worse + 1, exact)? <= worse {
                slips += weight;
            }
            all += weight;
        }
        Ok((slips << 16) / all.max(1))
    }
}
