//! PGN: tag lines, then numbered moves.

use std::io::{self, BufRead, Write};

use anyhow::{Context, Result, ensure};
use outflank::{Color, Position};

use super::{
    Cause, Game, Info, Lines, Verdict, excerpt, moves, parse_position, tagged::MAX_NESTING,
    tidy_name,
};

const QUOTES: [char; 3] = ['"', '“', '”'];
const TERMINATIONS: [(Cause, &str); 4] = [
    (Cause::Resignation, "resignation"),
    (Cause::Time, "time forfeit"),
    (Cause::Forfeit, "rules infraction"),
    (Cause::Agreement, "adjudication"),
];

/// Whether `line` starts with a tag.
pub fn recognise(line: &str) -> bool {
    split_name(line).is_some()
}

/// A tag's name, and what follows its opening quote.
fn split_name(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start().strip_prefix('[')?.trim_start();
    let (name, rest) = line.split_at(line.find(|c: char| !c.is_ascii_alphanumeric() && c != '_')?);
    (!name.is_empty()).then_some((name, rest.trim_start().strip_prefix(QUOTES)?))
}

/// A tag's value, and what follows its closing bracket.
fn split_value(text: &str) -> Option<(String, &str)> {
    let mut value = String::new();
    let mut characters = text.chars();
    loop {
        let c = characters.next()?;
        let rest = characters.as_str();
        if c == '\\' && rest.starts_with(['\\', '"']) {
            value.extend(characters.next());
        } else if QUOTES.contains(&c)
            && let Some(rest) = rest.trim_start().strip_prefix(']')
        {
            return Some((value, rest));
        } else {
            value.push(c);
        }
    }
}

/// Reads the game whose first tag is on this line.
pub fn read(lines: &mut Lines<impl BufRead>) -> Result<Game> {
    let (mut info, mut start) = (Info::default(), None);
    let (mut margin, mut cause) = (None, Cause::Agreement);
    let mut named_black = false;
    while let Some(line) = lines.peek()? {
        let Some((name, rest)) = split_name(line) else { break };
        let name = name.to_ascii_lowercase();
        // The game before had no moves.
        if (name == "black" && named_black) || (name == "event" && info.event.is_some()) {
            break;
        }
        let (value, rest) = split_value(rest)
            .with_context(|| format!("the tag {} is not closed", excerpt(line)))?;
        match name.as_str() {
            "black" => (info.black, named_black) = (tidy_name(&value), true),
            "white" => info.white = tidy_name(&value),
            "event" => info.event = tidy_name(&value),
            "date" => info.date = tidy_name(&value).filter(|date| !date.starts_with('?')),
            "fen" => start = Some(parse_position(value.trim()).context("FEN")?),
            "result" => margin = parse_result(&value),
            "termination" => {
                let known = TERMINATIONS.iter().find(|(_, name)| name.eq_ignore_ascii_case(&value));
                cause = known.map_or(cause, |&(cause, _)| cause);
            }
            _ => {}
        }
        let length = line.len() - rest.len();
        lines.consume(length);
    }
    let mut game = read_moves(lines, start)?;
    game.info = info;
    game.conclude(margin.map(|margin| Verdict { margin, cause }));
    Ok(game)
}

/// Black's margin from `37-27`, `1-0` or `1/2-1/2`.
fn parse_result(text: &str) -> Option<i32> {
    let (black, white) = text.split_once('-')?;
    match (black.trim(), white.trim()) {
        ("1/2", "1/2") => Some(0),
        ("1", "0") => Some(64),
        ("0", "1") => Some(-64),
        (black, white) => {
            let margin =
                i32::from(black.parse::<u8>().ok()?) - i32::from(white.parse::<u8>().ok()?);
            Some(margin.clamp(-64, 64))
        }
    }
}

/// Reads up to the next tag, leaving out comments and variations.
fn read_moves(lines: &mut Lines<impl BufRead>, start: Option<Position>) -> Result<Game> {
    let mut game = start.map(Game::new);
    let (mut in_comment, mut depth) = (false, 0);
    let mut main_line = String::new();
    while let Some(line) = lines.peek()? {
        if !in_comment && recognise(line) {
            break;
        }
        main_line.clear();
        for c in line.chars() {
            match c {
                _ if in_comment => in_comment = c != '}',
                '{' => in_comment = true,
                ';' | '%' => break,
                '(' => depth += 1,
                ')' if depth > 0 => depth -= 1,
                _ if depth == 0 => main_line.push(c),
                _ => {}
            }
            ensure!(depth <= MAX_NESTING, "variations nest deeper than the limit of {MAX_NESTING}");
        }
        if moves::plies(&main_line).next().is_some() {
            moves::play_all(game.get_or_insert_with(|| moves::start_for(&main_line)), &main_line)?;
        }
        lines.skip();
    }
    ensure!(!in_comment, "the file ends inside a comment: its closing }} is missing");
    ensure!(depth == 0, "a variation's closing ) is missing");
    Ok(game.unwrap_or_default())
}

/// The position in Edax's FEN.
fn fen(position: Position) -> String {
    let squares = position.to_string().replace('X', "p").replace('O', "P");
    let rows: Vec<_> = (0..8).rev().map(|row| &squares[8 * row..][..8]).collect();
    let mut rows = rows.join("/");
    for run in (1..=8).rev() {
        rows = rows.replace(&"-".repeat(run), &run.to_string());
    }
    format!("{rows} {} - - 0 1", if position.side == Color::Black { 'b' } else { 'w' })
}

/// Writes a game and an empty line. Passes are left out, since Edax misreads them.
pub fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let info = &game.info;
    let names = [
        ("Event", &info.event),
        ("Date", &info.date),
        ("Black", &info.black),
        ("White", &info.white),
    ];
    for (tag, name) in names {
        let name = name.as_deref().and_then(tidy_name).unwrap_or_else(|| "?".to_owned());
        writeln!(out, "[{tag} \"{}\"]", name.replace('\\', "\\\\").replace('"', "\\\""))?;
    }
    let margin = info.verdict.map(|verdict| verdict.margin);
    let result = match margin.or(game.is_over().then(|| game.margin())) {
        Some(margin) => format!("{}-{}", (64 + margin) / 2, (64 + margin) / 2 - margin),
        None => "*".to_owned(),
    };
    writeln!(out, "[Result \"{result}\"]")?;
    for (cause, name) in TERMINATIONS {
        if info.verdict.is_some_and(|verdict| verdict.cause == cause) {
            writeln!(out, "[Termination \"{name}\"]")?;
        }
    }
    if game.start() != Position::START {
        writeln!(out, "[FEN \"{}\"]", fen(game.start()))?;
    }
    writeln!(out)?;
    for (index, square) in game.moves().enumerate() {
        if index % 2 == 0 {
            write!(out, "{}. ", index / 2 + 1)?;
        }
        write!(out, "{square}{}", if index % 12 == 11 { '\n' } else { ' ' })?;
    }
    writeln!(out, "{result}\n")
}
