//! What a search is asked to do.

use core::time::Duration;

use crate::Squares;

/// How long to think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// No iteration starts after about this: sooner if the best move is plain, later if it is in
    /// doubt. A target that is also the limit is all used.
    pub target: Duration,
    /// The search stops here, even within an iteration.
    pub limit: Duration,
}

impl Time {
    /// Thinks for all of `duration`, unless the position is solved sooner.
    pub const fn fixed(duration: Duration) -> Self {
        Self { target: duration, limit: duration }
    }

    /// When to start no more iterations, given the `doubt` in 64ths.
    pub(crate) fn due(self, doubt: u32) -> Duration {
        if self.target < self.limit { self.target.saturating_mul(doubt) / 64 } else { self.limit }
    }
}

/// A search ends at the first limit that it reaches. With none, it solves the position exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Plies, not counting passes. A depth that reaches the end of the game solves it.
    pub depth: Option<u32>,
    /// The nodes of all threads. A search may overshoot by a few thousand.
    pub nodes: Option<u64>,
    /// Wall time.
    pub time: Option<Time>,
    /// How many of the best moves get a score.
    pub lines: usize,
    /// Proves only win, draw or loss, which it scores as +2, 0 and -2 discs.
    pub outcome_only: bool,
    /// Moves to leave out, unless that leaves none. The score is that of the best of the others.
    pub excluded: Squares,
    /// Plays a game. Without a `depth` it takes a move from the book, if that has one. Otherwise it
    /// chooses at random among equal moves, and in the first eight plies among those within 1.25
    /// discs of the best, or further if the side to move still leads after it. In a proven loss or
    /// draw it keeps to the equal moves that make a slip most likely.
    pub vary: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            depth: None,
            nodes: None,
            time: None,
            lines: 1,
            outcome_only: false,
            excluded: Squares(0),
            vary: false,
        }
    }
}
