//! The search: principal variation search above, and an exact solver near the end.

mod cache;
mod children;
mod frontier;
mod last_moves;
mod margins;
mod node;
pub mod ordering;
mod probcut;
mod root;
mod slips;
mod solver;
mod study;
mod table;
mod teamwork;
mod tuning;

pub(crate) use cache::Slots;
pub use root::Line;
pub(crate) use root::Root;
pub use study::{Question, Trial};
pub(crate) use table::Table;
pub(crate) use teamwork::{Budget, Team, Trail};
pub(crate) use tuning::SOLO_NODES;

use crate::{
    Board, Score,
    eval::{Features, Model},
    simd::{Cpu, Isa, dispatch},
};
use cache::Cache;
use children::Children;

/// How thoroughly a node is searched. A depth equal to its empties reaches the end of the game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Draft {
    depth: u8,
    /// An index into `tuning::LEVELS`, or `tuning::EXACT_LEVEL`.
    level: u8,
}

impl Draft {
    #[inline(always)]
    const fn midgame(depth: u8) -> Self {
        Self { depth, level: tuning::MIDGAME_LEVEL }
    }

    #[inline(always)]
    fn reaches_end(self, board: Board) -> bool {
        u32::from(self.depth) >= board.empties()
    }

    #[inline(always)]
    const fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.level >= other.level
    }

    #[inline(always)]
    const fn less(self, plies: u8) -> Self {
        Self { depth: self.depth - plies, ..self }
    }
}

/// A board with what its parent has already worked out.
#[derive(Clone, Copy)]
struct Node {
    features: Features,
    board: Board,
    moves: u64,
    /// The evaluation, if it has been needed.
    estimate: Option<Score>,
}

impl Node {
    fn new(board: Board) -> Self {
        Self { board, moves: board.moves().0, features: Features::new(board), estimate: None }
    }

    /// The node after a pass, where the other side has `moves`.
    #[inline(always)]
    fn pass(&self, moves: u64) -> Self {
        Self { board: self.board.pass(), moves, features: self.features.pass(), estimate: None }
    }
}

/// The search is unwinding, because a limit is reached or another thread has finished a node.
pub(crate) struct Interrupted;

type Outcome<T = Score> = Result<T, Interrupted>;

/// One thread's search.
pub(crate) struct Searcher<'a> {
    nodes: u64,
    next_poll: u64,
    model: &'a Model,
    table: &'a Table,
    cache: Cache<'a>,
    team: &'a Team<'a>,
    /// This thread's index in the team. Thread 0 keeps the budget.
    member: usize,
    /// The empties of the node that is to catch `Interrupted`, if any is.
    unwind_to: Option<u32>,
    cpu: Cpu,
}

impl<'a> Searcher<'a> {
    pub fn new(team: &'a Team<'a>, member: usize, cache: Option<&'a mut Slots>) -> Self {
        let &Team { model, table, cpu, .. } = team;
        Self {
            nodes: 0,
            next_poll: 0,
            model,
            table,
            cache: Cache(cache),
            team,
            member,
            unwind_to: None,
            cpu,
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Searches a child of the root, in a window from the root's side.
    fn value_of_child(&mut self, child: &Node, alpha: Score, beta: Score, draft: Draft) -> Outcome {
        dispatch!(self.cpu, isa => isa.call(self, child, (alpha, beta), draft,
            #[inline(always)] move |this, child, (alpha, beta), draft| this.search_child(isa, child, alpha, beta, draft)))
    }

    #[inline(always)]
    fn evaluate<I: Isa>(&mut self, isa: I, node: &Node) -> Score {
        let (model, &Node { board, moves, ref features, estimate }) = (self.model, node);
        estimate.unwrap_or_else(
            #[inline(always)]
            || {
                self.cache.estimate(
                    board,
                    #[inline(always)]
                    || model.evaluate(isa, board, moves, features),
                )
            },
        )
    }

    /// A child's evaluation. Where that is remembered, its features are never worked out.
    #[inline(always)]
    fn evaluate_child<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        parent: &Node,
        children: &Children<N>,
        index: usize,
    ) -> Score {
        let model = self.model;
        self.cache.estimate(
            children.board(parent.board, index),
            #[inline(always)]
            || {
                let child = children.node(parent, index);
                model.evaluate(isa, child.board, child.moves, &child.features)
            },
        )
    }
}
