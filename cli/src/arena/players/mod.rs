//! The kinds of player: how each is named, built, run and asked for a move.
//!
//! A [`Spec`] is what the user typed. A [`Workshop`] builds it into a [`Program`], and a [`Player`]
//! is one process of that program, for one game.

pub mod c;
mod c_call;
mod engine;
mod gtp;
pub(super) mod host;
mod hosted;
mod nboard;
mod sources;
mod spec;
mod workshop;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use outflank::Square;
use serde::{Deserialize, Serialize};
pub use sources::Sources;
pub use spec::{Entry, Spec, Submission};
pub use workshop::Workshop;

use super::{
    process::{Process, Silence},
    record::Reason,
};
use crate::formats::{Game, excerpt, parse_ply};

/// How long a player may take to start, or over a command that is off its clock.
const PATIENCE: Duration = Duration::from_secs(30);
/// How long past its clock a player is waited for. A move is judged by the time that it took, which
/// leaves out its way through the pipes.
const GRACE: Duration = Duration::from_millis(500);

/// A player that is ready to run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Program {
    /// Outflank's own engine.
    Engine {
        /// The text after `outflank:`.
        options: String,
    },
    /// Plays any legal move.
    Random,
    /// A C team in a shared library.
    Library {
        /// The library. The team runs in its folder.
        path: PathBuf,
        /// The name of its `teamNNMove`.
        entry: String,
        /// A library of the framework's functions, for a team that was linked without them.
        framework: Option<PathBuf>,
    },
    /// A module with `next_move`.
    Python {
        /// The script that serves it.
        host: PathBuf,
        /// The module. It runs in its folder.
        path: PathBuf,
    },
    /// An engine that speaks GTP.
    Gtp {
        /// The program and its arguments.
        command: Vec<String>,
    },
    /// An engine that speaks the NBoard protocol.
    Nboard {
        /// The program and its arguments.
        command: Vec<String>,
        /// For `set depth`, or else one that suits the clock.
        depth: Option<u32>,
    },
    /// A player that could not be built, and forfeits each game.
    Broken,
}

/// A player's time, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TimeControl {
    /// For the rest of the game.
    Game(f64),
    /// For each move.
    Move(f64),
}

impl TimeControl {
    /// The most that the next move may take.
    pub fn left(self) -> Duration {
        let (Self::Game(seconds) | Self::Move(seconds)) = self;
        Duration::try_from_secs_f64(seconds).unwrap_or_default()
    }

    /// What remains after a move that took `spent`.
    #[must_use]
    pub fn after(self, spent: Duration) -> Self {
        match self {
            Self::Game(seconds) => Self::Game(seconds - spent.as_secs_f64()),
            Self::Move(_) => self,
        }
    }
}

impl std::fmt::Display for TimeControl {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Game(seconds) => write!(f, "{seconds} s a game"),
            Self::Move(seconds) => write!(f, "{seconds} s a move"),
        }
    }
}

/// Something that loses the game at once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Its kind.
    pub reason: Reason,
    /// What the player did. `None` if its process has gone, whose ending then tells.
    pub detail: Option<String>,
}

impl Fault {
    /// A fault whose `detail` goes on from the player's name. It may quote a player's output.
    pub fn new(reason: Reason, detail: &str) -> Self {
        let printable = detail.chars().map(|c| if c.is_control() { ' ' } else { c });
        Self { reason, detail: Some(printable.take(200).collect()) }
    }

    /// Silence where no clock is running.
    fn off_the_clock(silence: Silence) -> Self {
        match silence {
            Silence::Late => Self::new(Reason::Time, &format!("did not answer for {PATIENCE:?}")),
            Silence::Closed => silence.into(),
        }
    }
}

impl From<Silence> for Fault {
    fn from(silence: Silence) -> Self {
        match silence {
            Silence::Late => Self::new(Reason::Time, "ran out of time"),
            Silence::Closed => Self { reason: Reason::Crash, detail: None },
        }
    }
}

/// A player's move, which need not be legal.
pub struct Choice {
    /// Where it plays.
    pub square: Square,
    /// The move as the player gave it.
    pub written: String,
    /// The player's estimate of its own margin, in discs.
    pub evaluation: Option<f64>,
}

/// The outcome of asking for a move.
pub struct Turn {
    /// What the player's clock is charged.
    pub spent: Duration,
    /// What it answered.
    pub choice: Result<Choice, Fault>,
}

impl Turn {
    /// Times `ask`, which is given its deadline.
    fn timed(clock: TimeControl, ask: impl FnOnce(Instant) -> Result<Choice, Fault>) -> Self {
        let start = Instant::now();
        let choice = ask(start + clock.left() + GRACE);
        Self { spent: start.elapsed(), choice }
    }
}

/// One side of one game.
pub enum Player {
    /// Speaks the arena's own protocol.
    Hosted(hosted::Hosted),
    /// Speaks GTP.
    Gtp(gtp::Gtp),
    /// Speaks the NBoard protocol.
    Nboard(nboard::Nboard),
}

impl Player {
    /// Waits until a new process of `program` is ready to play. No clock runs meanwhile.
    pub fn greet(
        program: &Program,
        process: &mut Process,
        clock: TimeControl,
    ) -> Result<Self, Fault> {
        let player = match program {
            Program::Broken => return Err(Fault::new(Reason::Crash, "does not build")),
            Program::Gtp { .. } => Self::Gtp(gtp::Gtp::greet(process, clock)?),
            Program::Nboard { depth, .. } => {
                Self::Nboard(nboard::Nboard::greet(process, *depth, clock)?)
            }
            _ => Self::Hosted(hosted::Hosted::greet(process, program)?),
        };
        process.freeze();
        process.end_startup();
        Ok(player)
    }

    /// Asks for a move in `game`, whose side to move has one.
    pub fn turn(&mut self, process: &mut Process, game: &Game, clock: TimeControl) -> Turn {
        process.thaw();
        let turn = match self {
            Self::Hosted(player) => Ok(player.turn(process, game.position(), clock)),
            Self::Gtp(player) => player.turn(process, game, clock),
            Self::Nboard(player) => player.turn(process, game, clock),
        };
        process.freeze();
        turn.unwrap_or_else(|fault| Turn { spent: Duration::ZERO, choice: Err(fault) })
    }
}

/// Reads the move in an engine's reply.
fn named_move(written: &str, evaluation: Option<f64>) -> Result<Choice, Fault> {
    let detail = match parse_ply(written) {
        Ok(Some(square)) => return Ok(Choice { square, written: square.to_string(), evaluation }),
        Ok(None) => "passed although it had a move".into(),
        Err(_) if written.eq_ignore_ascii_case("resign") => "resigned".into(),
        Err(_) => format!("answered {}, which is not a square", excerpt(written)),
    };
    Err(Fault::new(Reason::Illegal, &detail))
}
