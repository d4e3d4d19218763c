//! Matches and tournaments.
//!
//! A command describes an [`event`]. The director builds its [`players`], has the runner take its
//! games to the [`referee`], and logs each [`record`]. Everything else, from the next knockout game
//! to the [`report`], is worked out from that log, so a resumed event has no other state.

mod commands;
mod director;
pub mod event;
mod lineup;
mod lots;
pub mod openings;
pub mod players;
pub mod process;
mod progress;
pub mod record;
pub mod referee;
pub mod report;
mod runner;
pub mod statistics;

use std::process::ExitCode;

/// This group's subcommands.
#[derive(clap::Subcommand)]
#[allow(missing_docs, reason = "a comment on a variant would replace its command's help")]
pub enum Command {
    Match(Box<commands::duel::Match>),
    Tournament(Box<commands::tournament::Tournament>),
    Merge(commands::merge::Merge),
    Openings(commands::openings::Openings),
    /// Runs players for an arena, which starts it
    #[command(hide = true)]
    ArenaWarden,
}

impl Command {
    /// Runs the subcommand.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Match(command) => command.run(),
            Self::Tournament(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Openings(command) => command.run(),
            Self::ArenaWarden => process::warden::run().map(|()| ExitCode::SUCCESS),
        }
    }
}
