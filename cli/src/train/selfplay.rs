//! `outflank train selfplay`.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::value_parser;
use outflank::{Board, Engine, Host, Limits, Score, Settings, Square, eval::Model};
use rand::prelude::*;

use super::{
    progress_bar,
    shard::{Recipe, Step, Writer},
};
use crate::weights_file;

/// Each game draws its share of hasty moves from 0 to this.
const MOST_HASTE: f64 = 0.7;
/// A hasty move that looks this many discs worse than another is e times less likely.
const HASTE_TEMPERATURE: f64 = 2.5;

/// Play games on one core and append them to DIR/SEED.shard
///
/// Run it once for each core or machine, each with its own seed. The same command resumes a shard.
#[derive(clap::Args)]
pub struct SelfPlay {
    /// The folder of the shards
    #[arg(long, value_name = "DIR", default_value = "selfplay")]
    out: PathBuf,
    /// Decides the games, and names the shard
    #[arg(long, value_name = "N")]
    seed: u64,
    /// Stop when the shard has this many games
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    games: u64,
    /// The plies of each midgame search
    #[arg(long, value_name = "D", default_value_t = 6, value_parser = value_parser!(u32).range(1..=30))]
    depth: u32,
    /// Solve positions with this many empty squares, or fewer
    #[arg(long, value_name = "E", default_value_t = 14, value_parser = value_parser!(u32).range(1..=30))]
    exact: u32,
    /// Play with these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl SelfPlay {
    pub(super) fn run(self) -> Result<()> {
        let weights = weights_file::load(self.weights.as_deref())?;
        let recipe = Recipe {
            seed: self.seed,
            depth: self.depth,
            exact: self.exact,
            weights: weights.0.checksum,
        };
        let path = self.out.join(format!("{}.shard", self.seed));
        let play = || -> Result<()> {
            fs::create_dir_all(&self.out)?;
            let mut shard = Writer::open(&path, recipe)?;
            let mut engine = Engine::new(Host::system(), weights, Settings::default());
            let bar = progress_bar("games", self.games).with_position(shard.games);
            while shard.games < self.games {
                shard.append(&play_game(&mut engine, weights.0, recipe, shard.games))?;
                bar.inc(1);
            }
            Ok(())
        };
        play().with_context(|| format!("cannot add to {}", path.display()))
    }
}

/// Where a game leaves the search's moves, after its random opening.
#[derive(Clone, Copy)]
enum Style {
    /// Only by hasty moves.
    Sound,
    /// Whoever leads makes mistakes, which keeps the game close and varied.
    Close,
    /// One side plays like a student's program: at random, or for the most discs.
    Lopsided { weak_side_starts: bool, greedy: bool },
}

impl Style {
    fn choose(random: &mut SmallRng) -> Self {
        match random.random_range(0..20) {
            0 => Self::Lopsided { weak_side_starts: random.random(), greedy: random.random() },
            1..=5 => Self::Sound,
            _ => Self::Close,
        }
    }

    fn mistake(
        self,
        board: Board,
        value: Score,
        starter_moves: bool,
        random: &mut SmallRng,
    ) -> Option<Square> {
        let (chance, greedy) = match self {
            Self::Close if value > Score::from_discs(6) => ((value.discs() / 70.0).min(0.6), false),
            Self::Lopsided { weak_side_starts, greedy } if weak_side_starts == starter_moves => {
                (0.6, greedy)
            }
            _ => return None,
        };
        if !random.random_bool(chance) {
            None
        } else if greedy {
            board.moves().max_by_key(|&square| board.flips(square).len())
        } else {
            board.moves().choose(random)
        }
    }
}

/// A move that looks good without a search. Most positions that a search evaluates come after such
/// a move, and a model that has seen only sound play misjudges them.
fn hasty_move(model: &Model, board: Board, random: &mut SmallRng) -> Option<Square> {
    let appeal = |square| {
        let child = board.play(square).expect("the move is legal");
        let value =
            if child.moves().is_empty() { model.value(child.pass()) } else { -model.value(child) };
        (value.discs() / HASTE_TEMPERATURE).exp()
    };
    let moves: Vec<_> = board.moves().map(|square| (square, appeal(square))).collect();
    moves.choose_weighted(random, |&(_, appeal)| appeal).ok().map(|&(square, _)| square)
}

fn play_game(engine: &mut Engine, model: &Model, recipe: Recipe, number: u64) -> Vec<Step> {
    let mut random =
        SmallRng::seed_from_u64(SmallRng::seed_from_u64(recipe.seed).random::<u64>() ^ number);
    let style = Style::choose(&mut random);
    let opening = random.random_range(6..=if matches!(style, Style::Sound) { 10 } else { 14 });
    let haste = random.random_range(0.0..MOST_HASTE);
    let (mut board, mut starter_moves, mut steps) = (Board::START, true, Vec::new());
    engine.clear();
    while !board.is_over() {
        if board.moves().is_empty() {
            (board, starter_moves) = (board.pass(), !starter_moves);
        }
        let depth = (board.empties() > recipe.exact).then_some(recipe.depth);
        let report = engine.search(board, &Limits { depth, ..Limits::default() });
        let mistake = if steps.len() < opening {
            board.moves().choose(&mut random)
        } else {
            let mistake = style.mistake(board, report.score, starter_moves, &mut random);
            mistake.or_else(|| {
                random.random_bool(haste).then(|| hasty_move(model, board, &mut random))?
            })
        };
        let square = mistake.or(report.best).expect("the side to move has a move");
        steps.push(Step {
            square,
            value: report.score,
            exact: report.exact,
            strayed: Some(square) != report.best,
        });
        (board, starter_moves) = (board.play(square).expect("the move is legal"), !starter_moves);
    }
    steps
}
