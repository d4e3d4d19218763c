//! Referees an engine over the NBoard protocol, version 2.

use std::time::{Duration, Instant};

use super::{Fault, PATIENCE, TimeControl, Turn, named_move};
use crate::{
    arena::process::{Process, Silence},
    formats::{Format, Game, GameClock},
};

/// The arena's side of the protocol.
pub struct Nboard {
    pings: u32,
    is_outflank: bool,
}

impl Nboard {
    pub(super) fn greet(
        process: &mut Process,
        depth: Option<u32>,
        clock: TimeControl,
    ) -> Result<Self, Fault> {
        let mut engine = Self { pings: 0, is_outflank: false };
        process.send("nboard 2")?;
        process.send(&format!("set depth {}", depth.unwrap_or_else(|| depth_within(clock))))?;
        engine.catch_up(process).map_err(Fault::off_the_clock)?;
        if engine.is_outflank && depth.is_none() {
            // It keeps to its clock at any depth.
            process.send("set depth 60")?;
        }
        Ok(engine)
    }

    pub(super) fn turn(
        &mut self,
        process: &mut Process,
        game: &Game,
        clock: TimeControl,
    ) -> Result<Turn, Fault> {
        // Only a game record carries a clock. With no times on its moves, that is the time left.
        let mut game = game.clone();
        // NTest reads a point as the end of a number of days.
        let whole_seconds = Duration::from_secs(clock.left().as_secs());
        let main = if self.is_outflank { clock.left() } else { whole_seconds };
        game.info.clocks = [Some(GameClock { main, ..GameClock::default() }); 2];
        process.send(&format!("set game {}", Format::Ggf.text(&game)))?;
        self.catch_up(process).map_err(Fault::off_the_clock)?;
        Ok(Turn::timed(clock, |deadline| {
            process.send("go")?;
            loop {
                if let Some(reply) = process.receive(deadline)?.strip_prefix("=== ") {
                    // Edax puts spaces where the others put slashes.
                    let mut parts = reply.trim().split(['/', ' ']);
                    let square = parts.next().unwrap_or_default();
                    let evaluation = parts.next().and_then(|text| text.parse::<f64>().ok());
                    return named_move(square, evaluation.filter(|discs| discs.abs() <= 64.0));
                }
            }
        }))
    }

    /// Waits until the engine has dealt with all that it was sent.
    fn catch_up(&mut self, process: &mut Process) -> Result<(), Silence> {
        self.pings += 1;
        process.send(&format!("ping {}", self.pings))?;
        let (pong, deadline) = (format!("pong {}", self.pings), Instant::now() + PATIENCE);
        loop {
            let line = process.receive(deadline)?.to_lowercase();
            self.is_outflank |= line.starts_with("set myname outflank");
            if line == pong {
                return Ok(());
            }
        }
    }
}

/// A depth that fits `clock` even for an engine that, like NTest, searches to its depth regardless.
/// Each ply takes about twice as long as the one before.
fn depth_within(clock: TimeControl) -> u32 {
    (9.0 + clock.left().as_secs_f64().log2()).clamp(1.0, 60.0) as u32
}
