//! The board in the terminal.

use std::io::{self, Write};

use console::Style;
use outflank::{Color, Square, Squares};

use crate::formats::{self, Format, Game};

// Colours of the 256-colour palette, which a terminal's theme leaves alone.
const FELT: [u8; 2] = [28, 29];
const LAST_MOVE: u8 = 136;
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const LEGAL_MOVE: u8 = 226;

/// Shows the board with `legal` marked, the score and the moves so far.
pub fn show(out: &mut impl Write, game: &Game, legal: Squares) -> io::Result<()> {
    let board = if console::colors_enabled() {
        coloured(game, legal)
    } else {
        formats::draw(game.position(), legal)
    };
    writeln!(out, "\n{board}{}", game.summary())?;
    if game.moves().next().is_some() {
        // The game can be pasted back from here, even after Ctrl-C.
        writeln!(out, "Moves: {}", Format::Transcript.text(game))?;
    }
    Ok(())
}

fn coloured(game: &Game, legal: Squares) -> String {
    let last = game.moves().last();
    let cell = |square: Square| {
        let (text, colour) = match game.position().at(square) {
            Some(Color::Black) => (" ● ", BLACK),
            Some(Color::White) => (" ● ", WHITE),
            None if legal.contains(square) => (" · ", LEGAL_MOVE),
            None => ("   ", WHITE),
        };
        let felt = FELT[(square.row() + square.column()) % 2];
        let ground = if last == Some(square) { LAST_MOVE } else { felt };
        Style::new().color256(colour).on_color256(ground).apply_to(text).to_string()
    };
    let letters = "   a  b  c  d  e  f  g  h\n";
    let rows = (0..8).map(|row| {
        let cells: String = Squares(0xff << (8 * row)).map(cell).collect();
        format!("{0} {cells} {0}\n", row + 1)
    });
    format!("{letters}{}{letters}", rows.collect::<String>())
}
