//! Playing, analysing and converting games.

mod convert;

use std::process::ExitCode;

/// This group's subcommands.
#[derive(clap::Subcommand)]
#[expect(missing_docs, reason = "a variant's comment would replace its arguments' help")]
pub enum Command {
    Convert(convert::Arguments),
}

impl Command {
    /// Runs the subcommand.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Convert(command) => command.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
