//! The positions that games start from.

use std::path::Path;

use anyhow::{Result, ensure};
use outflank::{Position, Square};
use serde::{Deserialize, Serialize};

use super::lots::Lot;
use crate::formats::{self, Game, Games};

/// Written by `outflank openings`; docs/arena.md has the command.
const BALANCED: &str = include_str!("openings.txt");
const MAX_OPENINGS: usize = 1_000_000;

/// A list of openings, in the order of play.
pub struct Openings {
    lines: Vec<Vec<Square>>,
    /// What the event stores of them.
    pub summary: Summary,
}

/// Enough to describe a list of openings, and to tell it from another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// `balanced`, `start` or the file's name.
    pub name: String,
    /// How many there are.
    pub count: usize,
    /// A checksum of their moves.
    pub fingerprint: String,
}

impl Openings {
    /// `source` is `balanced`, `start` or a file. `seed` shuffles them.
    pub fn load(source: &str, seed: u64) -> Result<Self> {
        let mut lines = match source {
            "start" => vec![Vec::new()],
            "balanced" => read(Games::new(source, BALANCED.as_bytes())?)?,
            path => read(formats::open(path)?)?,
        };
        let mut hasher = crc32fast::Hasher::new();
        for line in &lines {
            line.iter().for_each(|square| hasher.update(&[square.index() as u8]));
            hasher.update(&[u8::MAX]);
        }
        let name = Path::new(source).file_name().unwrap_or_default().display().to_string();
        let fingerprint = format!("{:08x}", hasher.finalize());
        let summary = Summary { name, count: lines.len(), fingerprint };
        let order = Lot::Openings.shuffle(seed, lines.len());
        let lines = order.into_iter().map(|index| std::mem::take(&mut lines[index])).collect();
        Ok(Self { lines, summary })
    }

    /// The game after opening number `index`. The list repeats when it runs out.
    pub fn game(&self, index: usize) -> Result<Game> {
        let mut game = Game::default();
        self.lines[index % self.lines.len()].iter().try_for_each(|&square| game.play(square))?;
        Ok(game)
    }
}

fn read(games: Games) -> Result<Vec<Vec<Square>>> {
    let name = games.name().to_owned();
    let opening = |(game, number): (Result<Game>, usize)| {
        let game = game?;
        ensure!(number <= MAX_OPENINGS, "{name}: there are more than {MAX_OPENINGS} openings");
        ensure!(
            game.start() == Position::START,
            "{name}: opening {number} is not a list of moves from the standard start"
        );
        ensure!(!game.is_over(), "{name}: opening {number} is a finished game");
        Ok(game.moves().collect())
    };
    games.zip(1..).map(opening).collect()
}
