//! A finished game, as one line of `games.jsonl` stores it.

use std::fmt;

use anyhow::{Context, Result, ensure};
use outflank::{Color, Position, Square};
use serde::{Deserialize, Serialize, de::IgnoredAny};

/// The version of the lines that this release writes. It reads all earlier ones.
pub const VERSION: u32 = 1;

/// A forfeit counts as a loss by this many discs.
pub const FORFEIT_MARGIN: i32 = 64;

/// Who won a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// Black won.
    Black,
    /// White won.
    White,
    /// Nobody won.
    Draw,
}

impl From<Color> for Winner {
    fn from(color: Color) -> Self {
        match color {
            Color::Black => Self::Black,
            Color::White => Self::White,
        }
    }
}

/// How a game was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// It was played to the end.
    Discs,
    /// The loser ran out of time.
    Time,
    /// The loser's answer was not a legal move.
    Illegal,
    /// The loser's process ended, or raised an error.
    Crash,
}

/// The part of a course tournament that a game belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    /// Pool play.
    Pool,
    /// Any knockout round before the quarterfinals.
    FirstRound,
    /// The last eight.
    Quarterfinal,
    /// The last four.
    Semifinal,
    /// The last two.
    Final,
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Pool => "Pool",
            Self::FirstRound => "First round",
            Self::Quarterfinal => "Quarterfinal",
            Self::Semifinal => "Semifinal",
            Self::Final => "Final",
        })
    }
}

/// The time that one side used in a game, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// What its clock was charged.
    pub wall: f64,
    /// The CPU time of all its threads and processes, start-up aside.
    pub cpu: f64,
}

/// One finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The line's format, at most [`VERSION`].
    #[serde(default)]
    pub version: u32,
    /// The game's place in its event's schedule, from 1.
    #[serde(default)]
    pub game: usize,
    /// Set in a course tournament.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// The moves from the standard start, without passes or a forfeiting move.
    #[serde(with = "run_together")]
    pub moves: Vec<Square>,
    /// How many of the moves the arena gave as an opening.
    #[serde(default)]
    pub opening: usize,
    /// Who won.
    pub winner: Winner,
    /// How it was decided.
    pub reason: Reason,
    /// What the loser did, after a forfeit: `returned NULL`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// Black's discs at the end.
    #[serde(default)]
    pub black_discs: u8,
    /// White's discs at the end.
    #[serde(default)]
    pub white_discs: u8,
    /// Black's time.
    #[serde(default)]
    pub black_seconds: Usage,
    /// White's time.
    #[serde(default)]
    pub white_seconds: Usage,
    /// For each move, its player's estimate in discs for Black, where it gave one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub evaluations: Vec<Option<f64>>,
}

impl GameRecord {
    /// The name of the player of `color`.
    pub fn name(&self, color: Color) -> &str {
        if color == Color::Black { &self.black } else { &self.white }
    }

    /// The time that `color` used.
    pub fn usage(&self, color: Color) -> Usage {
        if color == Color::Black { self.black_seconds } else { self.white_seconds }
    }

    /// The side that won, unless the game was drawn.
    pub fn winning_side(&self) -> Option<Color> {
        [Color::Black, Color::White].into_iter().find(|&color| self.winner == color.into())
    }

    /// The side that forfeited, if one did.
    pub fn forfeiting_side(&self) -> Option<Color> {
        self.winning_side().filter(|_| self.reason != Reason::Discs).map(Color::opposite)
    }

    /// 2 if `color` won, 1 for a draw, 0 if it lost.
    pub fn half_points(&self, color: Color) -> usize {
        self.winning_side().map_or(1, |winner| 2 * usize::from(winner == color))
    }

    /// How many more discs `color` has than the other side. A forfeit is [`FORFEIT_MARGIN`].
    pub fn margin(&self, color: Color) -> i32 {
        let for_black = match self.forfeiting_side() {
            Some(Color::Black) => -FORFEIT_MARGIN,
            Some(Color::White) => FORFEIT_MARGIN,
            None => i32::from(self.black_discs) - i32::from(self.white_discs),
        };
        if color == Color::Black { for_black } else { -for_black }
    }

    /// The result in words.
    pub fn result(&self) -> String {
        let most = self.black_discs.max(self.white_discs);
        let fewest = self.black_discs.min(self.white_discs);
        let Some(side) = self.winning_side() else { return format!("Draw, {most}-{fewest}") };
        let (winner, loser) = (self.name(side), self.name(side.opposite()));
        let fault = match self.reason {
            Reason::Discs => return format!("{winner} wins {most}-{fewest}"),
            Reason::Time => "ran out of time",
            Reason::Illegal => "made an illegal move",
            Reason::Crash => "crashed",
        };
        format!("{winner} wins: {loser} {}", self.detail.as_deref().unwrap_or(fault))
    }

    fn parse(line: &str) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            #[serde(default)]
            version: u32,
        }
        let record = serde_json::from_str::<Self>(line);
        let version = match &record {
            Ok(record) => record.version,
            Err(_) => serde_json::from_str::<Versioned>(line)?.version,
        };
        ensure!(version <= VERSION, "version {version} needs a later release of outflank");
        let mut record = record?;
        let end = position_after(&record.moves)?;
        record.black_discs = end.discs(Color::Black).len() as u8;
        record.white_discs = end.discs(Color::White).len() as u8;
        Ok(record)
    }
}

/// The position after `moves` from the standard start, with every forced pass made.
pub fn position_after(moves: &[Square]) -> Result<Position> {
    moves.iter().zip(1..).try_fold(Position::START, |position, (&square, number)| {
        let next = position.play(square).with_context(|| format!("move {number}, {square}"))?;
        Ok(next.after_forced_pass())
    })
}

/// Whether a log's last line is one that a kill or a power cut left unfinished. A line that is
/// damaged in another way is to be reported.
pub fn is_torn(line: &str, is_ended: bool) -> bool {
    let first_value = serde_json::Deserializer::from_str(line).into_iter::<IgnoredAny>().next();
    matches!(first_value, Some(Err(error)) if error.is_eof() || !is_ended)
}

/// `text` without a last line that [`is_torn`].
pub fn without_torn_line(text: &str) -> &str {
    let trimmed = text.trim_end();
    let last_line = trimmed.rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
    let is_ended = text[trimmed.len()..].contains(['\n', '\r']);
    if is_torn(&trimmed[last_line..], is_ended) { trimmed[..last_line].trim_end() } else { trimmed }
}

/// Reads the text of a `games.jsonl`. A torn last line is left out.
pub fn parse_records(text: &str) -> Result<Vec<GameRecord>> {
    let lines = without_torn_line(text).lines().zip(1..);
    lines
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| GameRecord::parse(line).with_context(|| format!("line {number}")))
        .collect()
}

/// Squares as one string: `f5d6c3`.
mod run_together {
    use std::fmt::{self, Display};

    use outflank::Square;
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(moves: &[Square], serializer: S) -> Result<S::Ok, S::Error> {
        let text = fmt::from_fn(|f| moves.iter().try_for_each(|square| square.fmt(f)));
        serializer.collect_str(&text)
    }

    pub fn deserialize<'d, D: Deserializer<'d>>(deserializer: D) -> Result<Vec<Square>, D::Error> {
        let text = String::deserialize(deserializer)?;
        let names = text.as_bytes().chunks(2).map(String::from_utf8_lossy);
        names
            .map(|name| name.parse().map_err(|error| Error::custom(format!("`{name}`: {error}"))))
            .collect()
    }
}
