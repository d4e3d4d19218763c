//! The NBoard protocol, version 2.

use std::{
    io::{self, BufRead, Write},
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
    time::Duration,
};

use anyhow::{Context, Result};
use outflank::{Board, Engine, Limits, Report, Score, Square};

use super::{
    Pace,
    pace::{DEFAULT_MOVE_TIME, TimeLeft},
};
use crate::{
    commands::games::review::{self, Effort},
    formats::{self, Game, Lines, TimedMove},
};

/// How long a search may go on after `quit`, so that a script's short searches are not cut off.
const GRACE: Duration = Duration::from_millis(500);
/// How many commands may wait. It bounds the memory that a flood of input takes.
const QUEUE: usize = 256;

/// Tells searches to stop for as long as a `ping` waits for its answer.
#[derive(Default)]
struct Interrupts {
    waiting: Mutex<isize>,
    stop: AtomicBool,
}

impl Interrupts {
    fn add(&self, change: isize) {
        let mut waiting = self.waiting.lock().expect("nothing panics while it holds the lock");
        *waiting += change;
        self.stop.store(*waiting > 0, Ordering::Relaxed);
    }
}

/// A line's first word in lower case, and the rest.
fn split_command(line: &str) -> (String, &str) {
    let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (name.to_ascii_lowercase(), rest.trim())
}

/// Obeys commands until `quit` or the end of the input, which a second thread reads.
pub fn serve(
    engine: &mut Engine<'static>,
    pace: Pace,
    input: impl BufRead + Send + 'static,
    out: impl Write,
) -> Result<()> {
    let interrupts = Arc::new(Interrupts::default());
    let (sender, commands) = mpsc::sync_channel(QUEUE);
    let shared = Arc::clone(&interrupts);
    thread::Builder::new().spawn(move || {
        let mut lines = Lines::new(input);
        while let Some(line) = lines.take().transpose() {
            let name = line.as_ref().map_or_default(|line| split_command(line).0);
            shared.add(isize::from(name == "ping"));
            let is_last = line.is_err();
            if name == "quit" || sender.send(line.map(str::to_owned)).is_err() || is_last {
                break;
            }
        }
        drop(sender);
        thread::sleep(GRACE);
        shared.add(1);
    })?;
    let mut session = Session { engine, pace, game: Game::default(), interrupts: &interrupts, out };
    for line in commands {
        session.obey(&line?)?;
        session.out.flush()?;
    }
    Ok(())
}

struct Session<'a, W> {
    engine: &'a mut Engine<'static>,
    pace: Pace,
    game: Game,
    interrupts: &'a Interrupts,
    out: W,
}

