//! Phrases that the page and the terminal share.

use outflank::Color;

use crate::arena::{
    event::{Event, Format, Results, SprtProgress, counted, standings::Row},
    record::GameRecord,
    statistics::{Decision, Elo},
};

/// `Game 7`, or `Semifinal, game 55`.
pub fn label(record: &GameRecord) -> String {
    match record.stage {
        Some(stage) => format!("{stage}, game {}", record.game),
        None => format!("Game {}", record.game),
    }
}

pub fn title(event: &Event) -> String {
    match event.format {
        Format::Match { .. } => format!("{} v {}", event.players[0].name, event.players[1].name),
        Format::RoundRobin { .. } => "Round robin".into(),
        Format::Course { .. } => "Course tournament".into(),
    }
}

/// The event's size and rules, and whether it is over.
pub fn facts(results: &Results) -> Vec<String> {
    let event = &results.event;
    let mut facts = vec![counted(results.games.len(), "game")];
    if !event.is_match() {
        facts.push(counted(event.players.len(), "player"));
    }
    facts.extend(event.is_course().then(|| event.format.to_string()));
    facts.extend(event.is_homework().then(|| "the homework's rules".into()));
    let clock = event.players[0].clock;
    if event.players.iter().all(|player| player.clock == clock) {
        facts.push(clock.to_string());
    } else {
        facts.extend(event.players.iter().map(|it| format!("{} for {}", it.clock, it.name)));
    }
    match event.openings.name.as_str() {
        "start" => {}
        "balanced" => facts.push("balanced openings".into()),
        file => facts.push(format!("openings from {file}")),
    }
    facts.extend(event.shard.map(|shard| shard.to_string()));
    facts.extend((!results.due().is_empty()).then(|| "unfinished".into()));
    facts
}

pub fn elo(row: &Row) -> String {
    Elo::of(row.pairs).map_or_default(|elo| elo.to_string())
}

/// The error bar spelled out, since far from an even score it is not symmetric.
pub fn confidence(row: &Row) -> String {
    match Elo::of(row.pairs) {
        Some(Elo::Normal { interval, .. }) => {
            let [low, high] = interval.map(|elo| elo.round() as i64);
            format!("from {low:+} to {high:+} with 95% confidence")
        }
        _ => "with 95% confidence".into(),
    }
}

/// Where a sequential test stands.
pub fn sprt(results: &Results) -> Option<String> {
    let (test, SprtProgress { pairs, decision }) = (results.event.sprt()?, results.sprt);
    let (name, [lower, upper]) = (results.name(0), test.bounds());
    let (elo0, elo1) = (test.elo0, test.elo1);
    let verdict = match decision {
        Some(Decision::H1) => format!("H1 accepted: {name} leads by more than {elo0} Elo"),
        Some(Decision::H0) => format!("H0 accepted: {name} does not lead by {elo1} Elo"),
        None => format!("undecided between {elo0} and {elo1} Elo"),
    };
    let (ratio, pairs) = (test.ratio(pairs), counted(pairs.count() as usize, "pair"));
    Some(format!("{verdict} (LLR {ratio:.2}, bounds {lower:.2} and {upper:.2}, {pairs})"))
}

/// One player's forfeits.
pub struct Forfeits<'r> {
    pub player: usize,
    pub count: usize,
    pub first: &'r GameRecord,
}

impl Forfeits<'_> {
    /// Goes on from the player's name.
    pub fn describe(&self) -> String {
        let (detail, game) = (self.first.detail.as_deref().unwrap_or("forfeited"), self.first.game);
        match self.count - 1 {
            0 => format!("{detail} (game {game})"),
            more => format!("{detail} (game {game}; {})", counted(more, "more forfeit")),
        }
    }
}

/// The players that forfeited, a knockout included.
pub fn forfeits(results: &Results) -> Vec<Forfeits<'_>> {
    let mut all: Vec<Option<Forfeits>> = results.event.players.iter().map(|_| None).collect();
    for first in results.games.values() {
        let loser = first.forfeiting_side().map(|color: Color| results.player(first, color));
        if let Some(player) = loser {
            all[player].get_or_insert(Forfeits { player, count: 0, first }).count += 1;
        }
    }
    all.into_iter().flatten().collect()
}

/// A line for each team that handed in a second version.
pub fn resubmissions(event: &Event) -> Vec<String> {
    let lines = event.players.iter().filter_map(|player| {
        Some(match player.resubmission.as_ref()?.builds {
            true => format!("{} plays the knockout with its resubmission.", player.name),
            false => {
                format!("{} keeps its pool version: its resubmission does not build.", player.name)
            }
        })
    });
    lines.collect()
}

/// A time to three figures or so, with its unit.
pub fn time(seconds: f64) -> String {
    let (amount, unit) = if seconds < 1.0 { (1000.0 * seconds, "ms") } else { (seconds, "s") };
    let decimals = usize::from(amount < 100.0) + usize::from(amount < 10.0);
    format!("{amount:.decimals$} {unit}")
}
