//! The conversation of a game in the terminal.

use std::{
    env,
    io::{self, BufRead, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use outflank::{Color, Engine, Limits, Squares, Time};
use rand::{SeedableRng, rngs::SmallRng};

use super::{Level, view};
use crate::{
    commands::games::{
        analyze::table,
        review::{DEFAULT_TIME, Effort, review},
    },
    files,
    formats::{Format, Game, Lines, Ply, excerpt, parse_ply},
};

const HINT_TIME: Duration = Duration::from_secs(1);
const HINT_MOVES: usize = 3;
const HELP: &str = "\
f5          play on that square
hint        show the three best moves; hint all shows every move
undo        take back your last move
save FILE   save the game as .ggf, .pgn, .sgf, .obf or else as a transcript
save! FILE  the same, over a file that exists
analyze     show what each move so far was worth
level N     change the level, from 1 to 10
swap        change sides
board       show the board again
new         start a new game
quit        leave";

/// What a command leaves to do.
enum Next {
    /// Let the game go on, and show the board.
    Show,
    /// Print this and ask again.
    Say(String),
    Quit,
}

pub struct Session<W> {
    engine: Engine<'static>,
    chance: SmallRng,
    game: Game,
    /// The engine's side, unless two people play.
    computer: Option<Color>,
    level: Level,
    /// The file that holds this game, which may be saved over without asking.
    saved: Option<PathBuf>,
    out: W,
}

impl<W: Write> Session<W> {
    pub fn new(
        engine: Engine<'static>,
        seed: u64,
        game: Game,
        computer: Option<Color>,
        level: Level,
        out: W,
    ) -> Self {
        let chance = SmallRng::seed_from_u64(seed);
        Self { engine, chance, game, computer, level, saved: None, out }
    }

    pub fn run(mut self, input: impl BufRead) -> Result<()> {
        writeln!(self.out, "{}\nType a square such as f5, or help.", self.sides())?;
        let mut lines = Lines::new(input);
        let mut next = Next::Show;
        loop {
            match next {
                Next::Show => self.advance()?,
                Next::Say(text) => writeln!(self.out, "{text}")?,
                Next::Quit => return Ok(()),
            }
            self.prompt()?;
            let Some(line) = lines.take_even_blank()? else { return Ok(writeln!(self.out)?) };
            if !io::stdin().is_terminal() {
                writeln!(self.out, "{}", line.replace(char::is_control, " "))?;
            }
            next = self.obey(line).unwrap_or_else(|error| Next::Say(format!("{error:#}")));
        }
    }

    fn sides(&self) -> String {
        match self.computer {
            Some(side) => {
                format!("You are {}, against Outflank at {}.", side.opposite(), self.level)
            }
            None => "You play both sides.".to_owned(),
        }
    }

    fn prompt(&mut self) -> io::Result<()> {
        let position = self.game.position();
        if self.game.is_over() {
            write!(self.out, "Game over (analyze, save, undo, new, quit)> ")?;
        } else {
            let moves: Vec<_> = position.board.moves().map(|square| square.to_string()).collect();
            write!(self.out, "{} ({})> ", position.side, moves.join(" "))?;
        }
        self.out.flush()
    }

    /// Makes forced passes and the engine's moves until a person is to move, and shows the board.
    fn advance(&mut self) -> Result<()> {
        while !self.game.is_over() {
            let position = self.game.position();
            if position.must_pass() {
                writeln!(self.out, "{} has no move and passes.", position.side)?;
                self.game.pass()?;
            } else if self.computer == Some(position.side) {
                if self.game.moves().next().is_some() && io::stdout().is_terminal() {
                    view::show(&mut self.out, &self.game, Squares(0))?;
                }
                let choice = self.level.choose(&mut self.engine, position.board, &mut self.chance);
                let square = choice.context("the engine found no move")?;
                writeln!(self.out, "Outflank plays {square}.")?;
                self.game.play(square)?;
            } else {
                break;
            }
        }
        Ok(view::show(&mut self.out, &self.game, self.game.position().board.moves())?)
    }

    /// Runs one command. After an error nothing has changed.
    fn obey(&mut self, line: &str) -> Result<Next> {
        let (name, argument) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let argument = argument.trim();
        match name.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Next::Quit),
            "help" | "?" | "" => return Ok(Next::Say(HELP.to_owned())),
            "hint" | "h" if argument.is_empty() => return self.hint(HINT_MOVES).map(Next::Say),
            "hint" => return self.hint(64).map(Next::Say),
            "save" => return self.save(argument, false).map(Next::Say),
            "save!" => return self.save(argument, true).map(Next::Say),
            "analyze" | "analyse" => return self.analyze().map(Next::Say),
            "level" => {
                self.level = argument.parse()?;
                return Ok(Next::Say(self.sides()));
            }
            "undo" | "u" => self.undo()?,
            "swap" => self.computer = self.computer.map(Color::opposite),
            "board" => {}
            "new" => (self.game, self.saved) = (Game::default(), None),
            _ => {
                let Ok(ply) = parse_ply(&line.replace(char::is_whitespace, "")) else {
                    bail!("{} is not a square or a command. Type help.", excerpt(line));
                };
                self.game
                    .play_as(None, ply)
                    .map_err(|why| anyhow!("{} is illegal: {why}.", Ply(ply)))?;
            }
        }
        Ok(Next::Show)
    }

    fn undo(&mut self) -> Result<()> {
        let own = self
            .game
            .turns()
            .enumerate()
            .filter(|(_, (before, ply))| ply.is_some() && self.computer != Some(before.side));
        let (length, _) = own.last().context("You have no move to take back.")?;
        self.game.truncate(length);
        Ok(())
    }

    fn hint(&mut self, lines: usize) -> Result<String> {
        ensure!(!self.game.is_over(), "The game is over.");
        let limits = Limits { lines, time: Some(Time::fixed(HINT_TIME)), ..Limits::default() };
        let report = self.engine.search(self.game.position().board, &limits);
        let moves =
            report.lines().iter().take(lines).map(|line| {
                format!("{} {}", line.square, table::value_text(line.score, report.exact))
            });
        let proof =
            if report.exact { "exact".into() } else { format!("{} moves ahead", report.depth) };
        Ok(format!("Hint: {} ({proof})", moves.collect::<Vec<_>>().join(", ")))
    }

    /// The game with its players' names.
    fn record(&self) -> Game {
        let name = |color| match self.computer {
            Some(side) if side == color => Some(format!("Outflank {}", self.level)),
            Some(_) => Some("You".to_owned()),
            None => None,
        };
        let mut game = self.game.clone();
        (game.info.black, game.info.white) = (name(Color::Black), name(Color::White));
        game
    }

    fn analyze(&mut self) -> Result<String> {
        let (game, mut text) = (self.record(), Vec::new());
        let effort = Effort { depth: None, nodes: None, time: Some(DEFAULT_TIME) };
        let review =
            review(&mut self.engine, &game, effort, &AtomicBool::new(false), &mut |_, _| {});
        table::write_game(&mut text, &game, &review)?;
        Ok(String::from_utf8(text)?.trim_end().to_owned())
    }

    fn save(&mut self, name: &str, overwrite: bool) -> Result<String> {
        let name = name.trim_matches(['"', '\'']);
        let path = match (name.strip_prefix("~/"), env::home_dir()) {
            _ if name.is_empty() => {
                self.saved.clone().context("Name a file, as in: save game.ggf")?
            }
            (Some(rest), Some(home)) => home.join(rest),
            _ => Path::new(name).to_owned(),
        };
        let may_write = overwrite || self.saved.as_ref() == Some(&path) || !path.exists();
        ensure!(may_write, "{name} exists. To overwrite it, type: save! {name}");
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let format = Format::from_str(&extension, true).unwrap_or(Format::Transcript);
        files::write(&path, format.text(&self.record()) + "\n")?;
        Ok(format!("Saved {}.", self.saved.insert(path).display()))
    }
}
