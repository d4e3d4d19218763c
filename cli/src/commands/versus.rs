//! `outflank versus`.

use std::{
    env,
    ffi::OsString,
    io::{self, Write},
    path::{Path, PathBuf},
    process::{Command, ExitCode, Stdio},
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use outflank::Backend;
use tempfile::NamedTempFile;

use crate::{
    formats::{self, Format, Game},
    signals,
    system::reap,
};

const EXAMPLES: &str = "Examples:
  outflank versus fforum-40-59.obf --first 10 --peer edax -- ./edax -eval-file eval.dat
  outflank versus endings.obf --peer outflank -- ./older-outflank";

/// How soon Ctrl-C is noticed.
const STOP_CHECK: Duration = Duration::from_millis(20);

/// Time the exact solver beside another engine's, on one thread
///
/// The two solve the same positions in turn. Every score must agree with the other engine's, and
/// with the file's if it has one. Times are the CPU seconds of the whole process, start-up included.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Versus {
    /// Positions or games, in any format that `convert` reads
    file: PathBuf,
    /// Which engine COMMAND is, so that it is asked and read in its own way
    #[arg(long, value_name = "NAME")]
    peer: Peer,
    /// Use only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// How many times each engine solves them
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u32).range(1..))]
    rounds: u32,
    /// Our back end [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
    /// The other engine's program, with any options of its own
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Peer {
    Edax,
    Outflank,
}

impl Peer {
    /// What goes between the engine's command and the file of positions.
    fn arguments(self) -> &'static [&'static str] {
        match self {
            Self::Edax => &["-n", "1", "-l", "60", "-book-usage", "off", "-solve"],
            Self::Outflank => &["solve", "--threads", "1", "--json"],
        }
    }

    /// The score and the nodes, if this line of output is a position's.
    fn read(self, line: &str) -> Option<(i64, u64)> {
        match self {
            // "  1|   14   +18        0:00.021         54406    2590762 g8 H7"
            Self::Edax => {
                let (number, rest) = line.split_once('|')?;
                number.trim().parse::<u64>().ok()?;
                let fields: Vec<_> = rest.split_whitespace().collect();
                Some((fields.get(1)?.parse().ok()?, fields.get(3)?.parse().ok()?))
            }
            Self::Outflank => {
                let answer: serde_json::Value = serde_json::from_str(line).ok()?;
                Some((answer["score"].as_i64()?, answer["nodes"].as_u64()?))
            }
        }
    }

    fn solve(self, command: &[OsString], positions: &Path, options: &[String]) -> Result<Run> {
        let (program, own_options) = command.split_first().context("the command is empty")?;
        let mut solver = Command::new(program);
        solver.args(own_options).args(self.arguments()).arg(positions).args(options);
        solver.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child =
            solver.spawn().with_context(|| format!("cannot run {}", program.display()))?;
        let pipe = child.stdout.take().context("it has no output")?;
        let reader = thread::spawn(|| io::read_to_string(pipe));
        while !reader.is_finished() {
            if signals::is_stopping() {
                child.kill()?;
                bail!("interrupted");
            }
            thread::sleep(STOP_CHECK);
        }
        let output = reader.join().expect("reading does not panic")?;
        let ended = reap(child.id() as i32, true).flatten().filter(|ended| ended.status == 0);
        let seconds =
            ended.with_context(|| format!("this command failed: {solver:?}"))?.cpu_seconds;
        let (scores, nodes): (Vec<_>, Vec<_>) =
            output.lines().filter_map(|line| self.read(line)).unzip();
        Ok(Run { scores, nodes: nodes.iter().sum(), seconds })
    }
}

struct Run {
    scores: Vec<i64>,
    nodes: u64,
    seconds: f64,
}

impl Versus {
    /// Prints a line a round, then the median ratio and its range.
    pub fn run(self) -> Result<ExitCode> {
        let games: Vec<Game> = formats::open(&self.file)?
            .take(self.first.unwrap_or(usize::MAX))
            .collect::<Result<_>>()?;
        ensure!(!games.is_empty(), "{} has no position", self.file.display());
        signals::watch(|| self.compare(&games))
    }

    fn compare(&self, games: &[Game]) -> Result<ExitCode> {
        let mut positions =
            NamedTempFile::with_suffix(".obf").context("cannot write a temporary file")?;
        let mut text = Vec::new();
        games.iter().try_for_each(|game| Format::Obf.write(&mut text, game))?;
        positions.write_all(&text).context("cannot write a temporary file")?;
        let backend = Vec::from_iter(self.backend.map(|backend| format!("--backend={backend}")));

        let mut out = io::stdout().lock();
        writeln!(out, "round  our seconds    our nodes  peer seconds   peer nodes  ratio")?;
        let mut ratios = Vec::new();
        for round in 1..=self.rounds {
            let theirs = self.peer.solve(&self.command, positions.path(), &[])?;
            let ours =
                Peer::Outflank.solve(&[env::current_exe()?.into()], positions.path(), &backend)?;
            check_scores(games, &ours.scores, &theirs.scores)?;
            let ratio = theirs.seconds / ours.seconds;
            writeln!(
                out,
                "{round:>5} {:>12.3} {:>12} {:>13.3} {:>12} {ratio:>6.2}",
                ours.seconds, ours.nodes, theirs.seconds, theirs.nodes
            )?;
            ratios.push(ratio);
        }
        ratios.sort_by(f64::total_cmp);
        let last = ratios.len() - 1;
        let median = ratios[last / 2].midpoint(ratios[last.div_ceil(2)]);
        writeln!(
            out,
            "All {} scores agree. Outflank is {median:.2} times as fast ({:.2} to {:.2}).",
            games.len(),
            ratios[0],
            ratios[last]
        )?;
        Ok(ExitCode::SUCCESS)
    }
}

fn check_scores(games: &[Game], ours: &[i64], theirs: &[i64]) -> Result<()> {
    ensure!(
        theirs.len() == games.len(),
        "the peer scored {} of the {} positions",
        theirs.len(),
        games.len()
    );
    for (index, (game, (&ours, &theirs))) in games.iter().zip(ours.iter().zip(theirs)).enumerate() {
        let (number, published) = (index + 1, game.info.published.value());
        ensure!(
            ours == theirs,
            "position {number}: Outflank says {ours:+} and the peer {theirs:+}"
        );
        if let Some(published) = published
            .filter(|&published| i64::from(published) != ours && !game.position().must_pass())
        {
            bail!("position {number}: both engines say {ours:+} but the file says {published:+}");
        }
    }
    Ok(())
}
