//! An analysis as text for the terminal.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, style};
use outflank::{Color, Score};

use super::losses::{BLUNDER, Players};
use crate::{commands::games::review::Review, formats::Game};

/// A move that loses this many discs gets a question mark.
const MISTAKE: f64 = 4.0;
/// A longer name pushes its own row out, and not the others.
const NAME_WIDTH: usize = 32;

/// A proven value in whole discs, or an estimate with a decimal.
pub fn value_text(value: Score, exact: bool) -> String {
    let text = format!("{:+.1$}", value.discs(), usize::from(!exact));
    if value == Score::default() { text.replace('+', "") } else { text }
}

/// A sentence about the move that decided the game.
pub fn decision(game: &Game, review: &Review) -> String {
    let Some(index) = review.decisive() else { return "No move changed the outcome.".into() };
    let step = &review.steps[index];
    let [value, best] = [step.value, step.best_value].map(|value| value_text(value, step.exact));
    format!(
        "{} by move {}: {} played {} ({value}) where {} gives {best}{}.",
        if game.is_over() { "Decided" } else { "Turned" },
        index + 1,
        game.name(step.position.side),
        step.played,
        step.best,
        if step.exact { "" } else { ", by estimate" },
    )
}

fn heading(game: &Game) -> String {
    format!("{} v {}: {}", game.name(Color::Black), game.name(Color::White), game.summary())
}

/// Writes a row for each move.
pub fn write_game(out: &mut impl Write, game: &Game, review: &Review) -> io::Result<()> {
    writeln!(out, "{}\n", style(heading(game)).bold())?;
    writeln!(out, "  #  Side   Move   Value  Best   Value   Lost")?;
    let decisive = review.decisive();
    for (index, step) in review.steps.iter().enumerate() {
        let (loss, side) = (step.loss(), step.position.side);
        let mark = ["", "?", "??"][usize::from(loss >= MISTAKE) + usize::from(loss >= BLUNDER)];
        let [value, best] =
            [step.value, step.best_value].map(|value| value_text(value, step.exact));
        let better = match loss {
            0.0 => String::new(),
            _ => format!("{}    {best:>6} {loss:6.1$}", step.best, usize::from(!step.exact)),
        };
        let remarks = [
            (step.exact, "  exact"),
            (index < game.info.given_moves, "  given"),
            (decisive == Some(index), "  <- decisive"),
        ];
        let remarks: String =
            remarks.iter().filter(|remark| remark.0).map(|remark| remark.1).collect();
        let (number, played) = (index + 1, step.played);
        let row = format!("{number:3}  {side}  {played}{mark:2}  {value:>6}  {better:19}{remarks}");
        let row = style(row.trim_end());
        let row = if decisive == Some(index) { row.bold() } else { row };
        match mark {
            "" => writeln!(out, "{row}"),
            "?" => writeln!(out, "{}", row.yellow()),
            _ => writeln!(out, "{}", row.red()),
        }?;
    }
    writeln!(out, "\nValues are final margins in discs, for the side that moves.")?;
    if !game.is_over() {
        let value = value_text(review.last_value, review.last_is_exact);
        let proof = if review.last_is_exact { "exactly" } else { "about" };
        writeln!(out, "The last position is worth {proof} {value} to Black.")?;
    }
    writeln!(out, "{}", decision(game, review))
}

/// Writes one game of many.
pub fn write_line(
    out: &mut impl Write,
    number: u32,
    game: &Game,
    review: &Review,
) -> io::Result<()> {
    writeln!(out, "{number:3}  {}. {}", heading(game), decision(game, review))
}

/// Writes each player's mean losses.
pub(super) fn write_players(out: &mut impl Write, players: &Players) -> io::Result<()> {
    let players = players.ranked();
    let widest = players.iter().map(|(name, _)| measure_text_width(name)).max();
    let width = widest.unwrap_or(0).clamp("Player".len(), NAME_WIDTH);
    writeln!(out, "\nDiscs lost a game")?;
    writeln!(
        out,
        "{:width$}  Games  Opening  Midgame  Endgame  Total  Blunders  Decisive",
        "Player"
    )?;
    for (name, losses) in players {
        let [opening, midgame, endgame, total] =
            [losses.opening, losses.midgame, losses.endgame, losses.total]
                .map(|sum| sum / f64::from(losses.games));
        writeln!(
            out,
            "{}  {:5}  {opening:7.1}  {midgame:7.1}  {endgame:7.1}  {total:5.1}  {:8}  {:8}",
            pad_str(name, width, Alignment::Left, None),
            losses.games,
            losses.blunders,
            losses.decisive,
        )?;
    }
    Ok(())
}
