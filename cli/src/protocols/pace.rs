//! How long to think, given a depth, a clock, both or neither.

use std::time::Duration;

use anyhow::{Context, Result};
use outflank::{Board, Clock, Limits, Time};

use crate::formats::excerpt;

/// The time for a move when nothing else limits it.
pub(super) const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(1);
/// Longer times are cut to this, which keeps sums of them far from overflow.
const LONGEST_TIME: Duration = Duration::from_secs(1_000_000);

/// Limits that the user sets, besides any clock.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Pace {
    /// Look this many moves ahead, and solve the last moves exactly
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=60))]
    pub depth: Option<u32>,
    /// Think this long at most for a move [default with no depth and no clock: 1]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time: Option<Duration>,
}

/// What a side's clock allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TimeLeft {
    /// The time for the rest of the game.
    pub bank: Duration,
    /// Time that each move earns once it is made.
    pub increment: Duration,
    /// Time that this move may use on top of the bank.
    pub overtime: Duration,
}

impl TimeLeft {
    fn limits(self, board: Board) -> Limits {
        let bank = self.bank.min(LONGEST_TIME);
        let earnings = self.increment.min(LONGEST_TIME) * (board.empties() / 2);
        let limits = Limits::for_game(board, Clock::Exact(bank + earnings));
        if limits.time.is_none() && (self.overtime.is_zero() || board.moves().len() <= 1) {
            return limits;
        }
        // What is not yet earned cannot be spent, and a reply needs time to arrive.
        let spendable = |planned: Duration| planned.min(bank * 3 / 4) + self.overtime * 3 / 4;
        let planned = limits.time.unwrap_or(Time::fixed(Duration::ZERO));
        let time = Time { target: spendable(planned.target), limit: spendable(planned.limit) };
        Limits { time: Some(time), depth: None, ..limits }
    }
}

impl Pace {
    /// The limits for a move in a game.
    pub fn limits(self, board: Board, clock: Option<TimeLeft>) -> Limits {
        let mut limits = match clock {
            Some(clock) => clock.limits(board),
            None => Limits { vary: true, ..Limits::default() },
        };
        limits.depth = limits.depth.or(self.depth.and_then(|depth| depth_limit(board, depth)));
        let is_open = clock.is_none() && self.depth.is_none();
        if let Some(most) = self.time.or(is_open.then_some(DEFAULT_MOVE_TIME)) {
            let time = limits.time.unwrap_or(Time::fixed(most));
            limits.time = Some(Time { target: time.target.min(most), limit: time.limit.min(most) });
        }
        limits
    }
}

/// `depth`, or no limit where an exact solve costs about as much as a search that deep.
pub fn depth_limit(board: Board, depth: u32) -> Option<u32> {
    (board.empties() > (2 * depth).min(14 + depth / 2)).then_some(depth)
}

/// Reads a number of seconds, which may have a fraction.
pub fn parse_seconds(text: &str) -> Result<Duration> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = time.with_context(|| format!("{} is not a number of seconds", excerpt(text)))?;
    Ok(time.min(LONGEST_TIME))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn time(pace: Pace, clock: Option<TimeLeft>) -> Option<Duration> {
        pace.limits(Board::START, clock).time.map(|time| time.limit)
    }

    #[test]
    fn only_a_depth_lifts_the_time_limit() {
        assert_eq!(time(Pace::default(), None), Some(DEFAULT_MOVE_TIME));
        assert_eq!(time(Pace { depth: Some(4), time: None }, None), None);
    }

    #[test]
    fn a_fraction_of_a_second_is_spent_but_not_all_at_once() {
        let clock = TimeLeft { bank: Duration::from_millis(400), ..TimeLeft::default() };
        let limit = time(Pace::default(), Some(clock)).unwrap();
        assert!(limit > Duration::from_millis(2) && limit < clock.bank / 2, "{limit:?}");
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_earned() {
        let (bank, increment) = (Duration::from_secs(1), Duration::from_secs(60));
        let clock = TimeLeft { bank, increment, ..TimeLeft::default() };
        assert!(time(Pace::default(), Some(clock)).unwrap() < bank);
    }
}
