//! Players' processes: starting them, talking to them against a deadline, and ending them.
//!
//! The arena never starts a player itself. Each [`Seat`] has a *warden*, a small process that
//! forks a fresh player for every game and kills whatever that player leaves behind. A warden sees
//! its connection close however the arena ends, so no player outlives even a `kill -9`.

mod seat;
pub(super) mod warden;

use std::path::PathBuf;

pub use seat::{Process, Seat, Silence};
use serde::{Deserialize, Serialize};

use super::players::Program;

/// The status of a command that could not be run, as in a shell.
pub const NOT_RUN: i32 = 127;

/// What to run for one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Launch {
    /// The player.
    pub program: Program,
    /// The most memory that each of its processes may take.
    pub megabytes: u64,
    /// Seeds the player's random choices.
    pub seed: u64,
    /// A file that receives the player's standard error, which is otherwise dropped.
    pub errors: Option<PathBuf>,
}

/// How a player's process ended.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ending {
    /// The status as `wait` gives it.
    status: i32,
    /// The CPU time of the player and of all that it started.
    pub cpu_seconds: f64,
    /// Whether it had nearly all the memory that it was allowed.
    filled_memory: bool,
}

impl Ending {
    fn signal(&self) -> Option<i32> {
        libc::WIFSIGNALED(self.status).then(|| libc::WTERMSIG(self.status))
    }

    /// Whether the player's command or interpreter could not be run at all.
    pub fn was_not_run(&self) -> bool {
        self.signal().is_none() && libc::WEXITSTATUS(self.status) == NOT_RUN
    }

    /// What became of a player that stopped answering, as the rest of a sentence about it.
    pub fn describe(&self) -> String {
        let what = match self.signal() {
            None => format!("exited with status {}", libc::WEXITSTATUS(self.status)),
            Some(libc::SIGSEGV) => "crashed with a segmentation fault".into(),
            Some(libc::SIGBUS) => "crashed with a bus error".into(),
            Some(libc::SIGFPE) => "crashed with an arithmetic error".into(),
            Some(libc::SIGABRT) => "aborted (abort, a failed assert or a bad free)".into(),
            Some(libc::SIGKILL) => "was killed or closed its output".into(),
            Some(signal) => format!("crashed with signal {signal}"),
        };
        if self.filled_memory { what + " at its memory limit" } else { what }
    }
}
