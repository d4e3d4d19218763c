//! The arena's own protocol, a line of JSON each way, for players that run inside one of its hosts.
//! A host times the call itself, so neither the pipes nor the referee are on the player's clock.

use std::time::{Duration, Instant};

use outflank::{Color, Position, Square, Squares};
use serde::{Deserialize, Serialize};

use super::{Choice, Fault, PATIENCE, Program, TimeControl, Turn};
use crate::arena::{process::Process, record::Reason};

/// Asks for a move.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    black: u64,
    white: u64,
    black_moves: bool,
    pub clock: TimeControl,
}

impl Request {
    pub fn position(&self) -> Option<Position> {
        let side = if self.black_moves { Color::Black } else { Color::White };
        Position::new(Squares(self.black), Squares(self.white), side)
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    pub seconds: f64,
    pub answer: Answer,
    pub evaluation: Option<f64>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    /// A row and a column, on the board or not.
    Square(i64, i64),
    Illegal(String),
    Crash(String),
}

impl From<Square> for Answer {
    fn from(square: Square) -> Self {
        Self::Square(square.row() as i64, square.column() as i64)
    }
}

/// The arena's side of the protocol.
pub struct Hosted {
    /// The Python homework starts from the mirror image of the standard position.
    is_mirrored: bool,
}

impl Hosted {
    pub(super) fn greet(process: &mut Process, program: &Program) -> Result<Self, Fault> {
        // A wrapper around the interpreter may print something first.
        let deadline = Instant::now() + PATIENCE;
        while process.receive(deadline).map_err(Fault::off_the_clock)? != "ready" {}
        Ok(Self { is_mirrored: matches!(program, Program::Python { .. }) })
    }

    pub(super) fn turn(
        &self,
        process: &mut Process,
        position: Position,
        clock: TimeControl,
    ) -> Turn {
        let [black, white] = [Color::Black, Color::White].map(|color| {
            let Squares(discs) = position.discs(color);
            if self.is_mirrored { discs.reverse_bits().swap_bytes() } else { discs }
        });
        let request = Request { black, white, black_moves: position.side == Color::Black, clock };
        let request = serde_json::to_string(&request).expect("a request holds only numbers");
        let mut own_time = None;
        let turn = Turn::timed(clock, |deadline| {
            process.send(&request)?;
            let reply: Reply = serde_json::from_str(&process.receive(deadline)?)
                .map_err(|_| Fault::new(Reason::Crash, "damaged its connection to the arena"))?;
            own_time = Duration::try_from_secs_f64(reply.seconds).ok();
            self.choice(reply)
        });
        Turn { spent: own_time.unwrap_or(turn.spent), ..turn }
    }

    fn choice(&self, reply: Reply) -> Result<Choice, Fault> {
        let (row, column) = match reply.answer {
            Answer::Square(row, column) => (row, column),
            Answer::Illegal(detail) => return Err(Fault::new(Reason::Illegal, &detail)),
            Answer::Crash(detail) => return Err(Fault::new(Reason::Crash, &detail)),
        };
        let written = format!("({row}, {column})");
        let column = if self.is_mirrored { 7i64.saturating_sub(column) } else { column };
        let place = usize::try_from(row).ok().zip(usize::try_from(column).ok());
        match place.and_then(|(row, column)| Square::at(row, column)) {
            Some(square) => Ok(Choice { square, written, evaluation: reply.evaluation }),
            None => Err(Fault::new(Reason::Illegal, &format!("played {written}, off the board"))),
        }
    }
}