impl<W: Write> Session<'_, W> {
    fn obey(&mut self, line: &str) -> io::Result<()> {
        let (name, rest) = split_command(line);
        let change = match name.as_str() {
            "nboard" => return writeln!(self.out, "set myname Outflank"),
            "learn" => return writeln!(self.out, "learned"),
            "ping" => {
                self.interrupts.add(-1);
                return writeln!(self.out, "pong {rest}");
            }
            "go" => return self.go(),
            "hint" => return self.hint(rest.parse().unwrap_or(1)),
            "analyze" => return self.analyze(),
            "set" => self.set(rest),
            "move" => rest.parse().and_then(|timed| self.play(timed)),
            // Version 1 sent the bare move. Anything else is to be ignored.
            _ => line.parse().map_or(Ok(()), |timed| self.play(timed)),
        };
        change.or_else(|error| {
            writeln!(self.out, "status Refused {}: {error:#}", formats::excerpt(line))
        })
    }

    fn set(&mut self, assignment: &str) -> Result<()> {
        let (name, value) = split_command(assignment);
        match name.as_str() {
            "game" => self.game = formats::parse_game(value)?,
            "depth" => {
                let depth: u32 = value.parse().context("the depth is not a whole number")?;
                self.pace.depth = Some(depth.clamp(1, 60));
            }
            _ => {}
        }
        Ok(())
    }

    fn play(&mut self, TimedMove { ply, time }: TimedMove) -> Result<()> {
        self.game.play_as(None, ply)?;
        self.game.charge(self.game.position().side.opposite(), time);
        Ok(())
    }

    fn go(&mut self) -> io::Result<()> {
        let position = self.game.position();
        if position.board.moves().is_empty() {
            return writeln!(self.out, "=== PA");
        }
        let mut pace = self.pace;
        let clock = self.game.info.clocks[position.side as usize].and_then(|clock| {
            // NBoard writes a clock of zero for a game that had none.
            if clock.main.is_zero() {
                pace.time.get_or_insert(DEFAULT_MOVE_TIME);
                return None;
            }
            let turns = self.game.turns().filter(|(before, _)| before.side == position.side);
            let earned = clock.increment.saturating_mul(turns.count() as u32);
            let bank = clock.main.saturating_add(earned).saturating_sub(clock.spent);
            Some(TimeLeft { bank, increment: clock.increment, ..TimeLeft::default() })
        });
        let (limits, stop) = (pace.limits(position.board, clock), &self.interrupts.stop);
        let report = self.engine.search_with(position.board, &limits, stop, &mut |_| {});
        let (value, seconds) = (report.score.discs(), report.elapsed.as_secs_f64());
        writeln!(self.out, "nodestats {} {seconds:.3}", report.nodes)?;
        writeln!(self.out, "=== {}/{value:.2}/{seconds:.3}", name(report.best))
    }

    fn hint(&mut self, count: usize) -> io::Result<()> {
        let position = self.game.position();
        if self.game.is_over() {
            return writeln!(self.out, "status {}", self.game.summary());
        }
        // After a forced pass there is one line, which starts with that pass.
        let (board, passes) = (position.after_forced_pass().board, position.must_pass());
        let lines = if passes { 1 } else { count.clamp(1, 64) };
        let limits = Limits { lines, vary: false, ..self.pace.limits(board, None) };
        let Self { engine, out, interrupts, .. } = self;
        let mut show = |report: &Report, variation: &dyn Fn(Square) -> String| {
            for line in report.lines().iter().take(lines) {
                let (pass, score) = if passes { ("PA", -line.score) } else { ("", line.score) };
                let (moves, depth) = (variation(line.square), depth_label(board, report));
                writeln!(out, "search {pass}{moves} {:.2} 0 {depth}", score.discs())?;
            }
            writeln!(out, "nodestats {} {:.3}", report.nodes, report.elapsed.as_secs_f64())?;
            out.flush()
        };
        let report = engine.search_with(board, &limits, &interrupts.stop, &mut |report| {
            if show(report, &|square| name(Some(square))).is_err() {
                interrupts.add(1);
            }
        });
        show(&report, &|square| engine.line(board, square).map(name).collect())
    }

    /// Reports each position's value for Black, which is how NBoard's graph takes it.
    fn analyze(&mut self) -> io::Result<()> {
        let Self { engine, out, interrupts, game, pace } = self;
        let effort = Effort { depth: pace.depth, nodes: None, time: Some(review::DEFAULT_TIME) };
        let mut written = Ok(());
        review::review(engine, game, effort, &interrupts.stop, &mut |plies, value: Score| {
            if written.is_ok() {
                written = writeln!(out, "analysis {plies} {:.2}", value.discs())
                    .and_then(|()| out.flush());
            }
        });
        written
    }
}

fn name(ply: Option<Square>) -> String {
    ply.map_or("PA".into(), |square| square.to_string().to_uppercase())
}

/// A depth, or the certainty of a search to the end.
fn depth_label(board: Board, report: &Report) -> String {
    if report.exact {
        "100%".into()
    } else if report.depth >= board.empties() {
        format!("{}%", report.confidence.min(99))
    } else {
        report.depth.to_string()
    }
}
