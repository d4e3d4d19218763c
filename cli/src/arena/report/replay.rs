//! Games as the page's replay shows them.

use anyhow::Result;
use outflank::{Color, Position, Square};
use serde::Serialize;

/// A game to replay.
#[derive(Clone, Debug)]
pub struct Replay {
    /// Black's name.
    pub black: String,
    /// White's name.
    pub white: String,
    /// A short title, such as `Game 3`.
    pub label: String,
    /// The `12` of the address `#game-12`, if not the game's place in the page.
    pub number: Option<usize>,
    /// The result in words.
    pub result: String,
    /// The side that lost by forfeit, if one did.
    pub forfeit: Option<Color>,
    /// A remark under each name, Black's first, such as the time used.
    pub remarks: [String; 2],
    /// Where the moves start.
    pub start: Position,
    /// The moves, without passes.
    pub moves: Vec<Square>,
    /// How many of the moves were a given opening.
    pub opening: usize,
    /// Empty, or at index `i` the value in discs for Black after `i` moves.
    pub evaluations: Vec<Option<f64>>,
    /// Empty, or at index `i` a comment on `moves[i]`.
    pub notes: Vec<String>,
}

impl Default for Replay {
    fn default() -> Self {
        Self {
            black: "Black".into(),
            white: "White".into(),
            label: String::new(),
            number: None,
            result: String::new(),
            forfeit: None,
            remarks: Default::default(),
            start: Position::START,
            moves: Vec::new(),
            opening: 0,
            evaluations: Vec::new(),
            notes: Vec::new(),
        }
    }
}

/// A game in the page's data. `replay.js` reads it.
#[derive(Serialize)]
pub(super) struct Embedded<'a> {
    names: [&'a str; 2],
    label: &'a str,
    result: &'a str,
    remarks: &'a [String; 2],
    discs: [usize; 2],
    /// Black's moves are in upper case, so the page needs no rule about passes.
    moves: String,
    opening: usize,
    number: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    forfeit: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    evaluations: &'a [Option<f64>],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

impl Replay {
    pub(super) fn embedded(&self) -> Result<Embedded<'_>> {
        let mut position = self.start;
        let mut moves = String::with_capacity(2 * self.moves.len());
        for &square in &self.moves {
            position = position.after_forced_pass();
            let first_column = if position.side == Color::Black { b'A' } else { b'a' };
            let name = [first_column + square.column() as u8, b'1' + square.row() as u8];
            moves.extend(name.map(char::from));
            position = position.play(square)?;
        }
        let discs = [Color::Black, Color::White].map(|color| position.discs(color).len());
        let is_decided = position.board.is_over() && discs[0] != discs[1];
        let winner = match self.forfeit {
            Some(loser) => Some(usize::from(loser == Color::Black)),
            None => is_decided.then_some(usize::from(discs[1] > discs[0])),
        };
        Ok(Embedded {
            names: [&self.black, &self.white],
            label: &self.label,
            number: self.number,
            result: &self.result,
            remarks: &self.remarks,
            discs,
            moves,
            opening: self.opening,
            winner,
            forfeit: self.forfeit.is_some(),
            start: (self.start != Position::START).then(|| self.start.to_string()),
            evaluations: &self.evaluations,
            notes: &self.notes,
        })
    }
}
