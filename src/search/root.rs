//! The root: its moves, the order of its iterations, and finding each move's value.

use super::{Draft, Node, Outcome, Searcher, tuning::*};
use crate::{Board, Limits, Score, Square, Squares, variety};

/// A move and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The move.
    pub square: Square,
    /// Its value for the side that plays it.
    pub score: Score,
}

/// One thread's view of the root.
#[derive(Clone)]
pub struct Root {
    /// It has a legal move.
    board: Board,
    /// Best first. Only the first `scored` have values; the others have upper bounds.
    lines: [Line; 64],
    count: usize,
    scored: usize,
    limits: Limits,
    /// The last finished iteration.
    draft: Draft,
    /// The moves that a random choice may take, if that iteration has looked for them.
    alternatives: Squares,
    /// The share of its nodes that went to moves other than the best, in 64ths.
    rivalry: u32,
    /// How often the best move has changed lately, in 64ths.
    changes: u32,
}

impl Root {
    pub fn new(board: Board, limits: Limits) -> Self {
        let mut lines = [Line { square: Square::wrapping(0), score: Score(0) }; 64];
        let allowed = Squares(board.moves().0 & !limits.excluded.0);
        let moves = if allowed.is_empty() { board.moves() } else { allowed };
        lines.iter_mut().zip(moves).for_each(|(line, square)| line.square = square);
        Self {
            board,
            lines,
            count: moves.len(),
            scored: 0,
            limits,
            draft: Draft::midgame(0),
            alternatives: Squares(0),
            rivalry: 0,
            changes: 0,
        }
    }

