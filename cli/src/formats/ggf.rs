//! GGF's values and its writer. [`super::tagged`] reads the records.

use std::{
    io::{self, Write},
    str::FromStr,
    time::Duration,
};

use outflank::{Color, Square};

use super::{Cause, Game, GameClock, Verdict, parse_ply, tidy_name};

/// A move as GGF and NBoard give it: `f5`, `f5/eval` or `f5/eval/seconds`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedMove {
    /// The square, or `None` for a pass.
    pub ply: Option<Square>,
    /// The time taken; zero if none is given.
    pub time: Duration,
}

impl FromStr for TimedMove {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Edax puts spaces where the others put slashes.
        let mut parts = text.split(if text.contains('/') { '/' } else { ' ' });
        let ply = parse_ply(parts.next().unwrap_or_default())?;
        Ok(Self { ply, time: parts.nth(1).and_then(parse_time).unwrap_or_default() })
    }
}

/// Reads `[[h:]m:]s`, which GGS may follow with a comma and a count of moves.
fn parse_time(text: &str) -> Option<Duration> {
    let mut seconds = 0.0;
    for part in text.split(',').next()?.split(':').map(str::trim) {
        seconds = 60.0 * seconds + if part.is_empty() { 0.0 } else { part.parse().ok()? };
    }
    Duration::try_from_secs_f64(seconds).ok()
}

/// Reads `main/increment/extension`. The extension is left out: to use it is to lose on time.
pub(super) fn parse_clock(text: &str) -> Option<GameClock> {
    let mut parts = text.split('/').map(parse_time);
    let main = parts.next().flatten()?;
    let increment = parts.next().flatten().unwrap_or_default();
    Some(GameClock { main, increment, spent: Duration::ZERO })
}

/// Reads Black's margin and its suffix. Edax's -127 for an unfinished game is no result.
pub(super) fn parse_result(text: &str) -> Option<Verdict> {
    let (margin, suffix) = text.split_once(':').unwrap_or((text, ""));
    let margin = margin.parse::<f64>().ok().filter(|margin| margin.abs() <= 64.0)?;
    let cause = match suffix {
        "r" | "R" => Cause::Resignation,
        "t" | "T" => Cause::Time,
        _ => Cause::Agreement,
    };
    Some(Verdict { margin: margin.round() as i32, cause })
}

fn clock_text(clock: GameClock) -> String {
    let [main, increment] = [clock.main, clock.increment].map(|time| {
        let whole = format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60);
        match time.subsec_millis() {
            0 => whole,
            millis => format!("{whole}.{millis:03}"),
        }
    });
    if clock.increment.is_zero() { main } else { format!("{main}/{increment}") }
}

/// Writes one line with the tags, order and spelling that NBoard needs.
pub(super) fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let info = &game.info;
    write!(out, "(;GM[Othello]")?;
    let names = [("PC", &info.event), ("DT", &info.date), ("PB", &info.black), ("PW", &info.white)];
    for (tag, name) in names {
        // GGF has no escapes.
        if let Some(name) = name.as_deref().and_then(tidy_name) {
            write!(out, "{tag}[{}]", name.replace('[', "(").replace(']', ")"))?;
        }
    }
    match info.clocks.map(|clock| clock.map(clock_text)) {
        [Some(black), Some(white)] if black == white => write!(out, "TI[{black}]")?,
        clocks => {
            for (tag, clock) in ["TB", "TW"].into_iter().zip(clocks) {
                clock.map_or(Ok(()), |clock| write!(out, "{tag}[{clock}]"))?;
            }
        }
    }
    write!(out, "TY[8]RE[")?;
    match info.verdict {
        Some(Verdict { margin, cause: Cause::Time }) => write!(out, "{margin:+}.000:t")?,
        Some(Verdict { margin, cause: Cause::Agreement }) => write!(out, "{margin:+}.000:s")?,
        Some(Verdict { margin, .. }) => write!(out, "{margin:+}.000:r")?,
        None if game.is_over() => write!(out, "{:+}.000", game.margin())?,
        None => write!(out, "?")?,
    }
    let start = game.start().to_string().replace('X', "*");
    write!(out, "]BO[8")?;
    (0..8).try_for_each(|row| write!(out, " {}", &start[8 * row..][..8]))?;
    write!(out, "{}]", &start[64..])?;
    for (before, ply) in game.turns() {
        let tag = if before.side == Color::Black { 'B' } else { 'W' };
        match ply {
            Some(square) => write!(out, "{tag}[{square}]")?,
            None => write!(out, "{tag}[PA]")?,
        }
    }
    writeln!(out, ";)")
}
