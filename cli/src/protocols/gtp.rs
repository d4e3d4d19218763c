//! The Go Text Protocol, with GoGui's extensions for other games.

use std::{
    io::{BufRead, Write},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use outflank::{Color, Engine, Limits, Square, Squares};

use super::{Pace, gtp_clock::GtpClock, parse_seconds};
use crate::formats::{self, Game, Lines, Ply, Refusal, parse_ply};

const COMMANDS: &str = "protocol_version name version known_command list_commands quit boardsize \
    clear_board komi play genmove reg_genmove undo showboard final_score time_settings time_left \
    loadsgf set_game list_games gogui-analyze_commands gogui-rules_game_id gogui-rules_board_size \
    gogui-rules_board gogui-rules_side_to_move gogui-rules_legal_moves gogui-rules_final_result \
    outflank-hint outflank-line";

/// What the controller's clock may charge for a move besides the search.
const RELAY_TIME: Duration = Duration::from_millis(2);

/// The entries of GoGui's analysis window: the reply's type, the label and the command.
const ANALYZE_COMMANDS: &str = "pspairs/Values of All Moves/outflank-hint
var/Expected Line/outflank-line
plist/Legal Moves/gogui-rules_legal_moves
string/Result/gogui-rules_final_result";

/// Answers commands until `quit` or the end of the input.
pub fn serve(
    engine: &mut Engine<'static>,
    pace: Pace,
    input: impl BufRead,
    mut out: impl Write,
) -> Result<()> {
    let (game, history, settings, clocks) = Default::default();
    let mut session = Session { engine, pace, game, history, settings, clocks };
    let mut lines = Lines::new(input);
    while let Some(line) = lines.take()? {
        let line = line.split('#').next().unwrap_or_default();
        let line = line.replace(|c: char| c.is_control() && c != '\t', "");
        let mut words = line.split_whitespace().peekable();
        let id = words.next_if(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
        let Some(name) = words.next().or(id).map(str::to_ascii_lowercase) else { continue };
        let arguments: Vec<&str> = words.take(8).collect();
        let id = id.unwrap_or_default();
        let reply = match session.answer(&name, &arguments) {
            Ok(text) => format!("={id} {text}\n\n"),
            Err(error) => format!("?{id} {error:#}\n\n"),
        };
        out.write_all(reply.as_bytes())?;
        out.flush()?;
        if name == "quit" {
            break;
        }
    }
    Ok(())
}

struct Session<'e> {
    engine: &'e mut Engine<'static>,
    pace: Pace,
    game: Game,
    /// The game's length before each move that the controller knows of, for `undo`.
    history: Vec<usize>,
    /// The clock at the start of a game.
    settings: Option<GtpClock>,
    clocks: [Option<GtpClock>; 2],
}

impl Session<'_> {
    fn answer(&mut self, name: &str, arguments: &[&str]) -> Result<String> {
        let position = self.game.position();
        Ok(match (name, arguments) {
            ("protocol_version", _) => "2".into(),
            ("name", _) => "Outflank".into(),
            ("version", _) => env!("CARGO_PKG_VERSION").into(),
            ("known_command", [name]) => is_known(name).to_string(),
            ("list_commands", _) => COMMANDS.replace(' ', "\n"),
            ("list_games" | "gogui-rules_game_id", _) => "Othello".into(),
            ("genmove", [color]) => {
                let color = parse_color(color)?;
                let (ply, spent) = self.choose(color)?;
                self.play(color, ply)?;
                if let (Some(clock), Some(_)) = (&mut self.clocks[color as usize], ply) {
                    clock.charge(spent + RELAY_TIME);
                }
                Ply(ply).to_string()
            }
            ("reg_genmove", [color]) => Ply(self.choose(parse_color(color)?)?.0).to_string(),
            ("showboard", _) => {
                format!("\n{}{}", formats::draw(position, Squares(0)), self.game.summary())
            }
            ("final_score", _) => {
                ensure!(self.game.is_over(), "cannot score: the game is not over");
                match self.game.margin() {
                    0 => "0".into(),
                    margin @ 1.. => format!("B+{margin}"),
                    margin => format!("W+{}", -margin),
                }
            }
            ("gogui-analyze_commands", _) => ANALYZE_COMMANDS.into(),
            ("gogui-rules_board_size", _) => "8".into(),
            ("gogui-rules_board", _) => {
                // GoGui draws row 1 at the bottom.
                let squares = position.to_string().replace('-', ".");
                (0..8).rev().map(|row| &squares[8 * row..][..8]).collect::<Vec<_>>().join("\n")
            }
            ("gogui-rules_side_to_move", _) => position.side.to_string().to_lowercase(),
            ("gogui-rules_legal_moves", _) if position.must_pass() => "pass".into(),
            ("gogui-rules_legal_moves", _) => {
                spaced(position.board.moves().map(|square| square.to_string().to_uppercase()))
            }
            ("gogui-rules_final_result", _) => self.game.summary(),
            ("outflank-hint", _) => {
                let limits = Limits { lines: 64, ..self.pace.limits(position.board, None) };
                let report = self.engine.search(position.board, &limits);
                let lines = report.lines().iter();
                spaced(lines.map(|line| format!("{} {:+.1}", line.square, line.score.discs())))
            }
            ("outflank-line", _) => {
                let board = position.board;
                let best = self.engine.search(board, &self.pace.limits(board, None)).best;
                let line = best.into_iter().flat_map(|best| self.engine.line(board, best));
                spaced(line.map(|ply| Ply(ply).to_string()))
            }
            _ => return self.change(name, arguments).map(|()| String::new()),
        })
    }

    /// Runs a command whose reply is empty.
    fn change(&mut self, name: &str, arguments: &[&str]) -> Result<()> {
        match (name, arguments) {
            ("quit", _) => {}
            ("boardsize", [size, ..]) => {
                ensure!(parse_count(size)? == 8, "unacceptable size");
                self.begin(Game::default());
            }
            ("clear_board", _) => self.begin(Game::default()),
            ("set_game", [game]) => {
                ensure!(game.eq_ignore_ascii_case("othello"), "unsupported game")
            }
            ("komi", [komi]) => _ = komi.parse::<f64>().ok().context("syntax error")?,
            ("play", [color, ply]) => {
                let ply = parse_ply(ply).context("illegal move")?;
                self.play(parse_color(color)?, ply)?;
            }
            ("undo", _) => self.game.truncate(self.history.pop().context("cannot undo")?),
            ("time_settings", [main, period, stones]) => {
                let (main, period) = (parse_seconds(main)?, parse_seconds(period)?);
                self.settings = GtpClock::new(main, period, parse_count(stones)?);
                self.clocks = [self.settings; 2];
            }
            ("time_left", [color, left, stones]) => {
                // A clock that has run out is reported below zero.
                let overrun = left.strip_prefix('-').map(parse_seconds).transpose()?;
                let left = overrun.map_or_else(|| parse_seconds(left), |_| Ok(Duration::ZERO))?;
                let (color, stones) = (parse_color(color)?, parse_count(stones)?);
                self.clocks[color as usize].get_or_insert_default().set(left, stones);
            }
            ("loadsgf", [file, before_move @ ..]) if *file != "-" => {
                let first = formats::open(file).and_then(|mut games| games.next().transpose());
                let mut game = first.context("cannot load file")?.context("cannot load file")?;
                if let [number] = before_move {
                    game.truncate(parse_count(number)?.saturating_sub(1) as usize);
                }
                self.begin(game);
            }
            _ if is_known(name) => bail!("syntax error"),
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn begin(&mut self, game: Game) {
        self.history = (0..game.plies().len()).collect();
        self.game = game;
        self.clocks = [self.settings; 2];
        self.engine.clear();
    }

    fn has_move(&self, color: Color) -> bool {
        !self.game.position().seen_by(color).moves().is_empty()
    }

    fn play(&mut self, color: Color, ply: Option<Square>) -> Result<()> {
        let length = self.game.plies().len();
        // A side with no move may say so at any time.
        if ply.is_some() || self.has_move(color) || self.game.position().side == color {
            self.game.play_as(Some(color), ply).context("illegal move")?;
        }
        self.history.push(length);
        Ok(())
    }

    /// The move for `color`, and the time that it took.
    fn choose(&mut self, color: Color) -> Result<(Option<Square>, Duration)> {
        if !self.has_move(color) {
            return Ok((None, Duration::ZERO));
        }
        let (started, position) = (Instant::now(), self.game.position().after_forced_pass());
        ensure!(position.side == color, Refusal::TurnOf(position.side));
        let clock = self.clocks[color as usize].map(GtpClock::time_left);
        let report = self.engine.search(position.board, &self.pace.limits(position.board, clock));
        Ok((report.best, started.elapsed()))
    }
}

fn is_known(name: &str) -> bool {
    COMMANDS.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn parse_color(word: &str) -> Result<Color> {
    match word.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => bail!("syntax error: {} is not black or white", formats::excerpt(word)),
    }
}

fn parse_count(word: &str) -> Result<u32> {
    word.parse()
        .ok()
        .with_context(|| format!("syntax error: {} is no count", formats::excerpt(word)))
}
