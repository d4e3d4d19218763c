//! An event with its finished games.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};
use outflank::Color;

use super::{Event, Fixture, knockout::Knockout, standings};
use crate::arena::{
    record::GameRecord,
    statistics::{Decision, Pairs},
};

/// An event with its finished games.
pub struct Results {
    /// The event.
    pub event: Event,
    /// The games by number.
    pub games: BTreeMap<usize, GameRecord>,
    /// The test's state, if the event has one.
    pub sprt: SprtProgress,
    schedule: Vec<Fixture>,
    by_name: HashMap<String, usize>,
}

/// How far a sequential test has come. It takes pairs in the order of the schedule, not as they
/// finish: short games would otherwise count first, and a resumed test could decide otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub struct SprtProgress {
    /// The pairs that it has seen.
    pub pairs: Pairs,
    /// Once this is made, it sees no more.
    pub decision: Option<Decision>,
}

impl Results {
    /// Checks that `records` are games of `event`. Of two with one number, the first counts.
    pub fn new(event: Event, mut records: Vec<GameRecord>) -> Result<Self> {
        let by_name = event.players.iter().map(|player| player.name.clone()).zip(0..).collect();
        let (schedule, games, sprt) = (event.schedule(), BTreeMap::new(), SprtProgress::default());
        let mut results = Self { event, games, sprt, schedule, by_name };
        records.sort_by_key(|record| record.game);
        records.dedup_by_key(|record| record.game);
        for record in records {
            let fixture =
                results.schedule.get(record.game.wrapping_sub(1)).copied().or_else(|| {
                    results
                        .knockout()?
                        .due()
                        .into_iter()
                        .find(|fixture| fixture.game == record.game)
                });
            let GameRecord { game, black, white, .. } = &record;
            let names = fixture.map(|it| it.players.map(|player| results.name(player)));
            ensure!(
                names == Some([black, white]),
                "game {game}, {black} against {white}, does not follow from the event's schedule \
                 and its earlier games"
            );
            results.add(record);
        }
        Ok(results)
    }

    /// Takes in a game that was due.
    pub fn add(&mut self, record: GameRecord) {
        self.games.insert(record.game, record);
        let Some(sprt) = self.event.sprt() else { return };
        while self.sprt.decision.is_none()
            && let Some((_, half_points)) = self.pair(2 * self.sprt.pairs.count() as usize + 1)
        {
            self.sprt.pairs.0[half_points] += 1;
            self.sprt.decision = sprt.decide(self.sprt.pairs);
        }
    }

    /// A player's name.
    pub fn name(&self, player: usize) -> &str {
        &self.event.players[player].name
    }

    /// Who had `color` in `record`.
    pub fn player(&self, record: &GameRecord, color: Color) -> usize {
        self.by_name[record.name(color)]
    }

    /// If the odd game `first` and its return game are both finished: their players, and the half
    /// points of the first of those.
    pub fn pair(&self, first: usize) -> Option<([usize; 2], usize)> {
        let (game, other) = (self.games.get(&first)?, self.games.get(&(first + 1))?);
        let players = [Color::Black, Color::White].map(|color| self.player(game, color));
        Some((players, game.half_points(Color::Black) + other.half_points(Color::White)))
    }

    /// The finished games of the schedule: all but a knockout's.
    pub fn scheduled(&self) -> impl Iterator<Item = &GameRecord> {
        self.games.range(..=self.schedule.len()).map(|(_, record)| record)
    }

    /// How many openings the games so far have called for.
    pub fn openings_used(&self) -> usize {
        self.scheduled().last().map_or(0, |record| self.schedule[record.game - 1].opening + 1)
    }

    /// Whether a knockout game has been finished.
    pub fn has_knockout_games(&self) -> bool {
        self.games.range(self.schedule.len() + 1..).next().is_some()
    }

    /// The bracket, once the pools of a course tournament are over.
    pub fn knockout(&self) -> Option<Knockout> {
        (self.event.is_course() && self.scheduled().count() == self.schedule.len()).then(|| {
            let seeds = standings::table(self).iter().map(|row| row.player).collect();
            Knockout::new(seeds, self.schedule.len() + 1, self.event.seed, &self.games)
        })
    }

    /// The games that can be played now. With none, the event or its shard is over.
    pub fn due(&self) -> Vec<Fixture> {
        if self.sprt.decision.is_some() {
            return Vec::new();
        }
        let is_due = |it: &&Fixture| self.event.owns(it) && !self.games.contains_key(&it.game);
        let scheduled = || self.schedule.iter().filter(is_due).copied().collect();
        self.knockout().map_or_else(scheduled, |knockout| knockout.due())
    }

    /// Whether the event is over, in all its shards.
    pub fn is_complete(&self) -> bool {
        self.event.shard.is_none_or(|shard| shard.count == 1) && self.due().is_empty()
    }
}
