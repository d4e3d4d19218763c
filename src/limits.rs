//! What a search is asked to do.

use core::time::Duration;

/// How long to think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time {
    /// No iteration starts after this.
    pub target: Duration,
    /// The search stops here, even within an iteration.
    pub limit: Duration,
}

impl Time {
    /// Thinks for all of `duration`, unless the position is solved sooner.
    pub const fn fixed(duration: Duration) -> Self {
        Self { target: duration, limit: duration }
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
    /// Chooses at random among equal moves, and in the first eight plies among those within a
    /// disc of the best, or further if the side to move still leads after it.
    pub vary: bool,
}

impl Default for Limits {
    fn default() -> Self {
        Self { depth: None, nodes: None, time: None, lines: 1, outcome_only: false, vary: false }
    }
}
