//! Readers and writers of positions and games.
//!
//! [`open`] recognises a file's format by its content and yields its games one at a time. A lone
//! position is a [`Game`] without moves. [`Format::write`] is the way back.

mod diagram;
mod game;
mod ggf;
mod info;
mod jsonl;
mod lines;
mod moves;
mod obf;
mod pgn;
mod reader;
mod sgf;
mod tagged;
mod transcript;
mod wthor;

use std::io::{self, Write};

pub use diagram::draw;
pub use game::{Game, Refusal, mirrored_start};
pub use ggf::TimedMove;
pub use info::{Cause, GameClock, Info, Published, Verdict};
pub use lines::Lines;
pub use moves::{Ply, parse_ply};
pub use obf::parse_position;
pub use reader::{Games, open, parse_game};

/// A format that Outflank writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// Each game's last position, with any forced pass made
    Obf,
    /// One game a line, as squares run together
    Transcript,
    /// The format of NBoard and the GGS server
    Ggf,
    /// Tags and numbered moves
    Pgn,
    /// The Smart Game Format
    Sgf,
}

impl Format {
    /// Writes one game, ending with a line break.
    pub fn write(self, out: &mut impl Write, game: &Game) -> io::Result<()> {
        match self {
            Self::Obf => obf::write(out, game),
            Self::Transcript => transcript::write(out, game),
            Self::Ggf => ggf::write(out, game),
            Self::Pgn => pgn::write(out, game),
            Self::Sgf => sgf::write(out, game),
        }
    }

    /// One game as text, without the closing line break.
    pub fn text(self, game: &Game) -> String {
        let mut bytes = Vec::new();
        self.write(&mut bytes, game).expect("writing to memory succeeds");
        String::from_utf8_lossy(&bytes).trim_end().to_owned()
    }
}

/// A name on one line and without terminal escapes, or `None` if it is blank or `?`.
fn tidy_name(name: &str) -> Option<String> {
    let name = name.replace(char::is_control, " ");
    Some(name.trim()).filter(|name| !["", "?"].contains(name)).map(str::to_owned)
}

/// The start of `text` in quotes, for a message.
pub fn excerpt(text: &str) -> String {
    let mut characters = text.chars();
    let start: String = characters.by_ref().take(24).collect();
    let ellipsis = if characters.next().is_some() { "..." } else { "" };
    format!("\"{}{ellipsis}\"", start.escape_debug())
}
