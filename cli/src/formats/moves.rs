//! Moves and colours as people write them.

use std::fmt;

use anyhow::{Result, bail};
use outflank::{Color, Square};

use super::{Game, excerpt};

/// Longest first, so that `pass` is not read as `pa`.
const PASSES: [&str; 5] = ["pass", "@@@@", "pa", "ps", "--"];

/// Displays a move as its square, and `None` as `pass`.
#[derive(Clone, Copy, Debug)]
pub struct Ply(pub Option<Square>);

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(square) => square.fmt(f),
            None => f.pad("pass"),
        }
    }
}

/// Reads a square, or a pass (`None`) in any of its spellings.
pub fn parse_ply(word: &str) -> Result<Option<Square>> {
    match split_ply(word.trim()) {
        Some((ply, "")) => Ok(ply),
        _ => bail!("{} is not a square from a1 to h8, or a pass", excerpt(word)),
    }
}

/// The rest of `text`, if it starts with `prefix` in either case.
pub(super) fn strip_word<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The colour that `text` starts by naming in full, and the rest.
pub(super) fn split_color(text: &str) -> Option<(Color, &str)> {
    let black = strip_word(text, "black").map(|rest| (Color::Black, rest));
    black.or_else(|| Some((Color::White, strip_word(text, "white")?)))
}

/// The square that `text` starts with, and the rest.
pub(super) fn split_square(text: &str) -> Option<(Square, &str)> {
    let (name, rest) = text.split_at_checked(2)?;
    Some((name.parse().ok()?, rest))
}

fn split_ply(text: &str) -> Option<(Option<Square>, &str)> {
    match split_square(text) {
        // `a10` is a mistake, where `f5d62.c3` has a move number.
        Some((square, rest)) => {
            let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
            let stray_digits = after_digits.len() < rest.len() && !after_digits.starts_with('.');
            (!stray_digits).then_some((Some(square), rest))
        }
        None => PASSES.iter().find_map(|pass| Some((None, strip_word(text, pass)?))),
    }
}

/// Whether `c` may stand between moves: as spacing, or in a move number, a mark or a result.
pub(super) fn is_filler(c: char) -> bool {
    c.is_whitespace() || c.is_ascii_digit() || ",;.:|-–—…()[]\"'“”‘’!?$*+/½\u{200b}".contains(c)
}

/// The moves and passes in `text`, up to a `#` comment. It ends after an error.
pub(super) fn plies(mut text: &str) -> impl Iterator<Item = Result<Option<Square>>> {
    std::iter::from_fn(move || {
        loop {
            if let Some((ply, rest)) = split_ply(text) {
                text = rest;
                return Some(Ok(ply));
            }
            let next = text.chars().next().filter(|&next| next != '#')?;
            if !is_filler(next) {
                let word = std::mem::take(&mut text).split_whitespace().next()?;
                return Some(parse_ply(word));
            }
            text = &text[next.len_utf8()..];
        }
    })
}

/// An empty game from the start that suits the first move in `text`.
pub(super) fn start_for(text: &str) -> Game {
    Game::opening_with(plies(text).next().and_then(|first| first.ok()?))
}

/// Plays the moves in `text`, up to the first fault.
pub(super) fn play_all(game: &mut Game, text: &str) -> Result<()> {
    for ply in plies(text) {
        let ply = ply.map_err(|error| error.context(format!("move {}", game.moves().count() + 1)));
        game.replay(None, ply?)?;
    }
    Ok(())
}
