//! `outflank play`.

mod level;
mod session;
mod view;

use std::{io, path::PathBuf};

use anyhow::{Result, ensure};
use outflank::{Color, Host};

use crate::{
    commands::engine_options::EngineOptions,
    formats::{self, Game},
};
pub use level::Level;
use session::Session;

/// Play a game against Outflank in the terminal
///
/// Type a square such as f5 to move. Type help for the other commands, among them hint, undo, save
/// and analyze. Commands may also come through a pipe. NO_COLOR=1 gives a board in plain letters.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank play
  outflank play --color white --level full
  outflank play --from adjourned.ggf")]
pub struct Arguments {
    /// Your side
    #[arg(long, visible_alias = "colour", ignore_case = true)]
    color: Option<Side>,
    /// 1 to 10, or beginner, novice, casual, keen, club, strong, expert, master, champion, full
    #[arg(long, default_value = "3")]
    level: Level,
    /// Go on from a game or position, in any format that convert reads
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Which game of that file, counted from 1
    #[arg(long, value_name = "N", default_value_t = 1, requires = "from")]
    game: u32,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    /// Moves first. The default, or with --from the side to move
    Black,
    /// Moves second
    White,
    /// Two people play, and Outflank only gives hints
    Both,
}

impl Arguments {
    /// Plays until `quit` or the end of the input.
    pub fn run(self) -> Result<()> {
        let mut game = match &self.from {
            Some(file) => {
                ensure!(file != "-", "--from needs a file: standard input carries your moves");
                formats::open(file)?.numbered(self.game)?
            }
            None => Game::default(),
        };
        game.info = Default::default();
        let computer = match self.color {
            Some(Side::Black) => Some(Color::White),
            Some(Side::White) => Some(Color::Black),
            Some(Side::Both) => None,
            None => Some(game.position().after_forced_pass().side.opposite()),
        };
        let (engine, seed) =
            (self.engine.engine()?, self.engine.seed.unwrap_or(Host::system().seed));
        Session::new(engine, seed, game, computer, self.level, io::stdout().lock())
            .run(io::stdin().lock())
    }
}
