//! Plays games side by side, each on cores of its own.

use std::{
    num::NonZeroUsize,
    sync::{
        atomic::{AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::Result;

use super::{
    event::Fixture,
    lots::Lot,
    openings::Openings,
    record::GameRecord,
    referee::{Contestant, Table},
};
use crate::{signals, system};

/// How many cores this process may keep busy.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// All that a game needs besides its fixture.
pub struct Runner<'a> {
    pub contestants: &'a [Contestant],
    pub openings: &'a Openings,
    pub seed: u64,
    /// How many games run at once.
    pub concurrency: usize,
}

impl Runner<'_> {
    /// Plays `fixtures`, and hands each game to `finished` on the calling thread. After an error or
    /// [`signals::stop`], games in progress are dropped.
    pub fn play(
        &self,
        fixtures: &[Fixture],
        mut finished: impl FnMut(GameRecord) -> Result<()>,
    ) -> Result<()> {
        let (allowed, next) = (system::allowed_cores(), AtomicUsize::new(0));
        let share = allowed.len() / self.concurrency;
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            for worker in 0..self.concurrency.min(fixtures.len()) {
                let (sender, cores, next) =
                    (sender.clone(), &allowed[worker * share..][..share], &next);
                scope.spawn(move || {
                    // A team that starts threads then takes no time from other games.
                    if !cores.is_empty() {
                        system::keep_to(cores);
                    }
                    let mut table = None;
                    while let Some(fixture) = fixtures.get(next.fetch_add(1, Ordering::Relaxed)) {
                        let record = self.game(&mut table, fixture);
                        if signals::is_stopping() || sender.send(record).is_err() {
                            break;
                        }
                    }
                });
            }
            drop(sender);
            let outcome = receiver.into_iter().try_for_each(|record| finished(record?));
            outcome.inspect_err(|_| signals::stop())
        })
    }

    fn game(&self, table: &mut Option<Table>, fixture: &Fixture) -> Result<GameRecord> {
        let table = match table {
            Some(table) => table,
            None => table.insert(Table::new()?),
        };
        let sides = fixture.players.map(|player| &self.contestants[player]);
        let opening = self.openings.game(fixture.opening)?;
        let record = table.play(sides, &opening, Lot::Game.draw(self.seed, fixture.game))?;
        Ok(GameRecord { game: fixture.game, stage: fixture.stage, ..record })
    }
}
