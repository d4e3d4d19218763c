//! A game whose moves are known to be legal.

use std::{fmt, time::Duration};

use anyhow::{Context, Result};
use outflank::{Board, Color, IllegalMove, Position, Square};

use super::{Cause, Info, Ply, Verdict};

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
            Self::Illegal(side, IllegalMove::FlipsNothing) => {
                write!(f, "it flips no disc for {side}")
            }
            Self::Illegal(_, why) => why.fmt(f),
            Self::HasMove(side) => write!(f, "{side} has a move and may not pass"),
            Self::TurnOf(side) => write!(f, "it is {side}'s turn"),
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
            format!("move {} ({}{note}) is illegal", self.moves().count() + 1, Ply(ply))
        })
    }

    /// Takes back all but the first `length` plies.
    pub fn truncate(&mut self, length: usize) {
        let dropped = self.turns().nth(length);
        self.position = dropped.map_or(self.position, |(before, _)| before);
        self.plies.truncate(length);
    }

    /// Adds to the time that `color` has spent, if it has a clock.
    pub fn charge(&mut self, color: Color, time: Duration) {
        if let Some(clock) = &mut self.info.clocks[color as usize] {
            clock.spent = clock.spent.saturating_add(time);
        }
    }

    /// The name of a player, or else of the colour.
    pub fn name(&self, color: Color) -> &str {
        match color {
            Color::Black => self.info.black.as_deref().unwrap_or("Black"),
            Color::White => self.info.white.as_deref().unwrap_or("White"),
        }
    }

    /// The result in words or, in an unfinished game, the discs and the side to move.
    pub fn summary(&self) -> String {
        let [black, white] =
            [Color::Black, Color::White].map(|side| self.position.discs(side).len());
        match self.info.verdict {
            Some(verdict) => verdict.to_string(),
            None if !self.is_over() => {
                format!("Black {black}, White {white}, {} to move", self.position.side)
            }
            None if black == white => format!("Draw, {black}-{white}"),
            None if black > white => format!("Black wins {black}-{white}"),
            None => format!("White wins {white}-{black}"),
        }
    }

    /// Keeps a record's result, unless it is only a score and the board gives one too.
    pub(super) fn conclude(&mut self, verdict: Option<Verdict>) {
        self.info.verdict =
            verdict.filter(|verdict| verdict.cause != Cause::Agreement || !self.is_over());
    }
}
