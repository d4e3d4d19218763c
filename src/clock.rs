//! Sharing a game's clock among its moves.

use core::time::Duration;

use crate::{Board, Limits, Time};

/// What is left of one side's time for the whole game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// The course's clock: whole seconds, one of which goes with each tick during a call, however
    /// short the call. The game is lost below 0. A negative clock counts as 0.
    Ticks(i32),
    /// A clock that charges exactly the time taken.
    Exact(Duration),
}

/// One move never takes longer, in microseconds. It leaves a margin under the promised 30 s.
const LONGEST_MOVE: u64 = 28_000_000;
/// What a move may cost on a busy machine besides its search, in microseconds.
const MOVE_DELAY: u64 = 6_000;
/// A tenth of a millisecond or so: with one second left, each microsecond risks losing it.
const LAST_SECOND_NODES: u64 = 4_000;
/// A search with a shorter target plays worse with helper threads than alone.
const SHORTEST_TEAMWORK: Duration = Duration::from_millis(12);

impl Clock {
    /// The microseconds that the rest of the game may use.
    fn spendable(self, empties: u32) -> u64 {
        match self {
            // A call shorter than `seconds - 1` leaves a second however the ticks fall, and no
            // call takes more than half of this.
            Self::Ticks(seconds) => (seconds.max(0) as u64 * 980_000).saturating_sub(1_500_000),
            Self::Exact(left) => {
                let left = u64::try_from(left.as_micros()).unwrap_or(u64::MAX);
                // A busy system can suspend a thread for a tenth of a second, and makes even an
                // instant move wait its turn. A short clock still gets a little thought.
                let delays = 100_000 + MOVE_DELAY * u64::from(empties / 2);
                let reserve = (left / 10).min(1_000_000) + delays.min(left / 4 * 3).max(20_000);
                left.saturating_sub(reserve)
            }
        }
    }
}

/// About how many empties can be solved in this many microseconds.
fn solvable_empties(micros: u64) -> u32 {
    12 + micros.max(64).ilog2().saturating_sub(6) * 4 / 5
}

impl Limits {
    /// The limits for one move of a real game.
    pub fn for_game(board: Board, clock: Clock) -> Self {
        let empties = board.empties();
        let game = Self { vary: true, ..Self::default() };
        let spendable = clock.spendable(empties);
        if board.moves().len() <= 1 {
            return Self { depth: Some(1), ..game };
        }
        if spendable == 0 {
            return match clock {
                Clock::Ticks(1..) => Self { nodes: Some(LAST_SECOND_NODES), ..game },
                _ => Self { depth: Some(if empties <= 6 { empties } else { 1 }), ..game },
            };
        }
        // Once the game is solved, the remaining moves together cost about one more share.
        let shares = u64::from(empties.saturating_sub(solvable_empties(spendable / 8)) / 2 + 2);
        // The first plies choose among several moves anyway.
        let share = spendable / shares / if empties > 52 { 4 } else { 1 };
        let limit = share.saturating_mul(5).min(spendable / 2).min(LONGEST_MOVE);
        // The iteration that passes the target takes about half as long as all before it.
        let target = (share / 5 * 4).min(limit / 2);
        Self {
            time: Some(Time {
                target: Duration::from_micros(target),
                limit: Duration::from_micros(limit),
            }),
            ..game
        }
    }

    /// About how many plies an opening search reaches, if it has a limit on its time or nodes.
    pub(crate) fn expected_depth(&self) -> Option<u32> {
        let by_time = self.time.map(|time| time.target.as_micros().min(1 << 40) as u64 * 16);
        let nodes = by_time.into_iter().chain(self.nodes).min()?;
        Some((2 * nodes.max(1).ilog2()).saturating_sub(16))
    }

    /// How many of the `available` threads such a search can put to use.
    pub(crate) fn useful_threads(&self, available: usize) -> usize {
        let is_brief = self.time.is_some_and(|time| time.target < SHORTEST_TEAMWORK);
        if is_brief { 1 } else { available.max(1) }
    }

    /// The size of table that such a search can put to use. More only costs page faults.
    pub(crate) fn useful_table_bytes(&self, board: Board, threads: usize) -> usize {
        let empties = board.empties();
        let by_depth = match self.depth {
            Some(depth) if depth < empties => 1 << (13 + depth / 2).min(40),
            _ => 1 << (empties + 1).min(40),
        } * if self.lines > 1 { 4 } else { 1 };
        let by_time =
            self.time.map(|time| time.target.as_micros().min(1 << 40) as u64 * 64 * threads as u64);
        let by_nodes = self.nodes.map(|nodes| nodes.saturating_mul(4));
        let bytes: u64 = by_time.into_iter().chain(by_nodes).fold(by_depth, u64::min);
        bytes.max(1 << 12).next_power_of_two().try_into().unwrap_or(usize::MAX)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_join_all_but_brief_searches() {
        let board = crate::bench::position(0, 40);
        let threads = |clock| Limits::for_game(board, clock).useful_threads(4);
        assert_eq!(threads(Clock::Exact(Duration::from_millis(400))), 1);
        assert_eq!(threads(Clock::Exact(Duration::from_secs(1))), 4);
        assert_eq!(threads(Clock::Ticks(3)), 4);
        assert_eq!(Limits::default().useful_threads(4), 4);
    }
}
