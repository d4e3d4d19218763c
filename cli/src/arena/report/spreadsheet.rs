//! `standings.csv`.

use anyhow::Result;
use serde::Serialize;

use crate::arena::{
    event::{Results, pools, standings::Row},
    statistics::Elo,
};

/// Every kind of event has the same columns, and leaves empty those that do not apply.
#[derive(Serialize)]
struct Line<'a> {
    rank: usize,
    name: String,
    points: String,
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    forfeits: usize,
    discs: i64,
    percent: String,
    elo: Option<String>,
    elo_low: Option<String>,
    elo_high: Option<String>,
    wall_seconds: String,
    cpu_seconds: String,
    pool: Option<String>,
    seed: Option<usize>,
    outcome: &'a str,
}

pub fn standings(results: &Results, rows: &[Row]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Without a byte-order mark Excel garbles accents. Only files that need one get one.
    if rows.iter().any(|row| !results.name(row.player).is_ascii()) {
        bytes.extend("\u{feff}".bytes());
    }
    let mut writer = csv::Writer::from_writer(bytes);
    for row in rows {
        let numbers = Elo::of(row.pairs).map_or_default(Elo::numbers);
        let [elo_low, elo, elo_high] = numbers.map(|elo| elo.map(|elo| format!("{elo:.1}")));
        writer.serialize(Line {
            rank: row.rank,
            name: as_text(results.name(row.player)),
            points: row.points().to_string(),
            games: row.games(),
            wins: row.wins,
            draws: row.draws,
            losses: row.losses,
            forfeits: row.forfeits,
            discs: row.discs,
            percent: format!("{:.1}", row.percent()),
            elo,
            elo_low,
            elo_high,
            wall_seconds: format!("{:.3}", row.seconds.wall),
            cpu_seconds: format!("{:.3}", row.seconds.cpu),
            pool: row.pool.map(pools::name),
            seed: row.seed,
            outcome: &row.outcome,
        })?;
    }
    Ok(writer.into_inner()?)
}

/// Puts an apostrophe before what a spreadsheet would take for a formula. In much of the world a
/// spreadsheet starts a new cell at a semicolon.
fn as_text(name: &str) -> String {
    let cells = name.split(';').map(|cell| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    });
    cells.collect::<Vec<_>>().join(";")
}
