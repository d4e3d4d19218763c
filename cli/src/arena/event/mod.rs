//! An event: who plays whom under which rules, and what has come of it so far.

pub mod folder;
pub mod knockout;
pub mod pools;
mod results;
mod schedule;
pub mod standings;

use std::{fmt, str::FromStr};

use anyhow::{Context, Error, Result};
pub use results::{Results, SprtProgress};
pub use schedule::Fixture;
use serde::{Deserialize, Serialize};

use super::{openings, players::TimeControl, statistics::Sprt};

/// The version of the `event.json` that this release writes. It reads all earlier ones.
pub const VERSION: u32 = 1;
/// The most players in an event.
pub const MAX_PLAYERS: usize = 500;
/// The most games in an event.
pub const MAX_GAMES: usize = 1_000_000;

/// Everything that decides an event's games, as `event.json` stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Event {
    /// The file's format, at most [`VERSION`].
    pub version: u32,
    /// Who plays whom.
    pub format: Format,
    /// In the order of the command line. Elsewhere a player is an index into this list.
    pub players: Vec<Entrant>,
    /// Where games start.
    pub openings: openings::Summary,
    /// Decides every lot.
    pub seed: u64,
    /// Each player's memory limit.
    pub megabytes: u64,
    /// The part of the games that this folder holds.
    pub shard: Option<Shard>,
}

/// Who plays whom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Format {
    /// Two players.
    Match {
        /// How many games, at most.
        games: usize,
        /// A test that may end it sooner.
        sprt: Option<Sprt>,
    },
    /// Everyone against everyone.
    RoundRobin {
        /// The games between any two players: an even number.
        games: usize,
        /// Whether the Python homework's points and disqualifications apply.
        homework: bool,
    },
    /// Pools, then a knockout.
    Course {
        /// How many pools.
        pools: usize,
        /// Each team's games in its pool: an even number.
        games: usize,
    },
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Match { games, sprt: None } => write!(f, "a match of {}", counted(games, "game")),
            Self::Match { games, sprt: Some(Sprt { elo0, elo1, alpha, beta }) } => write!(
                f,
                "an SPRT of {elo0} against {elo1} Elo (alpha {alpha}, beta {beta}, at most {games} games)"
            ),
            Self::RoundRobin { games, homework } => {
                let rules = if homework { " under the homework's rules" } else { "" };
                write!(f, "a round robin of {games} games a pairing{rules}")
            }
            Self::Course { pools, games } => {
                write!(f, "{} of {games} games a team, then a knockout", counted(pools, "pool"))
            }
        }
    }
}

/// `1 game`, `2 games`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A player in an event.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entrant {
    /// No other player has it.
    pub name: String,
    /// SPEC as it was typed.
    pub spec: String,
    /// A checksum of the player's files, or of its SPEC.
    pub fingerprint: String,
    /// Its time.
    pub clock: TimeControl,
    /// What it handed in between the pools and the knockout.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resubmission: Option<Resubmission>,
}

/// A team's second version.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resubmission {
    /// SPEC as it was typed.
    pub spec: String,
    /// As for the first version.
    pub fingerprint: String,
    /// If not, the team plays on with its pool version.
    pub builds: bool,
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// Which part.
    pub index: usize,
    /// How many parts.
    pub count: usize,
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let shard = text.split_once('/').and_then(|(index, count)| {
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        });
        let shard = shard.filter(|shard| (1..=shard.count).contains(&shard.index));
        shard.context("the form is I/N, with I from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "shard {} of {}", self.index, self.count)
    }
}

impl Event {
    /// The first setting in which `other` differs, in words. Shards and players' files are not compared.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let mut settings = self.settings().into_iter().zip(other.settings());
        let ((setting, ours), (_, theirs)) = settings.find(|(ours, theirs)| ours != theirs)?;
        Some(format!("its {setting} {ours}, not {theirs}"))
    }

    /// A checksum of all that [`Self::difference`] compares.
    pub fn hasher(&self) -> crc32fast::Hasher {
        let mut hasher = crc32fast::Hasher::new();
        self.settings().iter().for_each(|(_, value)| hasher.update(value.as_bytes()));
        hasher
    }

    fn settings(&self) -> Vec<(String, String)> {
        let names: Vec<&str> = self.players.iter().map(|player| player.name.as_str()).collect();
        let openings::Summary { count, fingerprint, .. } = &self.openings;
        let mut settings = vec![
            ("players are".into(), format!("{names:?}")),
            ("format is".into(), self.format.to_string()),
            ("openings are".into(), format!("a list of {count} with checksum {fingerprint}")),
            ("seed is".into(), self.seed.to_string()),
            ("memory limit is".into(), format!("{} MB", self.megabytes)),
        ];
        for Entrant { name, clock, .. } in &self.players {
            settings.push((format!("clock for {name} is"), clock.to_string()));
        }
        settings
    }

    /// Whether the Python homework's rules apply.
    pub fn is_homework(&self) -> bool {
        matches!(self.format, Format::RoundRobin { homework: true, .. })
    }

    /// Whether this is a course tournament.
    pub fn is_course(&self) -> bool {
        matches!(self.format, Format::Course { .. })
    }

    /// Whether this is a match.
    pub fn is_match(&self) -> bool {
        matches!(self.format, Format::Match { .. })
    }

    /// The test that may end a match.
    pub fn sprt(&self) -> Option<Sprt> {
        if let Format::Match { sprt, .. } = self.format { sprt } else { None }
    }
}
