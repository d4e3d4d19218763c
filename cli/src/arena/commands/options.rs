//! The options that matches and tournaments share.

use std::{path::PathBuf, str::FromStr};

use anyhow::{Context, Error, Result, ensure};
use clap::value_parser;

use crate::arena::{
    director::Director,
    event::{Entrant, Event, Format, MAX_GAMES, MAX_PLAYERS, Shard, VERSION},
    lineup::Candidate,
    openings::Openings,
    players::{Entry, TimeControl},
};

/// The course's time for a game, and the homework's for a move.
const DEFAULT_SECONDS: f64 = 180.0;
const MAX_SECONDS: f64 = 1e6;

#[derive(clap::Args)]
pub struct Options {
    /// Each side's seconds for a game; NAME=S sets one player's, and may be repeated [default: 180]
    #[arg(long, value_name = "[NAME=]S", allow_negative_numbers = true)]
    clock: Vec<Allowance>,
    /// Seconds for each move, instead of a clock for the game
    #[arg(long, value_name = "[NAME=]S", allow_negative_numbers = true)]
    move_time: Vec<Allowance>,
    /// A file of openings as moves, `balanced` for the built-in set, or `start` for none
    /// [default: balanced, or start under the course's or the homework's rules]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<String>,
    /// The folder for the results [default: one under results/, named after the event]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Games at a time. Each gets an equal share of the cores [default: one for each core]
    #[arg(long, short = 'j', value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    concurrency: Option<u16>,
    /// The most memory that a player may take
    #[arg(long, value_name = "MB", default_value_t = 2048, value_parser = value_parser!(u64).range(32..=1 << 24))]
    memory: u64,
    /// Decides the order of the openings, every lot, and the players' random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Play only part I of N, counted from 1; `outflank merge` joins the parts
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
}

/// Seconds for one player, or for all.
#[derive(Clone)]
struct Allowance {
    player: Option<String>,
    seconds: f64,
}

impl FromStr for Allowance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (player, seconds) = text.rsplit_once('=').map_or((None, text), |(a, b)| (Some(a), b));
        let seconds = seconds.trim().parse::<f64>().ok();
        let seconds = seconds.filter(|seconds| (0.001..=MAX_SECONDS).contains(seconds));
        let seconds =
            seconds.with_context(|| format!("give seconds from 0.001 to {MAX_SECONDS}"))?;
        // Whole microseconds come back from `event.json` unchanged.
        let seconds = (seconds * 1e6).round() / 1e6;
        Ok(Self { player: player.map(|name| name.trim().to_owned()), seconds })
    }
}

impl Options {
    /// Reads the players and the openings. `names` go with `entries`.
    pub fn director(
        self,
        format: Format,
        names: Vec<String>,
        entries: &[Entry],
    ) -> Result<Director> {
        let clocks = self.clocks(format, &names)?;
        let candidates = entries.iter().map(Candidate::read).collect::<Result<Vec<_>>>()?;
        let players = names.into_iter().zip(&candidates).zip(clocks);
        let players = players.map(|((name, candidate), clock)| {
            let (spec, fingerprint) =
                (candidate.text.clone(), candidate.submission.fingerprint.clone());
            Entrant { name, spec, fingerprint, clock, resubmission: None }
        });
        let default = match format {
            Format::Course { .. } | Format::RoundRobin { homework: true, .. } => "start",
            _ => "balanced",
        };
        let openings = Openings::load(self.openings.as_deref().unwrap_or(default), self.seed)?;
        let event = Event {
            version: VERSION,
            format,
            players: players.collect(),
            openings: openings.summary.clone(),
            seed: self.seed,
            megabytes: self.memory,
            shard: self.shard,
        };
        ensure!(event.scheduled_games() <= MAX_GAMES, "an event has at most {MAX_GAMES} games");
        Ok(Director {
            out: self.out.unwrap_or_else(|| default_folder(&event)),
            event,
            candidates,
            openings,
            concurrency: self.concurrency.map(usize::from),
            stops_after_pools: false,
            resubmits: false,
        })
    }

    fn clocks(&self, format: Format, names: &[String]) -> Result<Vec<TimeControl>> {
        let is_homework = matches!(format, Format::RoundRobin { homework: true, .. });
        // The homework has no clock for the game, so there either option sets the limit for a move.
        let clock = if is_homework { TimeControl::Move } else { TimeControl::Game };
        let by_game = self.clock.iter().map(|it| (&it.player, clock(it.seconds)));
        let by_move = self.move_time.iter().map(|it| (&it.player, TimeControl::Move(it.seconds)));
        let given: Vec<_> = by_game.chain(by_move).collect();
        for (index, &(player, _)) in given.iter().enumerate() {
            let who = player.as_deref().unwrap_or("everyone");
            let is_known = player.as_ref().is_none_or(|name| names.contains(name));
            ensure!(
                is_known,
                "a time is given for `{who}`, but the players are {}",
                names.join(", ")
            );
            let is_new = given[..index].iter().all(|&(earlier, _)| earlier != player);
            ensure!(is_new, "two times are given for {who}");
        }
        let of = |name: Option<&String>| given.iter().find(|(player, _)| player.as_ref() == name);
        let time = |name| of(Some(name)).or(of(None)).map_or(clock(DEFAULT_SECONDS), |it| it.1);
        Ok(names.iter().map(time).collect())
    }
}

/// The players' names, once their number is known to be within the limit.
pub fn names(entries: &[Entry]) -> Result<Vec<String>> {
    ensure!(entries.len() <= MAX_PLAYERS, "an event has at most {MAX_PLAYERS} players");
    Entry::distinct_names(entries)
}

/// The same command finds its folder again, and an edited player gets a new one. In the course
/// format an edit may be a resubmission, so there the files do not count.
fn default_folder(event: &Event) -> PathBuf {
    let mut hasher = event.hasher();
    for player in event.players.iter().filter(|_| !event.is_course()) {
        hasher.update(player.fingerprint.as_bytes());
    }
    let plain = |player: usize| -> String {
        event.players[player].name.chars().filter(char::is_ascii_alphanumeric).take(24).collect()
    };
    let kind = match event.format {
        Format::Match { .. } => format!("{}-v-{}", plain(0), plain(1)),
        Format::RoundRobin { .. } => "round-robin".into(),
        Format::Course { .. } => "course".into(),
    };
    let shard = event.shard.map(|Shard { index, count }| format!("-{index}-of-{count}"));
    format!("results/{kind}-{:08x}{}", hasher.finalize(), shard.unwrap_or_default()).into()
}
