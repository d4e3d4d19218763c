//! An event as the values that `page/event.html` shows.

use std::collections::HashMap;

use anyhow::Result;
use minijinja::{Value, context};
use outflank::Color;

use super::{Replay, html, wording};
use crate::arena::{
    event::{
        Results,
        knockout::{Knockout, Tie},
        pools,
        standings::{Row, awarded, table},
    },
    record::{GameRecord, Stage},
};

/// `report.html`. `rows` are the standings.
pub fn page(results: &Results, rows: &[Row]) -> Result<String> {
    let event = &results.event;
    let forfeits = wording::forfeits(results).into_iter().map(|forfeits| {
        context! { name => results.name(forfeits.player), what => forfeits.describe() }
    });
    let values = context! {
        title => wording::title(event),
        facts => wording::facts(results),
        rows => rows.iter().map(|row| row_values(results, row)).collect::<Value>(),
        duel => event.is_match().then(|| duel(results, rows)),
        is_course => event.is_course(),
        is_homework => event.is_homework(),
        bracket => results.knockout().map(|knockout| bracket(results, &knockout)),
        cross_tables => cross_tables(results),
        forfeits => forfeits.collect::<Value>(),
        resubmissions => wording::resubmissions(event),
    };
    html::render("event.html", results.games.values().map(replay), values)
}

/// `2½`.
fn points(half_points: usize) -> String {
    match (half_points / 2, half_points % 2) {
        (whole, 0) => whole.to_string(),
        (0, _) => "½".into(),
        (whole, _) => format!("{whole}½"),
    }
}

fn row_values(results: &Results, row: &Row) -> Value {
    let a_game = |total: f64| total / row.games().max(1) as f64;
    context! {
        rank => row.rank,
        name => results.name(row.player),
        points => points(row.half_points),
        wins => row.wins,
        draws => row.draws,
        losses => row.losses,
        forfeits => row.forfeits,
        percent => format!("{:.1}", row.percent()),
        discs => format!("{:+}", row.discs),
        discs_a_game => format!("{:+.1}", a_game(row.discs as f64)),
        elo => wording::elo(row),
        wall => wording::time(a_game(row.seconds.wall)),
        cpu => wording::time(a_game(row.seconds.cpu)),
        pool => row.pool.map(pools::name),
        seed => row.seed,
        outcome => &row.outcome,
        is_champion => row.is_champion,
        is_disqualified => row.is_disqualified,
    }
}

fn duel(results: &Results, rows: &[Row]) -> Value {
    let first = usize::from(rows[0].player != 0);
    context! {
        sides => [first, 1 - first].map(|side| row_values(results, &rows[side])),
        pairs => rows[first].pairs.0,
        confidence => wording::confidence(&rows[first]),
        sprt => wording::sprt(results),
    }
}

/// One for each pool, or one for everybody.
fn cross_tables(results: &Results) -> Value {
    let rows = table(results);
    let by_player: HashMap<usize, &Row> = rows.iter().map(|row| (row.player, row)).collect();
    // For a player and its opponent: the half points and the games.
    let mut meetings = HashMap::<[usize; 2], (usize, usize)>::new();
    for record in results.scheduled() {
        for color in [Color::Black, Color::White] {
            let players = [color, color.opposite()].map(|side| results.player(record, side));
            let (half_points, games) = meetings.entry(players).or_default();
            *half_points += awarded(record, color, players.map(|player| by_player[&player]));
            *games += 1;
        }
    }
    let cell = |row: &Row, other: &Row| {
        meetings.get(&[row.player, other.player]).map(|&(half_points, games)| {
            let tone = ["lost", "level", "won"][(half_points.cmp(&games) as isize + 1) as usize];
            context! { points => points(half_points), games, tone }
        })
    };
    let mut pools: Vec<Option<usize>> = rows.iter().map(|row| row.pool).collect();
    pools.sort_unstable();
    pools.dedup();
    let tables = pools.into_iter().map(|pool| {
        let members: Vec<&Row> = rows.iter().filter(|row| row.pool == pool).collect();
        let lines = members.iter().map(|row| {
            let cells: Vec<_> = members.iter().map(|other| cell(row, other)).collect();
            context! { name => results.name(row.player), points => points(2 * row.wins + row.draws), cells }
        });
        context! { pool => pool.map(pools::name), rows => lines.collect::<Value>() }
    });
    tables.collect()
}

fn bracket(results: &Results, knockout: &Knockout) -> Value {
    let rounds = knockout.rounds.iter().enumerate().map(|(round, ties)| {
        let name = match ties[0].stage {
            Stage::FirstRound if round > 0 => format!("Round of {}", 2 * ties.len()),
            stage @ (Stage::Quarterfinal | Stage::Semifinal) => format!("{stage}s"),
            stage => stage.to_string(),
        };
        let ties = ties.iter().map(|tie| tie_values(results, &knockout.seeds, tie));
        context! { name, ties => ties.collect::<Value>() }
    });
    rounds.collect()
}

fn tie_values(results: &Results, seeds: &[usize], tie: &Tie) -> Value {
    let side = |side: usize| {
        let team = tie.teams[side]?;
        let name = results.name(seeds[team]);
        let games = tie.played.iter().map(|game| {
            let record = &results.games[game];
            let color = if record.black == name { Color::Black } else { Color::White };
            let discs = [record.black_discs, record.white_discs][color as usize].to_string();
            let score = match record.forfeiting_side() {
                Some(loser) => if loser == color { "F" } else { "W" }.into(),
                None => discs,
            };
            context! {
                score,
                number => game,
                color => color.to_string().to_lowercase(),
                has_won => record.half_points(color) == 2,
                result => record.result(),
            }
        });
        let has_won = tie.winner.map(|winner| winner == team);
        Some(context! { name, seed => team + 1, has_won, games => games.collect::<Value>() })
    };
    let is_level = tie.winner.is_some() && tie.half_points[0] == tie.half_points[1];
    let decider = if tie.margins[0] == 0 { "the better seed" } else { "more discs" };
    context! {
        sides => [side(0), side(1)],
        is_bye => tie.winner.is_some() && tie.played.is_empty(),
        decider => (is_level && !tie.played.is_empty()).then_some(decider),
    }
}

fn replay(record: &GameRecord) -> Replay {
    let remark = |color| {
        let [wall, cpu] = [record.usage(color).wall, record.usage(color).cpu].map(wording::time);
        format!("{wall}, CPU {cpu}")
    };
    // A player's estimate comes with its move, and is of the position that the move leads to.
    let mut evaluations = record.evaluations.clone();
    if !evaluations.is_empty() {
        evaluations.insert(0, None);
    }
    Replay {
        black: record.black.clone(),
        white: record.white.clone(),
        label: wording::label(record),
        number: Some(record.game),
        result: record.result(),
        forfeit: record.forfeiting_side(),
        remarks: [Color::Black, Color::White].map(remark),
        moves: record.moves.clone(),
        opening: record.opening,
        evaluations,
        ..Replay::default()
    }
}
