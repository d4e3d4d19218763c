//! Plays one game.

use std::{cmp::Ordering, time::Duration};

use anyhow::Result;
use outflank::Color;

use super::{
    lots::draw,
    players::{Fault, Player, Program, TimeControl},
    process::{Launch, Process, Seat, Silence},
    record::{GameRecord, Reason, Usage, VERSION, Winner},
};
use crate::{formats::Game, signals};

/// A player that is ready for games.
#[derive(Clone, Debug)]
pub struct Contestant {
    /// Its name in the records.
    pub name: String,
    /// What to run.
    pub program: Program,
    /// Its time.
    pub clock: TimeControl,
    /// Its memory limit.
    pub megabytes: u64,
}

/// Where games are played, one after another.
pub struct Table {
    seats: [Seat; 2],
}

/// A game in progress. Arrays hold Black's value first.
struct Play {
    game: Game,
    clocks: [TimeControl; 2],
    spent: [Duration; 2],
    evaluations: Vec<Option<f64>>,
}

impl Table {
    /// Starts the two seats' processes.
    pub fn new() -> Result<Self> {
        Ok(Self { seats: [Seat::new()?, Seat::new()?] })
    }

    /// Plays on from `opening`, with Black first in `sides`. Each has a fresh process, as it would
    /// in the course's framework. An error is never a player's fault. The record has no number.
    pub fn play(
        &mut self,
        sides: [&Contestant; 2],
        opening: &Game,
        seed: u64,
    ) -> Result<GameRecord> {
        loop {
            let suspensions = signals::suspensions();
            let record = self.play_once(sides, opening, seed)?;
            // Time that passed under Ctrl-Z loses nobody a game.
            if record.reason != Reason::Time || signals::suspensions() == suspensions {
                return Ok(record);
            }
        }
    }

    fn play_once(
        &mut self,
        sides: [&Contestant; 2],
        opening: &Game,
        seed: u64,
    ) -> Result<GameRecord> {
        let launch = |side: usize| Launch {
            program: sides[side].program.clone(),
            megabytes: sides[side].megabytes,
            seed: draw(seed, side as u64),
            errors: None,
        };
        let mut play = Play {
            game: opening.clone(),
            clocks: sides.map(|side| side.clock),
            spent: [Duration::ZERO; 2],
            evaluations: vec![None; opening.moves().count()],
        };
        let [black, white] = &mut self.seats;
        let mut processes = [black.start(&launch(0))?, white.start(&launch(1))?];
        let forfeit = play.run(sides, &mut processes).err();
        let [black, white] = processes;
        let endings = [black.end()?, white.end()?];

        let [black_discs, white_discs] =
            [Color::Black, Color::White].map(|color| play.game.position().discs(color).len() as u8);
        let winner = match (&forfeit, black_discs.cmp(&white_discs)) {
            (Some((loser, _)), _) => loser.opposite().into(),
            (None, Ordering::Greater) => Winner::Black,
            (None, Ordering::Less) => Winner::White,
            (None, Ordering::Equal) => Winner::Draw,
        };
        let [black_seconds, white_seconds] = [0, 1].map(|side| Usage {
            wall: rounded(play.spent[side].as_secs_f64(), 1e6),
            cpu: rounded(endings[side].cpu_seconds, 1e6),
        });
        if play.evaluations.iter().all(Option::is_none) {
            play.evaluations.clear();
        }
        Ok(GameRecord {
            version: VERSION,
            game: 0,
            stage: None,
            black: sides[0].name.clone(),
            white: sides[1].name.clone(),
            moves: play.game.moves().collect(),
            opening: opening.moves().count(),
            winner,
            reason: forfeit.as_ref().map_or(Reason::Discs, |(_, fault)| fault.reason),
            detail: forfeit.map(|(loser, fault)| {
                fault.detail.unwrap_or_else(|| endings[loser as usize].describe())
            }),
            black_discs,
            white_discs,
            black_seconds,
            white_seconds,
            evaluations: play.evaluations,
        })
    }
}

impl Play {
    /// Plays to the end, or to a fault and whose it is.
    fn run(
        &mut self,
        sides: [&Contestant; 2],
        processes: &mut [Process; 2],
    ) -> Result<(), (Color, Fault)> {
        let mut greet = |color: Color| {
            let Contestant { program, clock, .. } = sides[color as usize];
            let greeting = Player::greet(program, &mut processes[color as usize], *clock);
            greeting.map_err(|fault| (color, fault))
        };
        let mut players = [greet(Color::Black)?, greet(Color::White)?];
        while !self.game.is_over() {
            // This is refused unless a pass is forced.
            let _ = self.game.pass();
            let color = self.game.position().side;
            let moved = self.turn(&mut players[color as usize], &mut processes[color as usize]);
            moved.map_err(|fault| (color, fault))?;
        }
        Ok(())
    }

    fn turn(&mut self, player: &mut Player, process: &mut Process) -> Result<(), Fault> {
        let position = self.game.position();
        let side = position.side as usize;
        let clock = self.clocks[side];
        let turn = player.turn(process, &self.game, clock);
        self.spent[side] += turn.spent;
        self.clocks[side] = clock.after(turn.spent);
        let choice = turn.choice?;
        if turn.spent > clock.left() {
            return Err(Silence::Late.into());
        }
        if let Err(why) = position.play(choice.square) {
            let detail = format!("played {}, but {why}", choice.written);
            return Err(Fault::new(Reason::Illegal, &detail));
        }
        self.game.play(choice.square).expect("the move is legal");
        let sign = if position.side == Color::Black { 1.0 } else { -1.0 };
        self.evaluations.push(choice.evaluation.map(|discs| rounded(sign * discs, 10.0)));
        Ok(())
    }
}

/// Adding zero turns -0 into 0.
fn rounded(value: f64, steps: f64) -> f64 {
    (value * steps).round() / steps + 0.0
}
