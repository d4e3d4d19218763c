//! The `outflank` player and its options.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Parser;
use outflank::{Board, Clock, Limits, Time};

use super::{TimeControl, hosted::Answer};
use crate::commands::engine_options::EngineOptions;

const OPTIONS: [&str; 8] =
    ["depth", "nodes", "threads", "hash", "weights", "book", "backend", "seed"];

/// The engine's own reserve shrinks with its clock. On a busy machine each of a game's last moves
/// can wait 10 ms for a core, so a fifth of the whole clock, up to this much, is never planned with.
const MOST_HELD_BACK: Duration = Duration::from_millis(500);

/// The options in `outflank:depth=8,threads=2`. They are the command line's, without the dashes.
#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true)]
pub struct EnginePlayer {
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    #[command(flatten)]
    engine: EngineOptions,
}

/// The keys and values in `options`.
fn pairs(options: &str) -> impl Iterator<Item = (String, &str)> {
    options.split(',').filter(|option| !option.trim().is_empty()).map(|option| {
        let (key, value) = option.split_once('=').unwrap_or((option, ""));
        (key.trim().to_lowercase(), value.trim())
    })
}

/// The last value that `options` gives to `key`.
pub fn option<'o>(options: &'o str, key: &str) -> Option<&'o str> {
    pairs(options).filter(|(found, _)| found == key).last().map(|(_, value)| value)
}

impl EnginePlayer {
    pub fn parse(options: &str, seed: u64) -> Result<Self> {
        let mut arguments = vec!["--threads=1".to_owned(), format!("--seed={seed}")];
        for (key, value) in pairs(options) {
            let known = OPTIONS.join(", ");
            ensure!(
                OPTIONS.contains(&key.as_str()),
                "outflank has no option `{key}`, only {known}"
            );
            arguments.push(format!("--{key}={value}"));
        }
        Self::try_parse_from(arguments).map_err(|error| {
            let message = error.to_string().replace("error: ", "").replace("'--", "'");
            anyhow!("{}", message.split("\n\n").next().unwrap_or_default())
        })
    }

    /// Builds the engine, which keeps its table from move to move.
    pub(super) fn start(self) -> Result<impl FnMut(Board, TimeControl) -> (Answer, Option<f64>)> {
        let mut engine = self.engine.engine().context("cannot start the engine")?;
        let mut held_back = None;
        Ok(move |board, clock: TimeControl| {
            let held_back = *held_back.get_or_insert((clock.left() / 5).min(MOST_HELD_BACK));
            let report = engine.search(board, &self.limits(board, clock.after(held_back)));
            // An only move is played without a search.
            let evaluation =
                (report.exact || board.moves().len() > 1).then(|| report.score.discs());
            (report.best.map_or(Answer::Square(-1, -1), Answer::from), evaluation)
        })
    }

    fn limits(&self, board: Board, clock: TimeControl) -> Limits {
        let mut limits = Limits::for_game(board, Clock::Exact(clock.left()));
        if let TimeControl::Move(_) = clock {
            limits.time = Some(Time { target: clock.left() / 4, limit: clock.left() / 2 });
        }
        if self.depth.is_some() || self.nodes.is_some() {
            // The clock is then only a safeguard, so that games repeat exactly.
            limits.time = Some(Time::fixed(clock.left() / 4));
            (limits.depth, limits.nodes) = (self.depth, self.nodes);
        }
        limits
    }
}
