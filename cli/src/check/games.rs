//! The rules that only games can decide: memory, legal moves and the clock.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use outflank::Position;

use super::{
    ledger::{CHECKED_ENTRY, Ledger},
    symbols::Names,
    verdict::{Rule, Verdict},
};
use crate::{
    arena::{
        event::counted,
        players::{Program, Submission, TimeControl, Workshop, c::Rejected},
        record::{GameRecord, Reason},
        referee::{Contestant, Table},
    },
    formats::{Game, mirrored_start},
    signals,
};

pub const RULES: [Rule; 3] = [Rule::Memory, Rule::LegalMoves, Rule::Clock];

/// Every team plays this many games: one in each colour, and one from each start.
const FEWEST_GAMES: usize = 2;
/// A quick team plays more, up to this many, to meet passes and other rare positions.
const MOST_GAMES: usize = 40;
/// No further game starts after this long.
const TIME_FOR_MORE_GAMES: Duration = Duration::from_secs(2);
const MEGABYTES: u64 = 4096;

/// One of the team's games.
struct Trial {
    is_black: bool,
    is_handouts_start: bool,
    record: GameRecord,
}

/// The verdicts on [`RULES`]. The error is a [`Rejected`] if the team cannot start a game.
pub fn try_out(submission: &Submission, names: &Names, clock: u16) -> Result<[Verdict; 3]> {
    ensure!(names.has_entry, Rejected("it has no entry".into()));
    let ledger = Ledger::compile(&format!("{}Move", names.team))?;
    let mut workshop = Workshop::new()?;
    workshop.team_arguments = ledger.link_arguments();
    let Program::Library { path, framework, .. } = workshop.build(submission, MEGABYTES)? else {
        unreachable!("C source becomes a library")
    };

    let program = Program::Library { path: path.clone(), entry: CHECKED_ENTRY.into(), framework };
    let contestant = |program, seconds: u16| Contestant {
        name: String::new(),
        program,
        clock: TimeControl::Game(seconds.into()),
        megabytes: MEGABYTES,
    };
    let spinner = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
    spinner.set_message(format!("Playing games, which the team may spend {clock} s on"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    let trials = play(&contestant(program, clock), &contestant(Program::Random, u16::MAX))?;
    Ok([ledger.verdict(&path)?, legal_moves(&trials), timekeeping(&trials, clock)])
}

/// Plays on a core for each game, until the team forfeits or has played enough.
fn play(team: &Contestant, opponent: &Contestant) -> Result<Vec<Trial>> {
    let (started, next, has_forfeited) =
        (Instant::now(), AtomicUsize::new(0), AtomicBool::new(false));
    let is_wanted = |index: &usize| {
        let has_time = *index < MOST_GAMES && started.elapsed() < TIME_FOR_MORE_GAMES;
        (*index < FEWEST_GAMES || has_time)
            && !has_forfeited.load(Relaxed)
            && !signals::is_stopping()
    };
    let work = || -> Result<Vec<Trial>> {
        let (mut table, mut trials) = (Table::new()?, Vec::new());
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(is_wanted) {
            let (is_black, is_handouts_start) = (index % 2 == 0, matches!(index % 4, 1 | 2));
            let sides = if is_black { [team, opponent] } else { [opponent, team] };
            let start = if is_handouts_start { mirrored_start() } else { Position::START };
            let record = table.play(sides, &Game::new(start), index as u64)?;
            has_forfeited.fetch_or(record.reason != Reason::Discs, Relaxed);
            trials.push(Trial { is_black, is_handouts_start, record });
        }
        Ok(trials)
    };
    let tables = thread::available_parallelism().map_or(1, usize::from).min(FEWEST_GAMES);
    let played: Result<Vec<_>> = thread::scope(|scope| {
        let workers: Vec<_> = (0..tables).map(|_| scope.spawn(work)).collect();
        workers.into_iter().map(|worker| worker.join().expect("a table does not panic")).collect()
    });
    Ok(played?.into_iter().flatten().collect())
}

impl Trial {
    /// The forfeit, with enough of the game to repeat it.
    fn forfeit(&self) -> String {
        let colour = if self.is_black { "Black" } else { "White" };
        let start = if self.is_handouts_start { "Black" } else { "White" };
        let moves: String = self.record.moves.iter().map(ToString::to_string).collect();
        let moment = if moves.is_empty() { "at once".into() } else { format!("after {moves}") };
        let detail = self.record.detail.as_deref().unwrap_or_default();
        format!("it {detail} (as {colour}, from the start with {start} on (3, 3), {moment})")
    }

    fn seconds(&self) -> f64 {
        if self.is_black { self.record.black_seconds.wall } else { self.record.white_seconds.wall }
    }
}

fn first_with(trials: &[Trial], reason: Reason) -> Option<&Trial> {
    let ended_so = trials.iter().filter(|trial| trial.record.reason == reason);
    ended_so.min_by_key(|trial| trial.record.moves.len())
}

/// The verdict on a rule that the team broke in no game.
fn unbroken(trials: &[Trial], seen: String) -> Verdict {
    match first_with(trials, Reason::Discs) {
        Some(_) => Verdict::Kept(seen),
        None => Verdict::Untried("it has to finish a game first"),
    }
}

fn legal_moves(trials: &[Trial]) -> Verdict {
    let faults = [
        (Reason::Illegal, "return one of getPossibleMoves, with the row in x and the column in y"),
        (Reason::Crash, "build with -g -fsanitize=address to find the line"),
    ];
    let fault =
        |(reason, change)| Some(format!("{}: {change}", first_with(trials, reason)?.forfeit()));
    match faults.into_iter().find_map(fault) {
        Some(fault) => Verdict::Broken(fault),
        None => unbroken(trials, format!("all legal in {}", counted(trials.len(), "game"))),
    }
}

fn timekeeping(trials: &[Trial], clock: u16) -> Verdict {
    let longest = trials.iter().map(Trial::seconds).fold(0.0, f64::max);
    match first_with(trials, Reason::Time) {
        Some(trial) => Verdict::Broken(format!(
            "{}: secondsleft is for the whole game, so spend only a part of it on a move",
            trial.forfeit()
        )),
        None => unbroken(trials, format!("it took at most {longest:.1} s of its {clock} s")),
    }
}
