//! An analysis as JSON lines.

use std::io::{self, Write};

use outflank::Color;
use serde_json::{Value, json};

use super::losses::{Losses, Players};
use crate::{commands::games::review::Review, formats::Game};

const VERSION: u32 = 1;

/// Writes one game's line.
pub fn write_game(
    out: &mut impl Write,
    number: u32,
    game: &Game,
    review: &Review,
) -> io::Result<()> {
    let moves = review.steps.iter().zip(1..).map(|(step, number): (_, u32)| {
        json!({
            "number": number,
            "side": step.position.side.to_string().to_lowercase(),
            "move": step.played.to_string(),
            "value": step.value.discs(),
            "best": step.best.to_string(),
            "best_value": step.best_value.discs(),
            "loss": step.loss(),
            "exact": step.exact,
        })
    });
    let [black, white] = [Color::Black, Color::White].map(|color| {
        let mut losses = Losses::default();
        losses.add(game, review, color);
        losses
    });
    let line = json!({
        "version": VERSION,
        "game": number,
        "black": game.name(Color::Black),
        "white": game.name(Color::White),
        "result": game.summary(),
        "start": game.start().to_string(),
        "moves": moves.collect::<Value>(),
        "last_value": review.last_value.discs(),
        "last_exact": review.last_is_exact,
        "decisive": review.decisive().map(|index| index + 1),
        "losses": { "black": black, "white": white },
    });
    writeln!(out, "{line}")
}

/// Writes the line that closes a file of several games.
pub fn write_players(out: &mut impl Write, players: &Players) -> io::Result<()> {
    let players = players.ranked().into_iter().map(|(name, losses)| {
        let mut player = json!(losses);
        player["name"] = name.into();
        player
    });
    writeln!(out, "{}", json!({ "version": VERSION, "players": players.collect::<Value>() }))
}
