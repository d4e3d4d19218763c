//! `outflank tournament`.

use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};

use super::{
    options::{Options, names},
    players_help,
};
use crate::arena::{
    director::Director,
    event::{Format, pools},
    players::Entry,
};

/// Run the course's tournament, or a round robin
///
/// The course format has pools, in which every team plays equally often with each colour, and then
/// a knockout for all teams. Its semifinals and final are best of three.
#[derive(clap::Args)]
#[command(after_help = concat!(players_help!(), "
Examples:
  outflank tournament --format course --out spring teams/*.c
  outflank tournament --format course --out spring teams/*.c --stop-after-pools
  outflank tournament --format course --out spring teams/*.c --resubmit second/*.c
  outflank tournament --format round-robin --games 20 --clock 5 team07.c team20 team21 random
  outflank tournament --format round-robin --rules homework players/*.py"))]
pub struct Tournament {
    /// Two or more players
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<Entry>,
    /// Who plays whom
    #[arg(long, value_enum, ignore_case = true, default_value_t = Kind::Course)]
    format: Kind,
    #[command(flatten)]
    options: Options,

    /// How many pools [default: the fewest with at most 7 teams each]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help_heading = COURSE)]
    pools: Option<u32>,
    /// Each team's pool games, an even number [default: 6, or a double round robin for up to 6 teams]
    #[arg(long, value_name = "N", value_parser = even, help_heading = COURSE)]
    pool_games: Option<usize>,
    /// Stop before the knockout. Files that have changed by the next run are resubmissions
    #[arg(long, help_heading = COURSE)]
    stop_after_pools: bool,
    /// After the pools, new versions of the players of these names. One that does not build falls
    /// back to its pool version
    #[arg(long, value_name = "[NAME=]FILE", num_args = 1.., help_heading = COURSE)]
    #[arg(conflicts_with = "stop_after_pools")]
    resubmit: Vec<Entry>,

    /// The games between any two players, an even number [default: 2]
    #[arg(long, value_name = "N", value_parser = even, help_heading = ROUND_ROBIN)]
    games: Option<usize>,
    /// How games are timed and scored [default: standard]
    #[arg(long, value_enum, ignore_case = true, help_heading = ROUND_ROBIN)]
    rules: Option<Rules>,
}

const COURSE: &str = "Course format";
const ROUND_ROBIN: &str = "Round robin";

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Pools, then a knockout
    Course,
    /// Everyone against everyone
    RoundRobin,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Rules {
    /// A point for a win and half for a draw; a fault loses that game
    Standard,
    /// The Python homework's: the time is for each move, a win is a point, the champion gets five
    /// more, and a fault disqualifies
    Homework,
}

fn even(text: &str) -> Result<usize> {
    let number = text.parse().ok().filter(|number: &usize| *number > 0 && number.is_multiple_of(2));
    number.context("give an even number, so that each player has both colours equally often")
}

impl Tournament {
    pub fn run(mut self) -> Result<ExitCode> {
        ensure!(self.players.len() >= 2, "a tournament needs two players or more");
        let format = match self.format {
            Kind::Course => self.course()?,
            Kind::RoundRobin => self.round_robin()?,
        };
        let names = names(&self.players)?;
        let mut resubmitted = Vec::new();
        for entry in &self.resubmit {
            let name = entry.name();
            let player = names.iter().position(|known| *known == name).with_context(|| {
                format!("no team is called `{name}`: write --resubmit NAME={}", entry.text)
            })?;
            ensure!(!resubmitted.contains(&player), "`{name}` is resubmitted twice");
            resubmitted.push(player);
            self.players[player] = entry.clone();
        }
        let director = self.options.director(format, names, &self.players)?;
        let (stops_after_pools, resubmits) = (self.stop_after_pools, !resubmitted.is_empty());
        Director { stops_after_pools, resubmits, ..director }.run()
    }

    fn course(&self) -> Result<Format> {
        let misplaced = [
            ("--games", self.games.is_some()),
            ("--rules", self.rules.is_some()),
            ("--shard", self.options.shard.is_some()),
            ("--openings", self.options.openings.is_some()),
        ];
        refuse(&misplaced, "round-robin")?;
        let teams = self.players.len();
        let pools = self.pools.map_or(pools::default_count(teams), |pools| pools as usize);
        ensure!(pools <= teams / 2, "{teams} teams cannot fill {pools} pools of two or more");
        Ok(Format::Course {
            pools,
            games: self.pool_games.unwrap_or(pools::default_games(teams, pools)),
        })
    }

    fn round_robin(&self) -> Result<Format> {
        let misplaced = [
            ("--pools", self.pools.is_some()),
            ("--pool-games", self.pool_games.is_some()),
            ("--stop-after-pools", self.stop_after_pools),
            ("--resubmit", !self.resubmit.is_empty()),
        ];
        refuse(&misplaced, "course")?;
        let homework = self.rules == Some(Rules::Homework);
        Ok(Format::RoundRobin { games: self.games.unwrap_or(2), homework })
    }
}

fn refuse(options: &[(&str, bool)], format: &str) -> Result<()> {
    for (option, is_given) in options {
        ensure!(!is_given, "{option} is for --format {format}");
    }
    Ok(())
}
