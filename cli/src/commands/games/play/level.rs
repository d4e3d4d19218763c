//! Levels of play, from a beginner's to full strength.

use std::{fmt, str::FromStr, time::Duration};

use anyhow::Context;
use outflank::{Board, Engine, Limits, Square};
use rand::RngExt;

use crate::protocols::Pace;

/// The most time that any level takes for a move.
const MOVE_TIME: Duration = Duration::from_secs(3);

/// Each level's name, its depth, and the most discs by which it misjudges a move.
const LEVELS: [(&str, Option<u32>, f64); 10] = [
    ("beginner", Some(1), 128.0),
    ("novice", Some(1), 48.0),
    ("casual", Some(1), 24.0),
    ("keen", Some(1), 12.0),
    ("club", Some(2), 8.0),
    ("strong", Some(3), 4.0),
    ("expert", Some(4), 1.0),
    ("master", Some(7), 0.0),
    ("champion", Some(12), 0.0),
    ("full", None, 0.0),
];

/// How well the engine plays.
#[derive(Clone, Copy, Debug)]
pub struct Level(usize);

impl Level {
    /// The level's move, or `None` if there is none.
    pub fn choose(
        self,
        engine: &mut Engine<'static>,
        board: Board,
        chance: &mut impl RngExt,
    ) -> Option<Square> {
        let (_, depth, error) = LEVELS[self.0];
        if depth.is_some() {
            // What a hint or an analysis left in the table would make it see further.
            engine.clear();
        }
        let limits = Pace { depth, time: Some(MOVE_TIME) }.limits(board, None);
        if error == 0.0 {
            return engine.search(board, &limits).best;
        }
        let report = engine.search(board, &Limits { lines: 64, vary: false, ..limits });
        let lines = report.lines().iter();
        let judged =
            lines.map(|line| (line.square, line.score.discs() + error * chance.random::<f64>()));
        judged.max_by(|one, other| one.1.total_cmp(&other.1)).map(|best| best.0).or(report.best)
    }
}

impl FromStr for Level {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let names = LEVELS.map(|(name, ..)| name);
        let numbered = text.parse().ok().and_then(|number: usize| number.checked_sub(1));
        let index = numbered.or(names.iter().position(|name| name.eq_ignore_ascii_case(text)));
        let level = index.filter(|&index| index < LEVELS.len()).map(Self);
        level.with_context(|| format!("a level is 1 to 10, or one of {}", names.join(", ")))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "level {} ({})", self.0 + 1, LEVELS[self.0].0)
    }
}
