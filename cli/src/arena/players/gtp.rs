//! Referees an engine over GTP, in the subset that all the well-known engines share: lower case,
//! no ids, whole seconds, and never a pass.

use std::time::Instant;

use outflank::Color;

use super::{Fault, PATIENCE, TimeControl, Turn, named_move};
use crate::{
    arena::{
        process::{Process, Silence},
        record::Reason,
    },
    formats::Game,
};

/// The arena's side of the protocol.
pub struct Gtp {
    /// How many of the game's moves are on the engine's board.
    known_moves: usize,
}

impl Gtp {
    pub(super) fn greet(process: &mut Process, clock: TimeControl) -> Result<Self, Fault> {
        offer(process, "set_game Othello")?;
        offer(process, "boardsize 8")?;
        require(process, "clear_board")?;
        // An engine may take a main time of zero for no limit.
        offer(process, &format!("time_settings {} 0 0", clock.left().as_secs().max(1)))?;
        Ok(Self { known_moves: 0 })
    }

    pub(super) fn turn(
        &mut self,
        process: &mut Process,
        game: &Game,
        clock: TimeControl,
    ) -> Result<Turn, Fault> {
        let name = |color| if color == Color::Black { "black" } else { "white" };
        let moves = game.turns().filter_map(|(before, ply)| Some((before.side, ply?)));
        for (side, square) in moves.skip(self.known_moves) {
            require(process, &format!("play {} {square}", name(side)))?;
        }
        self.known_moves = game.moves().count() + 1;
        let side = name(game.position().side);
        offer(process, &format!("time_left {side} {} 0", clock.left().as_secs()))?;
        let command = format!("genmove {side}");
        Ok(Turn::timed(clock, |deadline| {
            let reply = exchange(process, &command, deadline)?;
            named_move(&reply.map_err(|message| refusal(&command, &message))?, None)
        }))
    }
}

/// Sends a command that the engine need not know.
fn offer(process: &mut Process, command: &str) -> Result<Option<String>, Fault> {
    let reply = exchange(process, command, Instant::now() + PATIENCE);
    Ok(reply.map_err(Fault::off_the_clock)?.err())
}

fn require(process: &mut Process, command: &str) -> Result<(), Fault> {
    offer(process, command)?.map_or(Ok(()), |message| Err(refusal(command, &message)))
}

fn refusal(command: &str, message: &str) -> Fault {
    Fault::new(Reason::Crash, &format!("refused \"{command}\": {message}"))
}

/// The first line of the reply, as a success or a failure. Banners and empty lines are skipped.
fn exchange(
    process: &mut Process,
    command: &str,
    deadline: Instant,
) -> Result<Result<String, String>, Silence> {
    process.send(command)?;
    loop {
        let line = process.receive(deadline)?;
        match line.split_at_checked(1) {
            Some(("=", text)) if !text.starts_with('=') => return Ok(Ok(text.trim().into())),
            Some(("?", text)) => return Ok(Err(text.trim().into())),
            _ => {}
        }
    }
}