    /// The moves that have values, best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines[..self.scored]
    }

    /// The moves that a random choice may take.
    pub fn alternatives(&self) -> Squares {
        if self.alternatives.is_empty() {
            Squares(self.lines[0].square.bit())
        } else {
            self.alternatives
        }
    }

    pub fn depth(&self) -> u32 {
        self.draft.depth.into()
    }

    /// The confidence of the last iteration's cuts, in percent.
    pub fn confidence(&self) -> u8 {
        LEVELS.get(usize::from(self.draft.level)).map_or(100, |level| level.1)
    }

    pub fn is_solved(&self) -> bool {
        self.draft.level == EXACT_LEVEL
    }

    /// Whether the next iteration is large, however small the ones before it.
    pub fn is_about_to_grow(&self) -> bool {
        self.next_draft().is_some_and(|draft| draft.depth >= 16)
    }

    /// How much of its target time this move deserves, in 64ths.
    pub fn doubt(&self) -> u32 {
        let doubt = PLAIN_TIME
            + (RIVALRY_TIME * self.rivalry + CHANGE_TIME * self.changes) / 64
            + if self.draft.reaches_end(self.board) { PROOF_TIME } else { 0 };
        if self.lines[0].score.0.abs() > DECIDED { doubt / 2 } else { doubt }
    }

    /// The lowest score that a random choice may take.
    fn acceptable(&self, best: Score, draft: Draft) -> Score {
        let is_opening = variety::is_opening(self.board) && !draft.reaches_end(self.board);
        if is_opening { variety::floor(best) } else { best }
    }

    /// The next iteration, if the limits leave one.
    fn next_draft(&self) -> Option<Draft> {
        let (empties, depth) = (self.board.empties(), self.depth());
        let limit = self.limits.depth.unwrap_or(empties).max(1);
        let is_timed = self.limits.time.is_some() || self.limits.nodes.is_some();
        let last = if limit < empties {
            limit
        } else {
            empties.saturating_sub(last_plies(is_timed)).max(1).min(empties - 1)
        };
        if depth < last {
            // Without a clock, only the last depth matters.
            let skip = depth > 0 && !is_timed && (last - depth) % 2 == 0;
            return Some(Draft::midgame(self.draft.depth + 1 + u8::from(skip)));
        }
        if limit < empties {
            return None;
        }
        if self.is_solved() {
            return (self.limits.vary && self.alternatives.is_empty()).then_some(self.draft);
        }
        let first = if depth == empties { self.draft.level + 1 } else { 0 };
        let level = (first..EXACT_LEVEL).find(|level| ladder(empties, is_timed) >> level & 1 != 0);
        Some(Draft { depth: empties as u8, level: level.unwrap_or(EXACT_LEVEL) })
    }

    /// Runs the next iteration. Returns false if there is none.
    ///
    /// If it is interrupted, a move that it has shown to be better than the first is now first.
    pub fn deepen(&mut self, searcher: &mut Searcher) -> Outcome<bool> {
        let Some(draft) = self.next_draft() else { return Ok(false) };
        // Finding equal moves slows a proof down, so it is left until the proof is done.
        let with_alternatives =
            self.limits.vary && (!draft.reaches_end(self.board) || self.is_solved());
        let wanted = self.limits.lines.clamp(1, self.count);
        let mut next = self.clone();
        next.scored = 0;
        let (nodes_before, mut nodes_of_best) = (searcher.nodes(), 0);
        for index in 0..self.count {
            let mut floor =
                if index < wanted { -Score::INFINITY } else { next.lines[wanted - 1].score };
            if with_alternatives && index > 0 {
                floor = floor.min(self.acceptable(next.lines[0].score, draft) - 1);
            }
            let line = self.lines[index];
            let child = Node::new(self.after(line.square));
            let (mut lower, nodes) = (floor, searcher.nodes());
            let outcome = if draft.reaches_end(self.board) {
                self.narrow(searcher, &child, line.score, &mut lower, draft.less(1))
            } else {
                aspire(searcher, &child, line.score, &mut lower, draft.less(1))
            };
            if outcome.is_err() && wanted == 1 && index > 0 {
                let found = Line { square: line.square, score: lower };
                self.promote(if lower > next.lines[0].score { found } else { next.lines[0] });
            }
            let score = outcome?;
            next.lines[index].score = score;
            // The first iteration's bounds are exact, and give the moves their order.
            if score > floor || draft.depth == 1 && !draft.reaches_end(self.board) {
                let place = next.lines().iter().take_while(|line| line.score >= score).count();
                next.lines[place..=index].rotate_right(1);
                next.scored += 1;
                if place == 0 {
                    nodes_of_best = searcher.nodes() - nodes;
                }
            }
        }
        next.rivalry = 64 - (64 * nodes_of_best / (searcher.nodes() - nodes_before).max(1)) as u32;
        next.changes =
            self.changes / 2 + 64 * u32::from(next.lines[0].square != self.lines[0].square);
        next.draft = draft;
        next.alternatives = if with_alternatives { next.shortlist(searcher)? } else { Squares(0) };
        *self = next;
        Ok(true)
    }

    /// The acceptable moves. In a proven loss or draw, those after which a slip is most likely.
    fn shortlist(&self, searcher: &mut Searcher) -> Outcome<Squares> {
        let best = self.lines[0].score;
        let floor = self.acceptable(best, self.draft);
        let acceptable: Squares = self
            .lines()
            .iter()
            .filter(|line| line.score >= floor)
            .map(|line| line.square)
            .collect();
        if !self.is_solved() || best > Score(0) || acceptable.len() == 1 {
            return Ok(acceptable);
        }
        let mut chances = [0; 64];
        for square in acceptable {
            chances[square.index()] = searcher.chance_of_slip(self.after(square), -best)?;
        }
        let highest = chances.into_iter().fold(0, u64::max);
        Ok(acceptable.filter(|square| chances[square.index()] == highest).collect())
    }

    fn after(&self, square: Square) -> Board {
        self.board.after(square, self.board.flips(square).0)
    }

    /// Makes `line` the answer, on the word of an unfinished iteration.
    fn promote(&mut self, line: Line) {
        if line.square != self.lines[0].square && !self.is_solved() {
            (self.lines[0], self.scored, self.alternatives) = (line, 1, Squares(0));
        }
    }

    /// A move's final margin if it is above `lower`, by null-window searches from a guess.
    /// `lower` follows what has been proven.
    fn narrow(
        &self,
        searcher: &mut Searcher,
        child: &Node,
        guess: Score,
        lower: &mut Score,
        draft: Draft,
    ) -> Outcome {
        let reach = if self.limits.outcome_only { 2 } else { 64 };
        let (floor, mut high) = (lower.even_floor(), reach);
        let mut low = floor.max(-reach);
        // A move that has to beat another seldom does, so that is the first question.
        let mut test = if floor < -reach { (guess + Score::DISC).even_floor() - 2 } else { floor };
        let mut passes = 0;
        while low < high {
            test = test.clamp(low, high - 2);
            let alpha = Score::from_discs(test);
            let score = searcher.value_of_child(child, alpha, alpha + 1, draft)?.even_floor();
            // Steps grow when the guess turns out to be far off.
            let stride = ((1 << (passes / 2).min(5)) - 1).min((high - low) / 8) * 2;
            passes += 1;
            if score > test {
                low = score.min(high);
                *lower = Score::from_discs(low);
                test = low + stride;
            } else {
                high = score.max(low);
                test = high - 2 - stride;
            }
        }
        Ok(Score::from_discs(high))
    }
}

/// A move's value if it is above `lower`, in a window that starts narrow.
/// `lower` follows what has been shown.
fn aspire(
    searcher: &mut Searcher,
    child: &Node,
    mut guess: Score,
    lower: &mut Score,
    draft: Draft,
) -> Outcome {
    let floor = *lower;
    if floor > -Score::INFINITY {
        guess = searcher.value_of_child(child, floor, floor + 1, draft)?;
        if guess <= floor || draft.depth == 0 {
            return Ok(guess);
        }
        *lower = guess;
    }
    let mut width = if draft.depth < 3 { Score::INFINITY.0 } else { ASPIRATION };
    let (mut alpha, mut beta) = (floor.max(guess - width), guess + width);
    loop {
        let score = searcher.value_of_child(child, alpha, beta, draft)?;
        width *= 2;
        if score >= beta {
            (*lower, beta) = (score, score + width);
        } else if score <= alpha && alpha > floor {
            alpha = floor.max(score - width);
        } else {
            return Ok(score);
        }
    }
}
