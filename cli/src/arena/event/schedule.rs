//! The games that are known in advance: all but a knockout's.

use super::{Event, Format, pools};
use crate::arena::record::Stage;

/// A game to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// Its number in the event, from 1.
    pub game: usize,
    /// Set in a course tournament.
    pub stage: Option<Stage>,
    /// Black, then White.
    pub players: [usize; 2],
    /// An index into the event's openings.
    pub opening: usize,
}

impl Event {
    /// How many games are known in advance, in all shards together.
    pub fn scheduled_games(&self) -> usize {
        let players = self.players.len();
        match self.format {
            Format::Match { games, .. } => games,
            Format::RoundRobin { games, .. } => games.saturating_mul(players * (players - 1) / 2),
            Format::Course { games, .. } => games.saturating_mul(players) / 2,
        }
    }

    /// The games that are known in advance, in all shards, in order. Outside the course format,
    /// each odd game is followed by the same opening with the colours swapped.
    pub fn schedule(&self) -> Vec<Fixture> {
        if let Format::Course { pools, games } = self.format {
            return pools::fixtures(&pools::draw(self.players.len(), pools, self.seed), games);
        }
        let pairings = pairings(self.players.len());
        let fixture = |index: usize| {
            let [first, second] = pairings[index / 2 % pairings.len()];
            let players = if index.is_multiple_of(2) { [first, second] } else { [second, first] };
            Fixture { game: index + 1, stage: None, players, opening: index / 2 / pairings.len() }
        };
        (0..self.scheduled_games()).map(fixture).collect()
    }

    /// Whether `fixture` belongs to this shard. A pair of games is never split.
    pub fn owns(&self, fixture: &Fixture) -> bool {
        self.shard.is_none_or(|shard| (fixture.game - 1) / 2 % shard.count + 1 == shard.index)
    }
}

/// Every two players once, in rounds in which nobody plays twice.
fn pairings(players: usize) -> Vec<[usize; 2]> {
    let mut pairings: Vec<[usize; 2]> =
        (0..players).flat_map(|second| (0..second).map(move |first| [first, second])).collect();
    pairings.sort_by_key(|&[first, second]| (first + second) % players);
    pairings
}
