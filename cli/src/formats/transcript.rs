//! Transcripts: a game's moves, on one line or over several.

use std::io::{self, BufRead, Write};

use anyhow::Result;
use outflank::Position;

use super::{
    Game, Lines, mirrored_start,
    moves::{self, is_filler, play_all, split_square, start_for},
};

/// A line with fewer moves from the mirrored start could as well continue the line above.
const MOVES_TO_SHOW_MIRROR: usize = 3;

/// Whether `line` is meant as moves, even faulty ones, and not as a title.
pub fn recognise(line: &str) -> bool {
    let line = without_label(line);
    if split_square(line.trim_start_matches(is_filler)).is_some() {
        return true;
    }
    let is_square = |pair: &&[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let squares = line.as_bytes().windows(2).filter(is_square).count();
    let letters = line.chars().filter(|c| c.is_alphabetic()).count();
    squares > 1 && 2 * squares >= letters
}

/// Drops a label such as `Game 3:`.
fn without_label(line: &str) -> &str {
    let labelled = split_square(line.trim_start_matches(is_filler)).is_none();
    line.split_once(':').filter(|_| labelled).map_or(line, |(_, moves)| moves)
}

/// Reads the game that starts on this line.
pub fn read(lines: &mut Lines<impl BufRead>) -> Result<Game> {
    let first = without_label(lines.rest());
    let mut game = start_for(first);
    play_all(&mut game, first)?;
    lines.skip();
    let mut wrapped = false;
    while let Some(line) = lines.peek()? {
        if !line.starts_with(['#', '%']) {
            let Some(longer) = continuation(&game, line, wrapped) else { break };
            game = longer?;
            wrapped = true;
        }
        lines.skip();
    }
    Ok(game)
}

/// `game` with the moves of `line`, unless that line reads better as the start of another game.
fn continuation(game: &Game, line: &str, wrapped: bool) -> Option<Result<Game>> {
    let first = moves::plies(line).next();
    if first.as_ref().is_some_and(Result::is_err) || super::obf::recognise(line) {
        return None;
    }
    if game.is_over() && matches!(first, Some(Ok(Some(_)))) {
        return None;
    }
    let (mut longer, mut fresh) = (game.clone(), start_for(line));
    let continues = play_all(&mut longer, line);
    if first.is_none() {
        return Some(Ok(longer));
    }
    let starts = play_all(&mut fresh, line);
    let is_continuation = match (&continues, starts) {
        (Ok(()), Ok(())) => {
            let numbered = line.starts_with(|c: char| c.is_ascii_digit());
            let numbered_one = line.split(|c: char| !c.is_ascii_digit()).next() == Some("1");
            !numbered_one && (wrapped || numbered || !shows_its_start(&fresh))
        }
        (Ok(()), Err(_)) => true,
        (Err(_), Ok(())) => false,
        // Report the fault of the reading that gets further.
        (Err(_), Err(_)) => {
            longer.moves().count() - game.moves().count() + usize::from(wrapped)
                > fresh.moves().count()
        }
    };
    is_continuation.then(|| continues.map(|()| longer))
}

/// Whether the moves alone say where the game starts.
fn shows_its_start(game: &Game) -> bool {
    let moves = game.moves().count();
    (game.start() == Position::START && moves > 0)
        || (game.start() == mirrored_start() && moves >= MOVES_TO_SHOW_MIRROR)
}

/// Writes the moves without passes, after a board string if they need one.
pub fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    if !shows_its_start(game) {
        write!(out, "{}{}", game.start(), if game.moves().next().is_some() { " " } else { "" })?;
    }
    game.moves().try_for_each(|square| write!(out, "{square}"))?;
    writeln!(out)
}
