//! How threads share one search without ever waiting for each other, and how it is stopped.
//!
//! All threads walk the same tree. Each publishes the trail of nodes that it is in. After a node's
//! first child, a thread puts off the children that another is in, and comes back to help with
//! them. A thread that finishes a node calls the others out of it, and they find its result in the
//! table. So a thread that the system suspends holds nobody up.

use core::{
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use super::{Draft, Interrupted, Node, Outcome, Searcher, Table, tuning::*};
use crate::{
    Board, Host, Score,
    eval::Model,
    host::Zeroed,
    simd::{Cpu, Isa},
};

/// What one thread shows the others.
#[repr(align(64))]
pub struct Trail {
    /// By empties, the mark of the node that it is in, or 0. Another thread that finishes the
    /// node replaces the mark with `FINISHED`.
    marks: [AtomicU64; 64],
    has_finished_mark: AtomicBool,
    nodes: AtomicU64,
}

#[allow(unsafe_code)]
// SAFETY: only integers and a flag, aligned to 64.
unsafe impl Zeroed for Trail {}

const FINISHED: u64 = 2;

/// When a search must stop.
pub struct Budget<'a> {
    pub host: &'a Host,
    pub deadline: Option<Duration>,
    pub nodes: Option<u64>,
    pub stop: &'a AtomicBool,
}

/// What the threads of one search share.
pub struct Team<'a> {
    pub model: &'a Model,
    pub table: &'a Table,
    pub cpu: Cpu,
    /// One for each thread, or none if there is one thread.
    pub trails: &'a [Trail],
    pub budget: Budget<'a>,
    /// Tells the helpers to stop.
    pub done: AtomicBool,
}

impl Trail {
    pub fn reset(&mut self) {
        *self.nodes.get_mut() = 0;
    }
}

/// Names a search of a child. It is odd, so never 0 or `FINISHED`.
#[inline(always)]
fn mark(child: Board, alpha: Score, draft: Draft) -> u64 {
    let question = (alpha.0 as u64) << 16 | u64::from(draft.depth) << 8 | u64::from(draft.level);
    child.key() ^ question << 1 | 1
}

impl Searcher<'_> {
    #[inline(always)]
    fn is_shared(&self, child: Board, draft: Draft) -> bool {
        self.team.trails.len() > 1
            && if draft.reaches_end(child) {
                child.empties() >= SHARED_EMPTIES
            } else {
                draft.depth >= TEAMWORK_DEPTH
            }
    }

    /// Whether another thread is in the same search of `child`.
    #[inline(always)]
    pub(super) fn is_claimed(&self, child: Board, alpha: Score, draft: Draft) -> bool {
        self.is_shared(child, draft) && {
            let (level, mark) = (child.empties() as usize % 64, mark(child, alpha, draft));
            self.team.trails.iter().any(|trail| trail.marks[level].load(Relaxed) == mark)
        }
    }

    /// The value of `child` for its parent, whose window this is.
    #[inline(always)]
    pub(super) fn search_child<I: Isa>(
        &mut self,
        isa: I,
        child: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Outcome {
        let is_shared = self.is_shared(child.board, draft);
        loop {
            if is_shared {
                self.enter(child.board.empties(), mark(child.board, alpha, draft));
            }
            let outcome = self.search(isa, child, -beta, -alpha, draft);
            if !is_shared || self.leave(child.board.empties(), outcome.is_ok()) {
                return Ok(-outcome?);
            }
        }
    }

    fn enter(&self, empties: u32, mark: u64) {
        self.team.trails[self.member].marks[empties as usize % 64].store(mark, Relaxed);
    }

    /// Clears the node's mark. Returns false if the node should be searched again, because this
    /// thread was called out of it.
    fn leave(&mut self, empties: u32, finished: bool) -> bool {
        let level = empties as usize % 64;
        let mark = self.team.trails[self.member].marks[level].swap(0, Relaxed);
        if finished && mark != FINISHED {
            for trail in self.team.trails {
                if trail.marks[level].load(Relaxed) == mark
                    && trail.marks[level].compare_exchange(mark, FINISHED, Relaxed, Relaxed).is_ok()
                {
                    trail.has_finished_mark.store(true, Relaxed);
                }
            }
        }
        finished || self.unwind_to != Some(empties)
    }

    /// The nodes of all threads, as far as they have reported them.
    pub fn team_nodes(&self) -> u64 {
        self.nodes
            + self.team.trails.iter().skip(1).map(|trail| trail.nodes.load(Relaxed)).sum::<u64>()
    }

    pub fn report_nodes(&self) {
        if let Some(trail) = self.team.trails.get(self.member) {
            trail.nodes.store(self.nodes, Relaxed);
        }
    }

    #[cold]
    pub(super) fn poll(&mut self) -> Outcome<()> {
        self.unwind_to = None;
        let told_to_stop = self.team.done.load(Relaxed) || self.team.budget.stop.load(Relaxed);
        if told_to_stop || self.member == 0 && self.is_spent() {
            return Err(Interrupted);
        }
        // The first nodes fault in the table's pages, at up to milliseconds each.
        self.next_poll = self.nodes + POLL_NODES.min(2 + self.nodes / 32);
        self.report_nodes();
        if let Some(trail) = self.team.trails.get(self.member)
            && trail.has_finished_mark.swap(false, Relaxed)
            && let Some(level) = trail.marks.iter().rposition(|mark| mark.load(Relaxed) == FINISHED)
        {
            self.unwind_to = Some(level as u32);
            return Err(Interrupted);
        }
        Ok(())
    }

    /// Whether the search has reached a limit.
    pub fn is_spent(&self) -> bool {
        let budget = &self.team.budget;
        budget.stop.load(Relaxed)
            || budget.nodes.is_some_and(|limit| self.team_nodes() >= limit)
            || budget.deadline.is_some_and(|deadline| budget.host.now() >= deadline)
    }
}

/// Children that another thread was searching, to come back to in the same order.
pub(super) struct Deferred {
    indices: [u8; 64],
    start: usize,
    end: usize,
}

impl Deferred {
    pub const EMPTY: Self = Self { indices: [0; 64], start: 0, end: 0 };

    pub fn push(&mut self, index: usize) {
        self.indices[self.end % 64] = index as u8;
        self.end += 1;
    }

    pub fn pop(&mut self) -> usize {
        self.start += 1;
        self.indices[(self.start - 1) % 64].into()
    }
}
