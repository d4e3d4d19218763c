//! The summary in the terminal.

use std::{
    io::{self, Write},
    path::Path,
};

use console::{Alignment, measure_text_width, pad_str};

use super::{PAGE, wording};
use crate::arena::event::{
    Results, pools,
    standings::{Row, standings, totals},
};

/// The state of an event, for a progress bar.
pub fn one_line(results: &Results) -> String {
    if !results.event.is_match() {
        return format!("{} leads", results.name(standings(results)[0].player));
    }
    let row = &totals(results)[0];
    let mut line = format!("+{} ={} -{}", row.wins, row.draws, row.losses);
    if row.pairs.count() > 0 {
        line += &format!(", Elo {}", wording::elo(row));
    }
    if let Some(test) = results.event.sprt() {
        let ([lower, upper], ratio) = (test.bounds(), test.ratio(results.sprt.pairs));
        line += &format!(", LLR {ratio:.2} ({lower:.2}, {upper:.2})");
    }
    line
}

/// The standings, the statistics, who forfeited and why, and where the report is.
pub fn print_summary(out: &mut impl Write, results: &Results, folder: &Path) -> io::Result<()> {
    writeln!(out, "{}: {}\n", wording::title(&results.event), wording::facts(results).join(", "))?;
    let rows = if results.event.is_match() { totals(results) } else { standings(results) };
    print_table(out, results, &rows)?;
    writeln!(out)?;
    if results.event.is_match() {
        let (row, name) = (&rows[0], results.name(0));
        let discs = row.discs as f64 / row.games().max(1) as f64;
        writeln!(out, "Score: {:.1}% for {name}, and {discs:+.1} discs a game", row.percent())?;
        if row.pairs.count() > 0 {
            writeln!(out, "Elo: {}, {}", wording::elo(row), wording::confidence(row))?;
            writeln!(out, "Pairs with 0, 0.5, 1, 1.5 and 2 points: {:?}", row.pairs.0)?;
        }
    }
    if let Some(verdict) = wording::sprt(results) {
        writeln!(out, "SPRT: {verdict}")?;
    }
    for forfeits in wording::forfeits(results) {
        writeln!(out, "Forfeit: {} {}", results.name(forfeits.player), forfeits.describe())?;
    }
    writeln!(out, "Report: {}", folder.join(PAGE).display())
}

fn print_table(out: &mut impl Write, results: &Results, rows: &[Row]) -> io::Result<()> {
    use Alignment::{Left, Right};
    let is_match = results.event.is_match();
    let unless_match = |text: String| if is_match { String::new() } else { text };
    let column = |heading: &str, alignment, cell: &dyn Fn(&Row) -> String| {
        let cells: Vec<String> = rows.iter().map(cell).collect();
        let is_used = cells.iter().any(|cell| !cell.is_empty());
        let cells = [vec![heading.to_owned()], cells].concat();
        let width = cells.iter().map(|cell| measure_text_width(cell)).max().unwrap_or(0);
        let padded = cells.iter().map(|cell| pad_str(cell, width, alignment, None).into_owned());
        is_used.then(|| padded.collect::<Vec<_>>())
    };
    let columns = [
        column("#", Right, &|row| unless_match(row.rank.to_string())),
        column("Player", Left, &|row| results.name(row.player).into()),
        column("Outcome", Left, &|row| row.outcome.clone()),
        column("Seed", Right, &|row| row.seed.map_or_default(|seed| seed.to_string())),
        column("Pool", Left, &|row| row.pool.map_or_default(pools::name)),
        column("Points", Right, &|row| row.points().to_string()),
        column("Won", Right, &|row| row.wins.to_string()),
        column("Drawn", Right, &|row| row.draws.to_string()),
        column("Lost", Right, &|row| row.losses.to_string()),
        column("Forfeits", Right, &|row| row.forfeits.to_string()),
        column("Discs", Right, &|row| format!("{:+}", row.discs)),
        column("Wall", Right, &|row| wording::time(row.seconds.wall)),
        column("CPU", Right, &|row| wording::time(row.seconds.cpu)),
        column("Elo", Left, &|row| unless_match(wording::elo(row))),
    ];
    for line in 0..=rows.len() {
        let cells: Vec<&str> = columns.iter().flatten().map(|cells| cells[line].as_str()).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    Ok(())
}
