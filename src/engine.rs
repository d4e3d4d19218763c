//! The engine: it owns the tables, and runs a search on its threads.

use core::{sync::atomic::AtomicBool, time::Duration};

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Backend, Board, Book, Clock, Host, Limits, Line, Score, Square, Squares, Weights,
    host::{Block, Job, MAX_THREADS},
    search::{Budget, Question, Root, SOLO_NODES, Searcher, Slots, Table, Team, Trail, Trial},
    simd::Cpu,
};

/// How an engine is set up.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The threads of a search, of which at most 64 are used.
    pub threads: usize,
    /// The most memory for the shared table. The engine makes do with what it can get.
    pub table_bytes: usize,
    /// The seed of all random choices.
    pub seed: u64,
    /// `None`, or one that the CPU lacks, chooses the fastest.
    pub backend: Option<Backend>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: 1, table_bytes: 64 << 20, seed: 0, backend: None }
    }
}

/// What a search found.
#[derive(Clone, Copy, Debug)]
pub struct Report {
    /// The move to play, or `None` if the side to move has none.
    pub best: Option<Square>,
    /// The position's value for the side to move.
    pub score: Score,
    /// Whether `score` is the proven result of perfect play.
    pub exact: bool,
    /// The plies of the last finished iteration.
    pub depth: u32,
    /// How sure that iteration was of each cut, in percent. 100 is a proof, and 0 a book move.
    pub confidence: u8,
    /// The nodes of all threads.
    pub nodes: u64,
    /// Wall time.
    pub elapsed: Duration,
    lines: [Line; 64],
    line_count: usize,
}

impl Report {
    /// As many of the best moves as the limits asked for, best first.
    pub fn lines(&self) -> &[Line] {
        &self.lines[..self.line_count]
    }

    fn game_over(board: Board) -> Self {
        let score = Score::from_discs(board.final_margin());
        let lines = [Line { square: Square::wrapping(0), score }; 64];
        Self {
            best: None,
            score,
            exact: true,
            depth: 0,
            confidence: 100,
            nodes: 0,
            elapsed: Duration::ZERO,
            lines,
            line_count: 0,
        }
    }
}

/// Searches positions, and keeps its tables from one search to the next.
pub struct Engine<'w> {
    host: Host,
    weights: Weights<'w>,
    book: Book<'w>,
    cpu: Cpu,
    table: Table,
    caches: Block<Slots>,
    trails: Block<Trail>,
    random: SmallRng,
}

#[cfg(feature = "std")]
impl Engine<'static> {
    /// An engine on the operating system's host, with the embedded weights.
    pub fn standard(settings: Settings) -> Self {
        Self::new(Host::system(), Weights::embedded(), settings)
    }
}

impl<'w> Engine<'w> {
    /// Makes an engine. With a table of 0 bytes and one thread, it allocates nothing.
    pub fn new(host: Host, weights: Weights<'w>, settings: Settings) -> Self {
        let threads = settings.threads.clamp(1, MAX_THREADS);
        Self {
            host,
            weights,
            book: Book::embedded(),
            cpu: Cpu::choose(settings.backend),
            caches: Block::at_most(host, if settings.table_bytes > 0 { threads } else { 0 }),
            trails: Block::at_most(host, if threads > 1 { threads } else { 0 }),
            table: Table::new(host, settings.table_bytes),
            random: SmallRng::seed_from_u64(settings.seed),
        }
    }

    /// The same engine with another book than the embedded one.
    #[must_use]
    pub fn with_book(self, book: Book<'w>) -> Self {
        Self { book, ..self }
    }

    /// Forgets earlier searches, at no cost.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Searches until a limit is reached or the position is solved.
    pub fn search(&mut self, board: Board, limits: &Limits) -> Report {
        self.search_with(board, limits, &AtomicBool::new(false), &mut |_| {})
    }

