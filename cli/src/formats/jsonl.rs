//! The reader of the arena's `games.jsonl`.

use anyhow::{Result, anyhow, ensure};
use outflank::Color;
use serde::Deserialize;

use super::{Cause, Game, Verdict, moves, tidy_name};
use crate::arena::record::VERSION;

/// The fields that describe the game itself. Only the moves are required.
#[derive(Deserialize)]
struct Record {
    #[serde(default)]
    version: u32,
    moves: String,
    #[serde(default)]
    opening: usize,
    black: Option<String>,
    white: Option<String>,
    winner: Option<String>,
    reason: Option<String>,
    stage: Option<String>,
}

/// Whether `line` is meant as JSON.
pub fn recognise(line: &str) -> bool {
    line.starts_with('{')
}

/// Reads one record.
pub fn parse_line(line: &str) -> Result<Game> {
    let record: Record = serde_json::from_str(line).map_err(|error| {
        // The parser sees one line, so its own line number would mislead.
        let cause = error.to_string().replace("line 1 column", "column");
        anyhow!("not a game record on one line: {cause}")
    })?;
    let version = record.version;
    ensure!(version <= VERSION, "version {version} needs a later release of outflank");
    let mut game = moves::start_for(&record.moves);
    moves::play_all(&mut game, &record.moves)?;
    game.info.given_moves = record.opening.min(game.moves().count());
    game.info.black = record.black.as_deref().and_then(tidy_name);
    game.info.white = record.white.as_deref().and_then(tidy_name);
    game.info.event = record.stage.as_deref().and_then(tidy_name);
    let cause = match record.reason.map(|reason| reason.to_lowercase()).as_deref() {
        Some("time") => Some(Cause::Time),
        Some("illegal" | "crash") => Some(Cause::Forfeit),
        _ => None,
    };
    let winner: Option<Color> = record.winner.and_then(|name| Some(moves::split_color(&name)?.0));
    game.conclude(winner.zip(cause).map(|(winner, cause)| Verdict::win(winner, cause)));
    Ok(game)
}
