//! Measuring what each move of a node costs, for training the move ordering.

use super::{
    Draft, Node, Outcome, Searcher,
    node::centre,
    ordering::{self, BOARD_TERMS, Row, TERMS},
    tuning::*,
};
use crate::{
    Board, Score, Square,
    simd::{Isa, dispatch},
};

/// A null-window search of a board whose side to move has a move.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// The board.
    pub board: Board,
    /// The score to beat.
    pub alpha: Score,
    /// The plies to search. A depth equal to the empties is an exact search.
    pub depth: u8,
}

impl Question {
    fn draft(self) -> Draft {
        let ending = u32::from(self.depth) >= self.board.empties();
        Draft { depth: self.depth, level: if ending { EXACT_LEVEL } else { MIDGAME_LEVEL } }
    }

    /// The weights that order this node.
    pub fn row(self) -> Row {
        Row::of_node(self.board, self.alpha, self.draft())
    }
}

/// The search of one move, made alone and with empty tables.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// What the ordering knew of the move.
    pub terms: [i32; TERMS],
    /// Whether it beats the score.
    pub cuts: bool,
    /// What it took to find that out.
    pub nodes: u64,
    /// The question that it puts to the opponent.
    pub reply: Question,
}

impl Searcher<'_> {
    pub(crate) fn trial(&mut self, question: Question, square: Square) -> Outcome<Trial> {
        let Question { board, alpha, .. } = question;
        let (draft, flips) = (question.draft(), board.flips(square).0);
        let child = Node::new(board.after(square, flips));
        let mut terms = [0; TERMS];
        for (term, count) in terms.iter_mut().zip(ordering::board_terms(
            board,
            square.index() as u64,
            flips,
            child.moves,
        )) {
            *term = count as i32;
        }
        if orders_by_value(board.empties(), draft.depth) {
            let (bound, depth) =
                (centre(board, alpha, draft), ordering_depth(board.empties(), draft.depth));
            let margin = dispatch!(self.cpu, isa => isa.call(&mut *self, &child, bound, depth,
                #[inline(always)] move |this, child, bound, depth| this.margin(isa, child, bound, depth)))?;
            for (index, term) in terms[BOARD_TERMS..].iter_mut().enumerate() {
                *term = ordering::value_term(index, margin);
            }
        }
        let before = self.nodes;
        let cuts = self.value_of_child(&child, alpha, alpha + 1, draft.less(1))? > alpha;
        let nodes = self.nodes - before;
        Ok(Trial {
            terms,
            cuts,
            nodes,
            reply: Question { board: child.board, alpha: -alpha - 1, depth: draft.depth - 1 },
        })
    }
}