    /// Like `search`, but stops soon after `stop` is set, and reports each finished iteration.
    /// It always finishes the first, so there is always a move to play.
    pub fn search_with(
        &mut self,
        board: Board,
        limits: &Limits,
        stop: &AtomicBool,
        progress: &mut impl FnMut(&Report),
    ) -> Report {
        if let Some(report) = self.book_move(board, limits) {
            return report;
        }
        let started = self.host.now();
        let mut report = Report::game_over(board);
        let passes = board.moves().is_empty();
        let searched = if passes { board.pass() } else { board };
        if searched.moves().is_empty() {
            return report;
        }
        let threads = limits.useful_threads(self.trails.len());
        self.table.begin_search(limits.useful_table_bytes(board, threads));
        self.trails.iter_mut().for_each(Trail::reset);
        let host = &self.host;
        let deadline = limits.time.map(|time| started.saturating_add(time.limit));
        let team = Team {
            model: self.weights.0,
            table: &self.table,
            cpu: self.cpu,
            trails: if threads > 1 { &self.trails } else { &[] },
            budget: Budget { host, deadline, nodes: limits.nodes, stop },
            done: AtomicBool::new(false),
        };
        let mut caches = self.caches.iter_mut();
        let mut searcher = Searcher::new(&team, 0, caches.next());
        let mut root = Root::new(searched, *limits);

        let mut summarise = |root: &Root, searcher: &Searcher| {
            let best = root.lines()[0];
            report.best = (!passes).then_some(best.square);
            report.score = if passes { -best.score } else { best.score };
            report.exact = root.is_solved() && (!limits.outcome_only || best.score == Score(0));
            (report.depth, report.confidence) = (root.depth(), root.confidence());
            (report.nodes, report.elapsed) =
                (searcher.team_nodes(), host.now().saturating_sub(started));
            report.line_count =
                if passes { 0 } else { root.lines().len().min(limits.lines.max(1)) };
            report.lines.iter_mut().zip(root.lines()).for_each(|(kept, line)| *kept = *line);
            report
        };
        // Runs one iteration, and says whether to go on.
        let mut iterate = |root: &mut Root, searcher: &mut Searcher| {
            matches!(root.deepen(searcher), Ok(true)) && {
                let report = summarise(root, searcher);
                progress(&report);
                !searcher.is_spent()
                    && limits.time.is_none_or(|time| report.elapsed < time.due(root.doubt()))
            }
        };
        while iterate(&mut root, &mut searcher) {
            if team.trails.len() > 1 && (searcher.nodes() >= SOLO_NODES || root.is_about_to_grow())
            {
                let start = root.clone();
                let mut helpers: [_; MAX_THREADS] = core::array::from_fn(|index| Helper {
                    team: &team,
                    root: &start,
                    member: index + 1,
                    cache: caches.next(),
                });
                let helpers = helpers.iter_mut().take(team.trails.len() - 1);
                host.run_beside(helpers, &team.done, || while iterate(&mut root, &mut searcher) {});
                break;
            }
        }
        summarise(&root, &searcher);
        if limits.vary && !passes {
            report.best = self.choose(root.alternatives());
        }
        report
    }

    fn book_move(&mut self, board: Board, limits: &Limits) -> Option<Report> {
        if !limits.vary || limits.depth.is_some() || !limits.excluded.is_empty() {
            return None;
        }
        let moves = self.book.moves(board, limits.expected_depth()?, &mut self.random);
        let square = self.choose(moves)?;
        let line = Line { square, score: self.book.value(board, square)? };
        Some(Report {
            best: Some(square),
            score: line.score,
            exact: false,
            depth: self.book.page(board)?.sight.into(),
            confidence: 0,
            lines: [line; 64],
            line_count: 1,
            ..Report::game_over(board)
        })
    }

    fn choose(&mut self, mut squares: Squares) -> Option<Square> {
        let count = squares.len().max(1) as u32;
        squares.nth(self.random.random_range(0..count) as usize)
    }

    /// Searches one legal move alone, on one thread and with nothing remembered, to train the
    /// move ordering.
    pub fn trial(&mut self, question: Question, square: Square) -> Option<Trial> {
        let limits = Limits { depth: Some(question.depth.into()), ..Limits::default() };
        self.table.clear();
        self.table.begin_search(limits.useful_table_bytes(question.board, 1));
        let stop = AtomicBool::new(false);
        let team = Team {
            model: self.weights.0,
            table: &self.table,
            cpu: self.cpu,
            trails: &[],
            budget: Budget { host: &self.host, deadline: None, nodes: None, stop: &stop },
            done: AtomicBool::new(false),
        };
        Searcher::new(&team, 0, None).trial(question, square).ok()
    }

    /// The play that the last search expects, from `first` on. `None` is a pass.
    pub fn line(&self, mut board: Board, first: Square) -> impl Iterator<Item = Option<Square>> {
        let mut first = Some(first);
        core::iter::from_fn(move || {
            if board.moves().is_empty() {
                board = board.pass();
                return self.table.probe(board)?.best.map(|_| None);
            }
            let square = first.take().or_else(|| self.table.probe(board)?.best)?;
            board = board.play(square)?;
            Some(Some(square))
        })
    }
}

/// A further thread, which runs the same iterations as the first and reports only to the table.
struct Helper<'a> {
    team: &'a Team<'a>,
    root: &'a Root,
    member: usize,
    cache: Option<&'a mut Slots>,
}

impl Job for Helper<'_> {
    fn run(&mut self) {
        let mut searcher = Searcher::new(self.team, self.member, self.cache.take());
        let mut root = self.root.clone();
        while let Ok(true) = root.deepen(&mut searcher) {}
        searcher.report_nodes();
    }
}

/// The most table memory for one call of the course's team.
const TEAM_TABLE_BYTES: usize = 256 << 20;

/// One move under the course's rules: it allocates, searches, joins its threads and frees.
/// Setting `stop` ends the search on every thread.
pub fn team_move(
    host: Host,
    weights: Weights,
    board: Board,
    seconds_left: i32,
    stop: &AtomicBool,
) -> Option<Square> {
    let mut moves = board.moves();
    if moves.len() <= 1 {
        return moves.next();
    }
    let limits = Limits::for_game(board, Clock::Ticks(seconds_left));
    // On a short clock, threads, tables and even asking the CPU what it is cost too much.
    let threads = if limits.time.is_some() { host.cores.min(MAX_THREADS) } else { 1 };
    let (table_bytes, backend) = match limits.depth {
        Some(_) => (0, Some(Backend::Portable)),
        None => (limits.useful_table_bytes(board, threads).min(TEAM_TABLE_BYTES), None),
    };
    Engine::new(host, weights, Settings { threads, table_bytes, seed: host.seed, backend })
        .search_with(board, &limits, stop, &mut |_| {})
        .best
}
