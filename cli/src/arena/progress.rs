//! Live progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};

use super::{event::Results, record::GameRecord, report};
use crate::streams::note;

/// In a longer event only forfeits get a line each.
const MOST_GAMES_TO_LIST: usize = 400;
const MOST_FORFEITS_TO_LIST: usize = 10;
const LOG_INTERVAL: Duration = Duration::from_secs(30);
const BAR_INTERVAL: Duration = Duration::from_millis(200);

pub struct Progress {
    bar: ProgressBar,
    next_summary: Instant,
    forfeits: usize,
}

impl Progress {
    pub fn new(results: &Results) -> Result<Self> {
        let eta = if results.event.sprt().is_some() { "{elapsed}" } else { "{eta} left" };
        let template = format!("{{bar:24.green}} {{pos}}/{{len}} games, {eta}  {{wide_msg}}");
        let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template(&template)?);
        let bar = bar.with_position(results.games.len() as u64);
        bar.reset_eta();
        let wait = if bar.is_hidden() { LOG_INTERVAL } else { Duration::ZERO };
        Ok(Self { bar, next_summary: Instant::now() + wait, forfeits: 0 })
    }

    /// `games` more are about to be played.
    pub fn expect(&self, games: usize) {
        self.bar.set_length(self.bar.position() + games as u64);
        if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_secs(1));
        }
    }

    /// `record` is the latest game of `results`.
    pub fn show(&mut self, results: &Results, record: &GameRecord) {
        self.bar.inc(1);
        let event = &results.event;
        let is_forfeit = record.forfeiting_side().is_some();
        self.forfeits += usize::from(is_forfeit);
        let is_listed = !event.is_match() && event.scheduled_games() <= MOST_GAMES_TO_LIST;
        if is_listed || is_forfeit && self.forfeits <= MOST_FORFEITS_TO_LIST {
            let (label, result) = (report::label(record), record.result());
            let line = format!("{label}: {} v {}. {result}", record.black, record.white);
            self.bar.suspend(|| note(&line));
        }
        let start = Instant::now();
        if start >= self.next_summary {
            let summary = report::one_line(results);
            if self.bar.is_hidden() {
                note(&format!("{} games: {summary}", results.games.len()));
            }
            self.bar.set_message(summary);
            // A summary goes through all the games, on a core that the players need.
            let interval = if self.bar.is_hidden() { LOG_INTERVAL } else { BAR_INTERVAL };
            self.next_summary = start + interval.max(200 * start.elapsed());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
