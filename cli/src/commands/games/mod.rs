//! Playing, analysing and converting games.

mod analyze;
mod convert;
pub mod play;
pub mod review;
mod serve;

use std::process::ExitCode;

/// This group's subcommands.
#[derive(clap::Subcommand)]
#[expect(missing_docs, reason = "a variant's comment would replace its arguments' help")]
pub enum Command {
    Play(play::Arguments),
    Analyze(analyze::Arguments),
    Convert(convert::Arguments),
    /// Be an engine for GoGui, Quarry or any other GTP controller
    ///
    /// It reads commands on standard input and answers on standard output. It follows the
    /// controller's clock, fractions of a second included; list_commands names all that it knows.
    #[command(after_help = "Examples:
  gogui -size 8 -program 'outflank gtp'
  printf 'play black f5\\ngenmove white\\nshowboard\\n' | outflank gtp --depth 10")]
    Gtp(serve::Arguments),
    /// Be an engine for the NBoard GUI
    ///
    /// It reads commands on standard input and answers on standard output. The GUI sets the depth
    /// and the clock, and can ask for moves, hints and the analysis of a game.
    #[command(after_help = "Example:
  printf 'nboard 2\\nset depth 8\\nmove F5\\nhint 3\\n' | outflank nboard")]
    Nboard(serve::Arguments),
}

impl Command {
    /// Runs the subcommand.
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Self::Play(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Convert(command) => command.run(),
            Self::Gtp(command) => command.gtp(),
            Self::Nboard(command) => command.nboard(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}
