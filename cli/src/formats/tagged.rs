//! The reader of GGF and SGF, which share a grammar: `(;`, any number of `TAG[value]`, and `)`.

use std::{io::BufRead, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use outflank::{Color, Position, Square, Squares};

use super::{
    Game, Info, Lines, TimedMove, Verdict, excerpt, ggf, obf::symbol, parse_position, sgf,
    tidy_name,
};

/// The deepest nesting of variations, here and in PGN.
pub const MAX_NESTING: usize = 1000;
/// The longest value, in bytes.
const MAX_VALUE: usize = 1 << 20;
const MAX_TAG: usize = 64;

/// Where a record starts in `line`.
pub fn find(line: &str) -> Option<usize> {
    let opens = |&index: &usize| line[index + 1..].trim_start().starts_with(';') || line == "(";
    line.match_indices('(').map(|(index, _)| index).find(opens)
}

/// Reads the record that starts here. The inner error is why a sound record is not for us.
pub fn read(lines: &mut Lines<impl BufRead>) -> Result<Result<Game, String>> {
    let mut record = Record::default();
    let (mut tag, mut value) = (String::new(), String::new());
    let (mut depth, mut on_main_line, mut tag_has_value) = (0, true, false);
    loop {
        let next = lines.peek()?.and_then(|rest| rest.chars().next());
        let next = next.context("the file ends inside a game: its closing ) is missing")?;
        lines.consume(next.len_utf8());
        match next {
            '(' => {
                depth += 1;
                ensure!(
                    depth <= MAX_NESTING,
                    "variations nest deeper than the limit of {MAX_NESTING}"
                );
            }
            ')' if depth == 1 => break,
            ')' => (depth, on_main_line) = (depth - 1, false),
            '[' => {
                read_value(lines, &mut value, !record.is_ggf)?;
                if on_main_line && record.foreign.is_none() {
                    record.apply(&tag, value.trim())?;
                }
                tag_has_value = true;
            }
            _ if next.is_ascii_alphanumeric() => {
                if std::mem::take(&mut tag_has_value) {
                    tag.clear();
                }
                tag.push(next.to_ascii_uppercase());
                ensure!(tag.len() <= MAX_TAG, "the tag {} has no [value]", excerpt(&tag));
            }
            _ if next == ';' || next == ',' || next.is_whitespace() => {}
            _ => bail!("{next:?} stands outside any [value]"),
        }
        let tag_is_bare = matches!(next, ';' | '(') && !tag.is_empty() && !tag_has_value;
        ensure!(!tag_is_bare, "the tag {} has no [value]", excerpt(&tag));
    }
    Ok(record.finish())
}

/// Reads up to the closing bracket. A line break becomes a space.
fn read_value(lines: &mut Lines<impl BufRead>, value: &mut String, escapes: bool) -> Result<()> {
    value.clear();
    let mut escaped = false;
    loop {
        let mut end = None;
        for (index, c) in lines.rest().char_indices() {
            match (std::mem::take(&mut escaped), c) {
                (false, ']') => {
                    end = Some(index + 1);
                    break;
                }
                (false, '\\') if escapes => escaped = true,
                _ => value.push(c),
            }
            ensure!(value.len() <= MAX_VALUE, "a [value] is longer than the limit of 1 MiB");
        }
        if let Some(end) = end {
            lines.consume(end);
            return Ok(());
        }
        if !std::mem::take(&mut escaped) {
            value.push(' ');
        }
        lines.skip();
        lines.peek()?.context("the file ends inside a [value]: its closing ] is missing")?;
    }
}

/// A game under construction.
#[derive(Default)]
struct Record {
    is_ggf: bool,
    /// Why this is not 8x8 Othello.
    foreign: Option<String>,
    /// Black's and White's discs, if the record sets any up.
    set_up: Option<[u64; 2]>,
    side: Option<Color>,
    game: Option<Game>,
    info: Info,
    spent: [Duration; 2],
    verdict: Option<Verdict>,
}

impl Record {
    fn apply(&mut self, tag: &str, value: &str) -> Result<()> {
        match tag {
            "B" => return self.play(Color::Black, value),
            "W" => return self.play(Color::White, value),
            "GM" if ["othello", "reversi"].contains(&value.to_lowercase().as_str()) => {
                self.is_ggf = true;
            }
            "GM" if value != "2" => self.foreign = Some(format!("game {}", excerpt(value))),
            "TY" | "SZ" => {
                let letters = self.check_size(value);
                if letters.contains(['a', 'A']) {
                    self.foreign = Some("anti-Othello".to_owned());
                }
            }
            "BO" | "AB" | "AW" | "AE" => {
                ensure!(self.game.is_none(), "{tag} sets up discs after the first move");
                self.set_discs(tag, value).with_context(|| tag.to_owned())?;
            }
            "PL" => self.side = value.chars().next().and_then(symbol).flatten(),
            "PB" => self.info.black = tidy_name(value),
            "PW" => self.info.white = tidy_name(value),
            "EV" => self.info.event = tidy_name(value),
            "PC" => self.info.event = self.info.event.take().or(tidy_name(value)),
            "DT" => self.info.date = tidy_name(value),
            "RE" => self.verdict = sgf::parse_result(value).or(ggf::parse_result(value)),
            "TI" => self.info.clocks = [ggf::parse_clock(value); 2],
            "TB" => self.info.clocks[Color::Black as usize] = ggf::parse_clock(value),
            "TW" => self.info.clocks[Color::White as usize] = ggf::parse_clock(value),
            _ => {}
        }
        Ok(())
    }

    /// Notes a board size other than 8 at the start of `value`, and returns the rest.
    fn check_size<'v>(&mut self, value: &'v str) -> &'v str {
        let value = value.trim_start_matches(['s', 'S']);
        let rest = value.trim_start_matches(|c: char| c.is_ascii_digit());
        let size = &value[..value.len() - rest.len()];
        if !["", "8"].contains(&size) {
            self.foreign = Some(format!("a board of size {size:.8}"));
        }
        rest
    }

    fn set_discs(&mut self, tag: &str, value: &str) -> Result<()> {
        if tag == "BO" {
            let board = self.check_size(value);
            if self.foreign.is_none() {
                // NBoard, whose format this is, takes the digit for White.
                let start = parse_position(&board.replace('0', "O"))?;
                self.set_up = Some([Color::Black, Color::White].map(|color| start.discs(color).0));
                self.side = Some(start.side);
            }
            return Ok(());
        }
        let squares = sgf::parse_area(value)?.0;
        for (discs, own_tag) in self.set_up.get_or_insert_default().iter_mut().zip(["AB", "AW"]) {
            *discs = if tag == own_tag { *discs | squares } else { *discs & !squares };
        }
        Ok(())
    }

    fn begin(&self, color: Color, first: Option<Square>) -> Game {
        let side = self.side.unwrap_or(color);
        let start = self.set_up.and_then(|[x, o]| Position::new(Squares(x), Squares(o), side));
        start.map_or_else(|| Game::opening_with(first), Game::new)
    }

    fn play(&mut self, color: Color, value: &str) -> Result<()> {
        let timed = match sgf::parse_go_move(value) {
            Some(ply) => Ok(TimedMove { ply, time: Default::default() }),
            None => value.parse::<TimedMove>(),
        };
        let played = self.game.as_ref().map_or(0, |game| game.moves().count());
        let TimedMove { ply, time } = timed.with_context(|| format!("move {}", played + 1))?;
        let mut game = self.game.take().unwrap_or_else(|| self.begin(color, ply));
        game.replay(Some(color), ply)?;
        self.game = Some(game);
        self.spent[color as usize] = self.spent[color as usize].saturating_add(time);
        Ok(())
    }

    fn finish(mut self) -> Result<Game, String> {
        if let Some(foreign) = self.foreign {
            return Err(foreign);
        }
        let mut game = self.game.take().unwrap_or_else(|| self.begin(Color::Black, None));
        game.info = self.info;
        for color in [Color::Black, Color::White] {
            game.charge(color, self.spent[color as usize]);
        }
        game.conclude(self.verdict);
        Ok(game)
    }
}
