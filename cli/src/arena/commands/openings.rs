//! `outflank openings`, which made the built-in set.

use std::{
    collections::HashSet,
    io::{self, Write},
    process::ExitCode,
};

use anyhow::{Result, ensure};
use clap::value_parser;
use outflank::{Engine, Limits, Settings};

use crate::{
    arena::lots::draw,
    formats::{Format, Game},
};

/// After this many lines in a row that are no use, there are taken to be no more.
const MOST_FAILURES: u32 = 20_000;
/// A quick search this deep drops lines that miss the margin by more than `SCREEN_SLACK` discs.
const SCREEN_DEPTH: u32 = 4;
const SCREEN_SLACK: f64 = 4.0;

/// Print balanced openings for `match --openings`
///
/// Each is a line of random moves that the engine judges to be about even. No two reach the same
/// position, even by symmetry. The same options always give the same list.
#[derive(clap::Args)]
#[command(after_help = "Example:
  outflank openings --count 200 --moves 12 --seed 7 > twelve.txt")]
pub struct Openings {
    /// How many openings
    #[arg(long, value_name = "N", default_value_t = 100)]
    count: usize,
    /// The moves in each
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u32).range(1..=40))]
    moves: u32,
    /// The depth of the search that judges them
    #[arg(long, value_name = "D", default_value_t = 12, value_parser = value_parser!(u32).range(1..=60))]
    depth: u32,
    /// The largest lead that counts as even
    #[arg(long, value_name = "DISCS", default_value_t = 2.0)]
    margin: f64,
    /// Decides the random moves
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl Openings {
    pub fn run(self) -> Result<ExitCode> {
        ensure!(self.margin >= 0.0, "--margin is a number of discs from 0 up");
        let mut engine = Engine::standard(Settings::default());
        let (mut seen, mut found, mut failures) = (HashSet::new(), 0, 0);
        for attempt in 0.. {
            if found == self.count {
                break;
            }
            let game = self.random_line(draw(self.seed, attempt));
            let board = game.position().board;
            let mut is_within = |depth, discs| {
                engine.clear();
                let limits = Limits { depth: Some(depth), ..Limits::default() };
                engine.search(board, &limits).score.discs().abs() <= discs
            };
            let is_good = game.plies().len() == self.moves as usize
                && !board.moves().is_empty()
                && seen.insert(board.canonical())
                && is_within(SCREEN_DEPTH.min(self.depth), self.margin + SCREEN_SLACK)
                && is_within(self.depth, self.margin);
            if is_good {
                writeln!(io::stdout(), "{}", Format::Transcript.text(&game))?;
            }
            (found, failures) = if is_good { (found + 1, 0) } else { (found, failures + 1) };
            ensure!(failures < MOST_FAILURES, "found only {found}: raise --moves or --margin");
        }
        Ok(ExitCode::SUCCESS)
    }

    /// It stops short where a side has no move.
    fn random_line(&self, seed: u64) -> Game {
        let mut game = Game::default();
        for ply in 0..self.moves {
            let mut moves = game.position().board.moves();
            let choice = draw(seed, ply.into()) % moves.len().max(1) as u64;
            let Some(square) = moves.nth(choice as usize) else { break };
            game.play(square).expect("the move is legal");
        }
        game
    }
}
