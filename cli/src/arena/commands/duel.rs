//! `outflank match`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::{
    options::{Options, names},
    players_help,
};
use crate::arena::{event::Format, players::Entry, statistics::Sprt};

const DEFAULT_GAMES: u32 = 20;
const DEFAULT_SPRT_GAMES: u32 = 100_000;

/// Play two players against each other, and estimate the difference in strength
///
/// Each opening is played twice, so that each player has both colours.
#[derive(clap::Args)]
#[command(after_help = concat!(players_help!(), "
Examples:
  outflank match team07.c team21 --games 100
  outflank match team07.c outflank:depth=2 --clock 20 --out results/depth2
  outflank match team07.c outflank --clock team07=60 --clock outflank=0.5
  outflank match new=team07.c old=old/team07.c --clock 5 --sprt 0,20
  outflank match outflank 'gtp:gtp-rhino -m 4' --clock 10"))]
pub struct Match {
    /// The player whose score and Elo are reported
    #[arg(value_name = "A")]
    first: Entry,
    /// Its opponent
    #[arg(value_name = "B")]
    second: Entry,
    /// How many games [default: 20, or with --sprt at most 100000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    #[command(flatten)]
    options: Options,
    /// Stop once it is clear whether A leads by ELO0 or by ELO1 (write --sprt=-5,0 for a negative one)
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, default_missing_value = "0,10")]
    #[arg(value_parser = hypotheses, conflicts_with = "shard", help_heading = "Sequential test")]
    sprt: Option<(f64, f64)>,
    /// The chance of accepting ELO1 when ELO0 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = risk)]
    #[arg(requires = "sprt", help_heading = "Sequential test")]
    alpha: f64,
    /// The chance of accepting ELO0 when ELO1 is true
    #[arg(long, value_name = "P", default_value_t = 0.05, value_parser = risk)]
    #[arg(requires = "sprt", help_heading = "Sequential test")]
    beta: f64,
}

fn hypotheses(text: &str) -> Result<(f64, f64)> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let both = text.split_once(',').and_then(|(elo0, elo1)| elo(elo0).zip(elo(elo1)));
    let (elo0, elo1) = both.context("give two numbers within 1000 Elo, such as 0,10")?;
    ensure!(elo0 < elo1, "ELO0 has to be less than ELO1");
    Ok((elo0, elo1))
}

fn risk(text: &str) -> Result<f64> {
    let chance = text.parse().ok().filter(|chance| (1e-9..0.5).contains(chance));
    chance.context("give a chance above 0 and below 0.5")
}

impl Match {
    pub fn run(self) -> Result<ExitCode> {
        let Self { alpha, beta, .. } = self;
        let sprt = self.sprt.map(|(elo0, elo1)| Sprt { elo0, elo1, alpha, beta });
        let games = self.games.unwrap_or(sprt.map_or(DEFAULT_GAMES, |_| DEFAULT_SPRT_GAMES));
        let entries = [self.first, self.second];
        let format = Format::Match { games: games as usize, sprt };
        self.options.director(format, names(&entries)?, &entries)?.run()
    }
}
