//! Matches and tournaments.

pub mod record;
pub mod report;

use std::process::ExitCode;

/// This group's subcommands.
#[derive(clap::Subcommand)]
pub enum Command {}

impl Command {
    /// Runs the subcommand.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {}
    }
}
