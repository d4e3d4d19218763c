//! What a record says about a game, besides its moves.

use std::{fmt, time::Duration};

use outflank::{Color, Square};

/// What a record says about a game. Formats carry different parts of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    /// Black's name.
    pub black: Option<String>,
    /// White's name.
    pub white: Option<String>,
    /// The tournament, the place or the position's name.
    pub event: Option<String>,
    /// The date, as free text.
    pub date: Option<String>,
    /// How many of the moves an arena gave as an opening.
    pub given_moves: usize,
    /// The result, where the board did not decide it.
    pub verdict: Option<Verdict>,
    /// Black's and White's clocks; index by `color as usize`.
    pub clocks: [Option<GameClock>; 2],
    /// The scores that an OBF line gives.
    pub published: Published,
    /// WTHOR's theoretical result: a number of empties, and Black's margin by perfect play from there.
    pub theoretical: Option<(u32, i32)>,
}

/// A result that was not played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// Black's margin: 64 or -64 where only the winner is known.
    pub margin: i32,
    /// How it came about.
    pub cause: Cause,
}

impl Verdict {
    /// A win for `winner` with no score.
    pub fn win(winner: Color, cause: Cause) -> Self {
        Self { margin: if winner == Color::Black { 64 } else { -64 }, cause }
    }

    /// Who won, unless it is a draw.
    pub fn winner(self) -> Option<Color> {
        (self.margin != 0).then_some(if self.margin > 0 { Color::Black } else { Color::White })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(winner) = self.winner() else { return f.write_str("Draw") };
        write!(f, "{winner} wins ")?;
        f.write_str(match self.cause {
            Cause::Resignation => "by resignation",
            Cause::Time => "on time",
            Cause::Forfeit => "by forfeit",
            Cause::Agreement => "before the end",
        })
    }
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The loser gave up.
    Resignation,
    /// The loser's clock ran out.
    Time,
    /// The loser made an illegal move or crashed.
    Forfeit,
    /// The score was agreed, or recorded without the last moves.
    Agreement,
}

/// One side's clock in a GGF record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameClock {
    /// The time at the start.
    pub main: Duration,
    /// The time added for each move.
    pub increment: Duration,
    /// The sum of the recorded moves' times. It is read, never written.
    pub spent: Duration,
}

/// The scores of an OBF line, for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Published {
    /// The `move:score` fields, in the order written.
    pub moves: Vec<(Square, i32)>,
    /// A score without a move.
    pub score: Option<i32>,
}

impl Published {
    /// The position's value: the bare score, or else the best move's.
    pub fn value(&self) -> Option<i32> {
        self.score.or_else(|| self.moves.iter().map(|&(_, score)| score).max())
    }
}
