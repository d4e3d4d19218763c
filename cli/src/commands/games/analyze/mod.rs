//! `outflank analyze`.

mod json;
mod losses;
mod page;
pub(super) mod table;

use std::{
    fs,
    io::{self, Write},
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::review::{DEFAULT_TIME, Effort, review};
use crate::{
    arena::report::replay_page,
    commands::engine_options::EngineOptions,
    files,
    formats::{self, Game},
    protocols::parse_seconds,
    streams::Commentary,
};
use losses::Players;

/// By default a file's games share this time, as long as each gets [`SHORTEST_TIME`].
const FILE_TIME: Duration = Duration::from_secs(30);
const SHORTEST_TIME: Duration = Duration::from_millis(100);
/// How many games are read before the first is analysed. More would not change their time.
const LOOKAHEAD: usize = (FILE_TIME.as_millis() / SHORTEST_TIME.as_millis()) as usize;

/// Show what each move of a game was worth, and where the game was decided
///
/// Values are final margins in discs for the side that moves, with the empty squares going to the
/// winner. They are worked out backwards from the end, and the proven ones are marked exact. For a
/// file of several games it gives a line a game, and sums up each player's losses by phase.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank analyze game.ggf
  outflank analyze game.ggf --time 60 --html game.html
  make play | outflank analyze -
  outflank analyze results/games.jsonl
  outflank analyze results/games.jsonl --game 3 --json")]
pub struct Arguments {
    /// The games, in any format that convert reads; - is standard input
    file: PathBuf,
    /// Analyse only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Seconds for each game [default: 5; many games share 30, but get 0.1 each at least]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Look this many moves ahead and solve the last moves, in place of the default time
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=60))]
    depth: Option<u32>,
    /// Search this many nodes for each move, in place of the default time
    #[arg(long)]
    nodes: Option<u64>,
    /// Print JSON, a line a game, in place of the table
    #[arg(long)]
    json: bool,
    /// Also write a replay page with an evaluation graph
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    /// Analyses the games and prints each as it is done.
    pub fn run(self) -> Result<()> {
        let out = io::stdout().lock();
        if self.html.is_some() { self.analyze(Commentary(out)) } else { self.analyze(out) }
    }

    fn analyze(self, mut out: impl Write) -> Result<()> {
        let (ahead, rest) = match self.game {
            Some(number) => (vec![formats::open(&self.file)?.numbered(number)?], None),
            None => {
                let mut games = formats::open(&self.file)?;
                let ahead: Vec<Game> = games.by_ref().take(LOOKAHEAD).collect::<Result<_>>()?;
                (ahead, Some(games))
            }
        };
        if let Some(page) = &self.html {
            let input = fs::canonicalize(&self.file).ok();
            let is_input = input.is_some() && input == fs::canonicalize(page).ok();
            ensure!(!is_input, "the page would overwrite {}", self.file.display());
            files::check_writable(page)?;
        }
        let (effort, is_single) = (self.effort(ahead.len()), ahead.len() == 1);
        let style = ProgressStyle::with_template("{msg} {bar:30} {pos}/{len} moves")?;
        let progress = ProgressBar::no_length().with_style(style);
        let mut engine = self.engine.engine()?;
        let (mut players, mut replays) = (Players::default(), Vec::new());
        let games = ahead.into_iter().map(Ok).chain(rest.into_iter().flatten());
        for (game, number) in games.zip(self.game.unwrap_or(1)..) {
            let game = game?;
            let length = game.plies().len();
            progress.reset();
            progress.set_length(length as u64);
            progress.set_message(format!("Game {number}"));
            let mut advance = |plies, _| progress.set_position((length - plies) as u64);
            let review = review(&mut engine, &game, effort, &AtomicBool::new(false), &mut advance);
            progress.finish_and_clear();
            players.add(&game, &review);
            match (self.json, is_single) {
                (true, _) => json::write_game(&mut out, number, &game, &review)?,
                (false, true) => table::write_game(&mut out, &game, &review)?,
                (false, false) => table::write_line(&mut out, number, &game, &review)?,
            }
            if self.html.is_some() {
                replays.push(page::replay(number, &game, &review));
            }
        }
        if let Some(page) = &self.html {
            let name = self.file.file_name().filter(|&name| name != "-");
            let title =
                name.map_or("Analysis".into(), |name| format!("Analysis of {}", name.display()));
            files::write(page, replay_page(&title, &replays)?)?;
        }
        match (self.json, is_single) {
            (true, true) => {}
            (true, false) => json::write_players(&mut out, &players)?,
            (false, _) => table::write_players(&mut out, &players)?,
        }
        Ok(out.flush()?)
    }

    fn effort(&self, games: usize) -> Effort {
        let shared = (FILE_TIME / games.max(1) as u32).min(DEFAULT_TIME);
        let is_open = self.depth.is_none() && self.nodes.is_none();
        Effort {
            depth: self.depth,
            nodes: self.nodes,
            time: self.time.or(is_open.then_some(shared)),
        }
    }
}
