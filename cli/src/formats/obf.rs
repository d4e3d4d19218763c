//! Board strings, Edax's FEN, and OBF: a board string with scores.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use outflank::{Color, Position, Squares};

use super::{
    Game, Published, excerpt,
    moves::{parse_ply, play_all, split_color, split_square},
    tidy_name,
};

/// The squares of a board as they are read, from a1.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Discs {
    sets: [u64; 2],
    count: usize,
}

impl Discs {
    /// Adds the next square.
    pub fn push(&mut self, disc: Option<Color>) {
        if let (Some(color), 0..64) = (disc, self.count) {
            self.sets[color as usize] |= 1 << self.count;
        }
        self.count += 1;
    }

    /// The position, if there are just 64 squares.
    pub fn position(self, side: Color) -> Result<Position> {
        let Self { sets: [black, white], count } = self;
        ensure!(count == 64, "the board has {count} squares where 64 are needed");
        Position::new(Squares(black), Squares(white), side).context("a square has two discs")
    }
}

/// What a character of a board stands for: a disc, or `None` for an empty square.
pub fn symbol(c: char) -> Option<Option<Color>> {
    match c {
        'X' | 'x' | '*' | 'B' | 'b' | '@' | '●' => Some(Some(Color::Black)),
        'O' | 'o' | 'W' | 'w' | '○' => Some(Some(Color::White)),
        '-' | '.' | '_' | '·' => Some(None),
        _ => None,
    }
}

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '"' | '\'' | '|')
}

/// Whether `line` is meant as a position, even a faulty one, and not as a title or as moves.
pub fn recognise(line: &str) -> bool {
    let (mut symbols, mut others) = (0, 0);
    for c in line.chars().take_while(|&c| c != ';').filter(|&c| !is_spacing(c)).take(65) {
        *if symbol(c).is_some() { &mut symbols } else { &mut others } += 1;
    }
    // A rule under a title has dashes or stars alone.
    let is_rule = !line.contains(|c| symbol(c).flatten().is_some())
        || (symbols < 65 && !line.contains(|c| c != '*'));
    let is_mostly_board = symbols >= 48 || (symbols >= 8 && others <= 1);
    (is_mostly_board && !is_rule) || is_fen(line) || has_digit_discs(line)
}

/// Reads a board string or a FEN, with nothing after it.
pub fn parse_position(text: &str) -> Result<Position> {
    if is_fen(text) {
        return parse_fen(text);
    }
    let (position, rest) = split_board(text)?;
    ensure!(rest.trim_end_matches(';').is_empty(), "{} follows the side to move", excerpt(rest));
    Ok(position)
}

/// Reads a position, and the scores or moves that follow it.
pub fn parse_line(line: &str) -> Result<Game> {
    if is_fen(line) {
        return Ok(Game::new(parse_fen(line)?));
    }
    if has_digit_discs(line) {
        return parse_digit_board(line);
    }
    let (position, rest) = split_board(line)?;
    let mut game = Game::new(position);
    let rest = rest.split(['%', '#']).next().unwrap_or_default();
    if split_square(rest).is_some_and(|(_, after)| !after.trim_start().starts_with(':')) {
        play_all(&mut game, rest)?;
    } else {
        for field in rest.split([';', ',', '\t']).map(|field| field.trim_matches(is_spacing)) {
            read_field(&mut game.info.published, field)
                .with_context(|| format!("field {}", excerpt(field)))?;
        }
    }
    Ok(game)
}

/// Reads 64 squares and the side to move, and returns the rest.
fn split_board(text: &str) -> Result<(Position, &str)> {
    let mut discs = Discs::default();
    // The last symbol is held back, since it is the side to move.
    let (mut last, mut last_stands_alone, mut spaced) = (None, false, false);
    let mut rest = "";
    for (index, c) in text.char_indices() {
        if let Some(disc) = symbol(c) {
            if matches!(c, 'B' | 'b' | 'W' | 'w') {
                if let Some((side, rest)) = split_color(&text[index..]) {
                    last.into_iter().for_each(|disc| discs.push(disc));
                    return Ok((discs.position(side)?, rest.trim_start_matches(is_spacing)));
                }
                if split_square(&text[index..]).is_some() {
                    rest = &text[index..];
                    break;
                }
            }
            last.replace(disc).into_iter().for_each(|disc| discs.push(disc));
            last_stands_alone = std::mem::take(&mut spaced);
        } else if is_spacing(c) || (c == ';' && discs.count == 63 && !last_stands_alone) {
            spaced = true;
        } else {
            rest = &text[index..];
            break;
        }
    }
    let stray = rest.chars().next().filter(|&c| c != ';' && discs.count < 64);
    match (stray, last.flatten()) {
        (Some('0'), _) => bail!("0 is Black to some programs and White to others: write X or O"),
        (Some(c), _) if !spaced => {
            bail!(
                "square {} is {c:?}, which is not X, O or -",
                discs.count + usize::from(last.is_some()) + 1
            )
        }
        (_, Some(side)) if last_stands_alone || discs.count == 64 => {
            Ok((discs.position(side)?, rest))
        }
        _ => {
            last.into_iter().for_each(|disc| discs.push(disc));
            discs.position(Color::Black)?;
            bail!("the side to move, X or O, is missing after the 64 squares")
        }
    }
}

