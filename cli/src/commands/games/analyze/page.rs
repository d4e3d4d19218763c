//! An analysis as a game of the arena's replay page.

use outflank::Color;

use super::table::decision;
use crate::{
    arena::report::Replay,
    commands::games::review::Review,
    formats::{Cause, Game},
};

/// The game with its graph, and a note on each move.
pub fn replay(number: u32, game: &Game, review: &Review) -> Replay {
    let decisive = review.decisive();
    let notes = review.steps.iter().enumerate().map(|(index, step)| {
        let verdict = match (step.loss(), step.best) {
            (0.0, _) => "no better move".to_owned(),
            (loss, best) => format!("loses {loss:.0$}, {best} was best", usize::from(!step.exact)),
        };
        let proof = if step.exact { "exact" } else { "estimate" };
        let weight = if decisive == Some(index) { ". This move decided the game" } else { "" };
        format!("{verdict} ({proof}){weight}")
    });
    let forfeit = game.info.verdict.filter(|verdict| verdict.cause != Cause::Agreement);
    Replay {
        black: game.name(Color::Black).to_owned(),
        white: game.name(Color::White).to_owned(),
        label: format!("Game {number}"),
        result: format!("{}. {}", game.summary(), decision(game, review)),
        forfeit: forfeit.and_then(|verdict| verdict.winner()).map(Color::opposite),
        start: game.start(),
        moves: game.moves().collect(),
        opening: game.info.given_moves,
        evaluations: review.values().map(|value| Some(value.discs())).collect(),
        notes: notes.collect(),
        ..Replay::default()
    }
}
