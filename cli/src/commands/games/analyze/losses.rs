//! What each player gave away, by phase of the game.

use std::collections::BTreeMap;

use outflank::Color;
use serde::Serialize;

use crate::{
    commands::games::review::{Review, Step},
    formats::Game,
};

/// A move that loses this many discs is a blunder.
pub const BLUNDER: f64 = 8.0;

/// Sums over one player's games, in discs. Moves that an arena gave as an opening do not count.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Losses {
    pub games: u32,
    /// Moves 1 to 20.
    pub opening: f64,
    /// Moves 21 to 40.
    pub midgame: f64,
    /// Moves 41 to 60.
    pub endgame: f64,
    pub total: f64,
    pub blunders: u32,
    /// The games that a move of this player threw away.
    pub decisive: u32,
}

impl Losses {
    /// Adds what `color` lost in a game.
    pub fn add(&mut self, game: &Game, review: &Review, color: Color) {
        self.games += 1;
        let decisive = review.decisive();
        let chosen = review.steps.iter().enumerate().skip(game.info.given_moves);
        for (index, step) in chosen.filter(|(_, step)| step.position.side == color) {
            *self.phase_of(step) += step.loss();
            self.total += step.loss();
            self.blunders += u32::from(step.loss() >= BLUNDER);
            self.decisive += u32::from(decisive == Some(index));
        }
    }

    fn phase_of(&mut self, step: &Step) -> &mut f64 {
        match step.position.board.empties() {
            41.. => &mut self.opening,
            21.. => &mut self.midgame,
            _ => &mut self.endgame,
        }
    }
}

/// Every player's losses, by name.
#[derive(Default)]
pub struct Players(BTreeMap<String, Losses>);

impl Players {
    /// Adds both sides of a game.
    pub fn add(&mut self, game: &Game, review: &Review) {
        for color in [Color::Black, Color::White] {
            self.0.entry(game.name(color).to_owned()).or_default().add(game, review, color);
        }
    }

    /// The players, from the one who lost least in a game.
    pub fn ranked(&self) -> Vec<(&str, Losses)> {
        let mut players: Vec<_> =
            self.0.iter().map(|(name, &sums)| (name.as_str(), sums)).collect();
        let mean = |losses: &Losses| losses.total / f64::from(losses.games);
        players.sort_by(|(_, one), (_, other)| mean(one).total_cmp(&mean(other)));
        players
    }
}
