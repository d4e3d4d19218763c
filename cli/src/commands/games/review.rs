//! The value of every move of a game, worked out backwards from its end.
//!
//! A played move is worth what the next position turned out to be worth, and a position is worth
//! the better of that move and the best other one. So the value changes only where a side loses
//! discs, and the losses add up to the result.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use outflank::{Board, Color, Engine, Limits, Position, Report, Score, Square, Time};

use crate::{formats::Game, protocols::depth_limit};

/// The time for one game, unless the user sets a limit.
pub const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The part of the time that may go to exact solves. What they leave goes to the earlier moves.
const SOLVING_SHARE: f64 = 0.5;

/// An estimate has to beat the played move by more than this, since that move was searched further.
const NOISE: Score = Score::from_discs(1);

/// Limits on a review. With none, every position is solved.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The depth of each search.
    pub depth: Option<u32>,
    /// The nodes of each search.
    pub nodes: Option<u64>,
    /// The time for the whole game.
    pub time: Option<Duration>,
}

/// One move, with values for the side that made it.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub played: Square,
    /// Its value.
    pub value: Score,
    /// The best move, which is the played one if none is better.
    pub best: Square,
    /// The best move's value, and so the position's.
    pub best_value: Score,
    /// Whether both values are proven.
    pub exact: bool,
}

impl Step {
    /// How many discs the move gave away.
    pub fn loss(&self) -> f64 {
        self.best_value.discs() - self.value.discs()
    }
}

/// A reviewed game.
#[derive(Clone, Debug)]
pub struct Review {
    /// The moves, without passes.
    pub steps: Vec<Step>,
    /// The last position's value for Black.
    pub last_value: Score,
    /// Whether that value is proven.
    pub last_is_exact: bool,
}

/// Turns a value for `side` into one for Black, or back.
pub fn for_black(side: Color, value: Score) -> Score {
    if side == Color::Black { value } else { -value }
}

impl Review {
    /// The value for Black before each move, and at the end.
    pub fn values(&self) -> impl Iterator<Item = Score> {
        let before = self.steps.iter().map(|step| for_black(step.position.side, step.best_value));
        before.chain([self.last_value])
    }

    /// The index of the last move that changed the outcome between a win, a draw and a loss.
    /// An estimate of less than two discs, the smallest win, counts as a draw.
    pub fn decisive(&self) -> Option<usize> {
        let outcome = |value: Score| ((value.discs() / 2.0) as i32).signum();
        self.steps.iter().rposition(|step| outcome(step.best_value) != outcome(step.value))
    }
}

/// Reviews `game`. `found` gets each position's count of plies and value for Black, last first.
/// Once `stop` is set, the review holds only the moves that it has reached.
pub fn review(
    engine: &mut Engine<'static>,
    game: &Game,
    effort: Effort,
    stop: &AtomicBool,
    found: &mut impl FnMut(usize, Score),
) -> Review {
    engine.clear();
    let mut searcher = Searcher { engine, effort, stop, started: Instant::now() };
    let turns: Vec<_> = game.turns().collect();
    let last = game.position().after_forced_pass();
    let (last_value, last_is_exact) = if game.is_over() {
        (Score::from_discs(game.margin()), true)
    } else {
        let report = searcher.search(last, 1, searcher.time_for(true, turns.len() + 1));
        (for_black(last.side, report.score), report.exact)
    };
    let (mut black_value, mut exact) = (last_value, last_is_exact);
    let mut steps = Vec::new();
    for plies in (0..=turns.len()).rev() {
        if let Some(&(position, Some(played))) = turns.get(plies) {
            let value = for_black(position.side, black_value);
            let mut step = Step { position, played, value, best: played, best_value: value, exact };
            searcher.find_better(&mut step, plies + 1);
            (black_value, exact) = (for_black(position.side, step.best_value), step.exact);
            steps.push(step);
        }
        if stop.load(Ordering::Relaxed) {
            break;
        }
        found(plies, black_value);
    }
    steps.reverse();
    Review { steps, last_value, last_is_exact }
}

struct Searcher<'a> {
    engine: &'a mut Engine<'static>,
    effort: Effort,
    stop: &'a AtomicBool,
    started: Instant,
}

impl Searcher<'_> {
    /// The time for the next of `remaining` positions.
    fn time_for(&self, solving: bool, remaining: usize) -> Option<Duration> {
        let (total, spent) = (self.effort.time?, self.started.elapsed());
        // Later moves get more than an even share: their values are the base of all the others.
        let share = total.saturating_sub(spent) * 2 / (remaining as u32 + 2);
        let for_solving = total.mul_f64(SOLVING_SHARE).saturating_sub(spent).min(total / 4);
        Some(if solving { share.max(for_solving) } else { share })
    }

    fn search(&mut self, position: Position, lines: usize, time: Option<Duration>) -> Report {
        let limits = Limits {
            depth: self.effort.depth.and_then(|depth| depth_limit(position.board, depth)),
            nodes: self.effort.nodes,
            time: time.map(Time::fixed),
            lines,
            ..Limits::default()
        };
        self.engine.search_with(position.board, &limits, self.stop, &mut |_| {})
    }

    fn find_better(&mut self, step: &mut Step, remaining: usize) {
        // A mirror image of the played move is the same move, and has the same value.
        let board = step.position.board;
        let result = |square| board.play(square).map(Board::canonical);
        let played = result(step.played);
        let twins = board.moves().filter(|&square| result(square) == played).count();
        if twins == board.moves().len() {
            return;
        }
        // While the played move's value is proven, only the best line matters.
        let lines = if step.exact { 1 } else { twins + 1 };
        let mut report = self.search(step.position, lines, self.time_for(step.exact, remaining));
        let was_solving = step.exact;
        step.exact &= report.exact;
        if was_solving && !step.exact && report.best == Some(step.played) {
            report = self.search(step.position, twins + 1, self.time_for(false, remaining));
        }
        let other = report.lines().iter().find(|line| result(line.square) != played);
        let threshold = if step.exact { step.value } else { step.value + NOISE.0 };
        let Some(other) = other.filter(|other| other.score > threshold) else { return };
        let mut value = other.score;
        if let (false, Ok(after)) = (step.exact, step.position.play(other.square)) {
            // The best of several estimates is too high on average, so it gets a search of its own.
            value = -self.search(after, 1, self.time_for(false, remaining)).score;
        }
        if value > threshold {
            (step.best, step.best_value) = (other.square, value);
        }
    }
}