/// Reads `move:score` or a bare score. Other fields are remarks.
fn read_field(published: &mut Published, field: &str) -> Result<()> {
    let parse_score = |text: &str| {
        let text = text.trim();
        let whole = text.parse().or_else(|_| text.replace(['−', '–'], "-").parse());
        let score = whole.ok().filter(|score| (-64..=64).contains(score));
        score.context("the score is not a whole number from -64 to +64")
    };
    match field.split_once(':').map(|(name, score)| (name.trim(), score)) {
        Some(("--", score)) => published.score = parse_score(score).ok().or(published.score),
        Some((name, score)) if name.len() == 2 || parse_ply(name).is_ok() => {
            ensure!(published.moves.len() < 64, "there are more than 64 scored moves");
            match parse_ply(name)? {
                Some(square) => published.moves.push((square, parse_score(score)?)),
                None => published.score = Some(parse_score(score)?),
            }
        }
        None if field.starts_with(|c: char| c.is_ascii_digit() || "+-−".contains(c)) => {
            published.score = parse_score(field).ok().or(published.score);
        }
        _ => {}
    }
    Ok(())
}

/// Only Egaroucid writes discs as `0` and `1`, so a board with both is not a guess.
fn has_digit_discs(line: &str) -> bool {
    let length = line.bytes().take_while(|byte| b"01.-".contains(byte)).count();
    length >= 32 && line[..length].contains('0') && line[..length].contains('1')
}

/// Reads a board of digits. Opening lists put a name after it, and leave the side to the parity.
fn parse_digit_board(line: &str) -> Result<Game> {
    let meaning = |c| match c {
        '0' => Some(Some(Color::Black)),
        '1' => Some(Some(Color::White)),
        _ => symbol(c),
    };
    let (squares, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let mut discs = Discs::default();
    squares.chars().map_while(meaning).for_each(|disc| discs.push(disc));
    let rest = rest.trim_matches(|c| c == ';' || is_spacing(c));
    let written = rest.parse().ok().and_then(meaning).flatten();
    let even = discs.position(Color::Black)?.board.empties() % 2 == 0;
    let side = written.unwrap_or(if even { Color::Black } else { Color::White });
    let mut game = Game::new(discs.position(side)?);
    game.info.event = tidy_name(rest).filter(|_| written.is_none());
    Ok(game)
}

fn is_fen(line: &str) -> bool {
    let rows = line.bytes().take_while(|byte| b"12345678pP/".contains(byte));
    rows.filter(|&byte| byte == b'/').count() >= 5
}

fn parse_fen(text: &str) -> Result<Position> {
    let mut words = text.split_whitespace();
    let mut discs = Discs::default();
    for row in words.next().unwrap_or_default().rsplit('/') {
        let before = discs.count;
        for c in row.chars() {
            match c {
                'p' => discs.push(Some(Color::Black)),
                'P' => discs.push(Some(Color::White)),
                '1'..='8' => (b'0'..c as u8).for_each(|_| discs.push(None)),
                _ => bail!("{c:?} in a FEN is not p, P or a digit from 1 to 8"),
            }
        }
        let length = discs.count - before;
        ensure!(length == 8, "FEN row {} has {length} squares where 8 are needed", excerpt(row));
    }
    let side = words.next().and_then(|word| symbol(word.parse().ok()?)?);
    discs.position(side.context("the FEN's side to move, b or w, is missing")?)
}

/// Writes the last position with any forced pass made, and the scores that it came with.
pub fn write(out: &mut impl Write, game: &Game) -> io::Result<()> {
    let (position, published) = (game.position(), &game.info.published);
    write!(out, "{};", position.after_forced_pass())?;
    if let Some(score) = published.score {
        write!(out, " {:+};", if position.must_pass() { -score } else { score })?;
    }
    for (square, score) in &published.moves {
        write!(out, " {square}:{score:+};")?;
    }
    writeln!(out)
}
