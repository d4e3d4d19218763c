//! A game whose moves are known to be legal, and what its record says about it.

use std::{fmt, time::Duration};

use anyhow::{Context, Result};
use outflank::{Board, Color, IllegalMove, Position, Square};

use super::Ply;

/// The other start, with Black on d4 and e5: that of the course's handout and the Python homework.
pub fn mirrored_start() -> Position {
    Position { board: Board::START.pass(), side: Color::Black }
}

/// A start position and legal moves from it. A refused move leaves it as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    start: Position,
    plies: Vec<Option<Square>>,
    position: Position,
    /// Everything in the record besides the moves.
    pub info: Info,
}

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

/// Why a game did not take a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// This side may not play on the square.
    Illegal(Color, IllegalMove),
    /// This side passed although it has a move.
    HasMove(Color),
    /// It is this side's turn, and the other one moved.
    TurnOf(Color),
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Illegal(_, why @ IllegalMove::GameOver) => write!(f, "illegal: {why}"),
            Self::Illegal(side, why) => write!(f, "illegal for {side}: {why}"),
            Self::HasMove(side) => write!(f, "illegal for {side}, who has a move and may not pass"),
            Self::TurnOf(side) => write!(f, "illegal: it is {side}'s turn"),
        }
    }
}

impl std::error::Error for Refusal {}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}

impl Game {
    /// A game with no move yet.
    pub fn new(start: Position) -> Self {
        Self { start, plies: Vec::new(), position: start, info: Info::default() }
    }

    /// An empty game from whichever of the two starts allows `first`; they share no move.
    pub fn opening_with(first: Option<Square>) -> Self {
        let mirrored = first.is_some_and(|first| mirrored_start().board.moves().contains(first));
        Self::new(if mirrored { mirrored_start() } else { Position::START })
    }

    /// The first position.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The last position. Its side may have to pass: a pass is made only when written or implied.
    pub fn position(&self) -> Position {
        self.position
    }

    /// The moves and the passes (`None`), written or not.
    pub fn plies(&self) -> &[Option<Square>] {
        &self.plies
    }

    /// The moves without the passes.
    pub fn moves(&self) -> impl Iterator<Item = Square> {
        self.plies.iter().flatten().copied()
    }

    /// Each ply, with the position before it.
    pub fn turns(&self) -> impl Iterator<Item = (Position, Option<Square>)> {
        self.plies.iter().scan(self.start, |position, &ply| {
            let before = *position;
            *position = ply.map_or(Ok(before.pass()), |square| before.play(square)).ok()?;
            Some((before, ply))
        })
    }

    /// Whether neither side can move.
    pub fn is_over(&self) -> bool {
        self.position.board.is_over()
    }

    /// Black's margin on the board, with the empties going to the leader.
    pub fn margin(&self) -> i32 {
        self.position.seen_by(Color::Black).final_margin()
    }

    /// Plays a move, after a pass if one is forced.
    pub fn play(&mut self, square: Square) -> Result<(), Refusal> {
        let mut mover = self.position;
        let after = mover.play(square).or_else(|_| {
            mover = mover.after_forced_pass();
            mover.play(square)
        });
        let after = after.map_err(|why| Refusal::Illegal(mover.side, why))?;
        if mover.side != self.position.side {
            self.plies.push(None);
        }
        self.plies.push(Some(square));
        self.position = after;
        Ok(())
    }

    /// Makes a forced pass. After the end of the game it does nothing.
    pub fn pass(&mut self) -> Result<(), Refusal> {
        if self.position.must_pass() {
            self.plies.push(None);
            self.position = self.position.pass();
        } else if !self.is_over() {
            return Err(Refusal::HasMove(self.position.side));
        }
        Ok(())
    }

    /// Plays a move or a pass (`None`). If `color` is given, the turn must be its own.
    pub fn play_as(&mut self, color: Option<Color>, ply: Option<Square>) -> Result<(), Refusal> {
        let mover = if ply.is_some() { self.position.after_forced_pass() } else { self.position };
        if color.is_some_and(|color| color != mover.side) && !self.is_over() {
            return Err(Refusal::TurnOf(mover.side));
        }
        match ply {
            Some(square) => self.play(square),
            None => self.pass(),
        }
    }

    /// [`Self::play_as`] for readers: the error names the move and its number.
    pub(super) fn replay(&mut self, color: Option<Color>, ply: Option<Square>) -> Result<()> {
        self.play_as(color, ply).with_context(|| {
            let note =
                if self.start == mirrored_start() { ", from the mirrored start" } else { "" };
            format!("move {} ({}{note})", self.moves().count() + 1, Ply(ply))
        })
    }

    /// Takes back the last ply, and returns the position before it.
    pub fn undo(&mut self) -> Option<Position> {
        let (before, _) = self.turns().last()?;
        self.plies.pop();
        self.position = before;
        Some(before)
    }

    /// Keeps a record's result, unless it is only a score and the board gives one too.
    pub(super) fn conclude(&mut self, verdict: Option<Verdict>) {
        self.info.verdict =
            verdict.filter(|verdict| verdict.cause != Cause::Agreement || !self.is_over());
    }
}
