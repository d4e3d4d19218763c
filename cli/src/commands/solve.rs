//! `outflank solve`.

use std::{
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use outflank::{Board, Limits, Report, Time};
use serde::Serialize;

use super::engine_options::EngineOptions;
use crate::{
    formats::{self, Ply},
    protocols::parse_seconds,
    signals::{self, INTERRUPTED},
    system,
};

const EXAMPLES: &str = "Examples:
  outflank solve endings.obf                   the exact value and best move of each position
  outflank solve endings.obf --all-moves       the value of every move
  outflank solve games.pgn --time 2 --json     two seconds on each game's last position
  echo f5d6c3d3c4 | outflank solve - --depth 20";

static STOP: AtomicBool = AtomicBool::new(false);
static SEARCHING: AtomicBool = AtomicBool::new(false);

/// A search ends with its best move so far. A wait for input has nothing to finish.
extern "C" fn interrupt(_: i32) {
    STOP.store(true, Relaxed);
    if !SEARCHING.load(Relaxed) {
        system::exit_at_once(INTERRUPTED.into());
    }
}

/// Find the best move and the value of positions
///
/// A value is the final margin in discs for the side to move, with the empty squares going to the
/// winner. Without a limit each position is solved exactly, which takes about half a second at 24 empty
/// squares and two or three times as long for each one more. Ctrl-C prints the best move so far.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// Positions or games, in any format that `convert` reads; - is standard input
    file: PathBuf,
    /// Look this many plies ahead; 1 is one move and the evaluation
    #[arg(long, value_name = "D", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Stop each search after about this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Stop each search after this many seconds
    #[arg(long, value_name = "S", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Score every legal move
    #[arg(long)]
    all_moves: bool,
    /// Prove only win, draw or loss, which is quicker; they score +2, 0 and -2
    #[arg(long, conflicts_with_all = ["depth", "nodes", "time"])]
    wld: bool,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    engine: EngineOptions,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    best: ScoredMove,
    exact: bool,
    nodes: u64,
    seconds: f64,
    depth: u32,
    confidence: u8,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<ScoredMove>>,
}

#[derive(Serialize)]
struct ScoredMove {
    /// `None` when the game is over.
    r#move: Option<String>,
    score: serde_json::Number,
}

impl ScoredMove {
    fn new(ply: Option<Ply>, score: outflank::Score) -> Self {
        let discs = score.discs();
        let fraction = serde_json::Number::from_f64(discs).filter(|_| discs.fract() != 0.0);
        Self {
            r#move: ply.map(|ply| ply.to_string()),
            score: fraction.unwrap_or((discs as i32).into()),
        }
    }
}

impl Solve {
    /// Prints a line for each position.
    pub fn run(self) -> Result<ExitCode> {
        let games = formats::open(&self.file)?;
        let mut engine = self.engine.engine()?;
        signals::on_interrupt(interrupt);
        let limits = Limits {
            depth: self.depth,
            nodes: self.nodes,
            time: self.time.map(Time::fixed),
            lines: if self.all_moves { 64 } else { 1 },
            outcome_only: self.wld,
            ..Limits::default()
        };
        let mut out = io::stdout().lock();
        let (mut count, mut nodes, mut elapsed) = (0, 0, Duration::ZERO);
        for game in games {
            let board = game?.position().board;
            if count == 0 && !self.json {
                writeln!(out, "    #  empties  move   score  search          nodes   seconds")?;
            }
            count += 1;
            SEARCHING.store(true, Relaxed);
            engine.clear();
            let mut spinner = None;
            let report = engine.search_with(board, &limits, &STOP, &mut |report| {
                show_progress(&mut spinner, count, board, report)
            });
            drop(spinner);
            if self.json {
                writeln!(out, "{}", serde_json::to_string(&self.answer(board, &report))?)?;
            } else {
                writeln!(out, "{}", self.row(count, board, &report))?;
            }
            SEARCHING.store(false, Relaxed);
            if STOP.load(Relaxed) {
                return Ok(INTERRUPTED.into());
            }
            (nodes, elapsed) = (nodes + report.nodes, elapsed + report.elapsed);
        }
        ensure!(count > 0, "{} has no position", self.file.display());
        if count > 1 && !self.json {
            writeln!(out, "total {nodes:>45} {:>9.3}", elapsed.as_secs_f64())?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn outcome(&self, report: &Report) -> Option<&'static str> {
        (self.wld && report.confidence == 100)
            .then(|| ["loss", "draw", "win"][(report.score.0.signum() + 1) as usize])
    }

    fn answer(&self, board: Board, report: &Report) -> Answer {
        let lines = report
            .lines()
            .iter()
            .map(|line| ScoredMove::new(Some(Ply(Some(line.square))), line.score));
        Answer {
            best: ScoredMove::new(best_ply(board, report), report.score),
            exact: report.exact,
            nodes: report.nodes,
            seconds: report.elapsed.as_secs_f64(),
            depth: report.depth,
            confidence: report.confidence,
            outcome: self.outcome(report),
            moves: self.all_moves.then(|| lines.collect()),
        }
    }

    fn row(&self, number: usize, board: Board, report: &Report) -> String {
        let best = best_ply(board, report).map_or("over".into(), |ply| ply.to_string());
        let search = self.outcome(report).map_or_else(|| thoroughness(report), String::from);
        let (score, seconds) = (report.score.discs(), report.elapsed.as_secs_f64());
        let row = format!(
            "{number:>5} {:>8}  {best:<4} {score:>+7}  {search:<8} {:>12} {seconds:>9.3}",
            board.empties(),
            report.nodes
        );
        let lines = report.lines().iter().filter(|_| self.all_moves);
        lines.fold(row, |row, line| format!("{row}  {}:{:+}", line.square, line.score.discs()))
    }
}

fn best_ply(board: Board, report: &Report) -> Option<Ply> {
    (report.best.is_some() || !board.is_over()).then_some(Ply(report.best))
}

fn thoroughness(report: &Report) -> String {
    if report.exact { "exact".into() } else { format!("{}@{}%", report.depth, report.confidence) }
}

/// Shows the last iteration on a terminal, once a search looks like a long one.
fn show_progress(spinner: &mut Option<ProgressBar>, number: usize, board: Board, report: &Report) {
    if report.elapsed < Duration::from_millis(20) {
        return;
    }
    let spinner = spinner.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{spinner} {elapsed} {msg}")
            .expect("the template is valid");
        let spinner = ProgressBar::new_spinner().with_style(style);
        spinner.enable_steady_tick(Duration::from_millis(200));
        spinner
    });
    let (best, score) = (Ply(report.best), report.score.discs());
    spinner.set_message(format!(
        "position {number}, {} empties: {best} {score:+} at {}",
        board.empties(),
        thoroughness(report)
    ));
}
