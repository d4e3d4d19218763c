//! SGF's values and its writer. [`super::tagged`] reads the records.

use std::io::{self, Write};

use anyhow::{Context, Result};
use outflank::{Color, Position, Square, Squares};

use super::{Cause, Game, Verdict, excerpt, obf::symbol, tidy_name};

/// Reads a point in Go's spelling: `fe` is f5.
fn parse_go_point(text: &str) -> Option<Square> {
    let &[column, row] = text.as_bytes() else { return None };
    let index = |letter: u8| letter.to_ascii_lowercase().wrapping_sub(b'a').into();
    Square::at(index(row), index(column))
}

/// Reads a move, or a pass (`None`), in Go's spelling.
pub fn parse_go_move(text: &str) -> Option<Option<Square>> {
    let is_pass = text.is_empty() || text.eq_ignore_ascii_case("tt");
    if is_pass { Some(None) } else { parse_go_point(text).map(Some) }
}

/// Reads a point in either spelling, or a rectangle such as `aa:cc`.
pub fn parse_area(text: &str) -> Result<Squares> {
    if text.is_empty() {
        return Ok(Squares(0));
    }
    let point = |name: &str| {
        let square = name.parse::<Square>().ok().or(parse_go_point(name));
        square.with_context(|| format!("{} is not a square", excerpt(name)))
    };
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let (first, last) = (point(first)?, point(last)?);
    let inside = Squares(!0).filter(|square| {
        (first.row()..=last.row()).contains(&square.row())
            && (first.column()..=last.column()).contains(&square.column())
    });
    Ok(Squares(inside.map(Square::bit).sum()))
}

/// Reads `B+4`, `W+Resign` or `Draw`.
pub fn parse_result(text: &str) -> Option<Verdict> {
    if text.eq_ignore_ascii_case("draw") {
        return Some(Verdict { margin: 0, cause: Cause::Agreement });
    }
    let (winner, how) = text.split_once('+')?;
    let winner = symbol(winner.parse().ok()?)??;
    Some(match (how.chars().next().map(|c| c.to_ascii_uppercase()), how.parse::<u8>()) {
        (Some('T'), _) => Verdict::win(winner, Cause::Time),
        (Some('F'), _) => Verdict::win(winner, Cause::Forfeit),
        (Some('R'), _) => Verdict::win(winner, Cause::Resignation),
        (_, discs) => {
            let discs = i32::from(discs.unwrap_or(64).min(64));
            let margin = if winner == Color::Black { discs } else { -discs };
            Verdict { margin, cause: Cause::Agreement }
        }
    })
}

fn letter(color: Color) -> char {
    if color == Color::Black { 'B' } else { 'W' }
}

/// Writes one line. Edax reads neither passes nor a set-up, so only another start gets one.
pub fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let info = &game.info;
    write!(out, "(;FF[4]GM[2]CA[UTF-8]SZ[8]")?;
    let names = [("EV", &info.event), ("DT", &info.date), ("PB", &info.black), ("PW", &info.white)];
    for (tag, name) in names {
        if let Some(name) = name.as_deref().and_then(tidy_name) {
            write!(out, "{tag}[{}]", name.replace('\\', "\\\\").replace(']', "\\]"))?;
        }
    }
    let played_out = Verdict { margin: game.margin(), cause: Cause::Agreement };
    if let Some(Verdict { margin, cause }) = info.verdict.or(game.is_over().then_some(played_out)) {
        let winner = letter(if margin > 0 { Color::Black } else { Color::White });
        match cause {
            _ if margin == 0 => write!(out, "RE[0]")?,
            Cause::Agreement => write!(out, "RE[{winner}+{}]", margin.abs())?,
            Cause::Resignation => write!(out, "RE[{winner}+Resign]")?,
            Cause::Time => write!(out, "RE[{winner}+Time]")?,
            Cause::Forfeit => write!(out, "RE[{winner}+Forfeit]")?,
        }
    }
    let start = game.start();
    if start != Position::START {
        for color in [Color::Black, Color::White] {
            let points: String = start.discs(color).map(|square| format!("[{square}]")).collect();
            write!(out, "A{}{}", letter(color), if points.is_empty() { "[]" } else { &points })?;
        }
        write!(out, "PL[{}]", letter(start.side))?;
    }
    for (before, ply) in game.turns() {
        ply.map_or(Ok(()), |square| write!(out, ";{}[{square}]", letter(before.side)))?;
    }
    writeln!(out, ")")
}
