//! A GTP clock: main time, then Canadian overtime.

use std::time::Duration;

use super::pace::TimeLeft;

/// One side's clock. The engine runs it itself, since not every controller sends `time_left`.
#[derive(Clone, Copy, Debug, Default)]
pub struct GtpClock {
    /// The length of an overtime period, and the moves to make in it.
    overtime: Option<(Duration, u32)>,
    left: Duration,
    /// The moves still to make in this period; 0 in main time.
    stones: u32,
}

impl GtpClock {
    /// The clock of `time_settings`. A period alone, with no stones, means no limit.
    pub fn new(main: Duration, period: Duration, stones: u32) -> Option<Self> {
        let overtime = (stones > 0 && !period.is_zero()).then_some((period, stones));
        let is_limited = !main.is_zero() || period.is_zero() || stones > 0;
        is_limited.then_some(Self { overtime, left: main, stones: 0 })
    }

    /// Takes the values of `time_left`.
    pub fn set(&mut self, left: Duration, stones: u32) {
        (self.left, self.stones) = (left, stones);
    }

    /// What the next move may use.
    pub fn time_left(self) -> TimeLeft {
        if self.stones > 0 {
            return TimeLeft { overtime: self.left / self.stones, ..TimeLeft::default() };
        }
        let overtime = self.overtime.map_or_default(|(period, stones)| period / stones);
        TimeLeft { bank: self.left, overtime, ..TimeLeft::default() }
    }

    /// Charges one move.
    pub fn charge(&mut self, spent: Duration) {
        if let Some((period, stones)) = self.overtime
            && self.stones == 0
            && spent >= self.left
        {
            self.set(self.left + period, stones);
        }
        self.left = self.left.saturating_sub(spent);
        match (self.stones, self.overtime) {
            (1, Some((period, stones))) => self.set(period, stones),
            _ => self.stones = self.stones.saturating_sub(1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_period_without_stones_is_no_limit() {
        assert!(GtpClock::new(Duration::ZERO, SECOND, 0).is_none());
    }

    #[test]
    fn main_time_runs_into_periods_that_renew() {
        let mut clock = GtpClock::new(2 * SECOND, 10 * SECOND, 2).unwrap();
        let mut after = |seconds: u32| {
            clock.charge(seconds * SECOND);
            (clock.time_left().bank.as_secs(), clock.time_left().overtime.as_secs())
        };
        assert_eq!([after(1), after(4), after(6), after(2)], [(1, 5), (0, 7), (0, 5), (0, 8)]);
    }
}
