//! `outflank train ordering`: fitting the move ordering to the search's own costs.
//!
//! Walks down real search trees visit each node as often as its share of the work. Where some move
//! cuts, they record what every move costs. The fit then lowers the expected nodes up to the first
//! cut, as a share of what the old order spent.

use std::io::{self, Write};

use anyhow::Result;
use clap::value_parser;
use outflank::{
    Board, Engine, Limits, Score,
    eval::Model,
    ordering::{BOARD_TERMS, Question, ROWS, Row, SCALE, SERIES, TERMS, Trial},
};
use rand::{
    RngExt, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};
use rayon::prelude::*;

use super::{Fitting, samples, with_engines};
use crate::streams::Commentary;

const SERIES_NAMES: [&str; SERIES] = ["behind", "level", "ahead", "valued", "midgame"];
/// A row with fewer nodes also learns from the rows before it.
const ENOUGH_NODES: usize = 30_000;
/// A row with fewer nodes copies the row before it.
const FEWEST_NODES: usize = 200;
/// Nodes with fewer empties are not ordered by weights.
const FEWEST_EMPTIES: u8 = 6;
/// A rare disaster counts as this multiple of the old cost, so that it does not drown the rest.
const WORST_COST: f32 = 30.0;

/// Fit the move ordering to what the search spends on each move, on all cores
///
/// For each row of weights it prints the nodes spent up to a cut-off as a share of those that the
/// old weights spent, on nodes that were kept out of the fit. A row that gains nothing stays as it was.
#[derive(clap::Args)]
pub struct Ordering {
    #[command(flatten)]
    fitting: Fitting,
    /// How many searches to sample
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    positions: usize,
    /// The depth of the midgame searches
    #[arg(long, value_name = "D", default_value_t = 8, value_parser = value_parser!(u8).range(2..=15))]
    depth: u8,
    /// The most empty squares of the exact searches
    #[arg(long, value_name = "E", default_value_t = 18, value_parser = value_parser!(u32).range(12..=30))]
    exact: u32,
}

/// A move of a node where some move cuts.
struct Choice {
    terms: [i32; TERMS],
    cuts: bool,
    /// Its nodes, as a share of those that the old order spent on the whole node.
    cost: f32,
}

type CutNode = (Row, Vec<Choice>);

impl Ordering {
    pub(super) fn run(self) -> Result<()> {
        self.fitting.update(|model, random| {
            let boards = samples::positions(
                &self.fitting.shards,
                model,
                self.positions,
                random,
                |random| self.empties(random),
            )?;
            let seed: u64 = random.random();
            let walks = with_engines(model, &boards, |engine, index, &board| {
                self.sample(engine, model, board, &mut SmallRng::seed_from_u64(seed ^ index as u64))
            });
            let nodes: Vec<CutNode> = walks.into_iter().flatten().collect();
            let rows: Vec<_> = (0..SERIES * ROWS)
                .map(|index| Row { series: index / ROWS, depth: index % ROWS })
                .collect();
            let fits: Vec<_> = rows.par_iter().map(|&row| fit_row(&nodes, row)).collect();

            let mut out = Commentary(io::stdout().lock());
            writeln!(out, "series  depth    nodes  least cost  new cost")?;
            let old = model.ordering;
            for (Row { series, depth }, fit) in rows.into_iter().zip(fits) {
                if let Some(Fitted { weights, nodes, least, cost }) = fit {
                    let name = SERIES_NAMES[series];
                    writeln!(out, "{name:<8} {depth:>4} {nodes:>8} {least:>11.3} {cost:>9.3}")?;
                    // The deeper rows follow this one, until one has nodes of its own.
                    let rows = &mut model.ordering[series][depth..];
                    if cost < 1.0 {
                        rows.fill(weights);
                    } else {
                        rows.copy_from_slice(&old[series][depth..]);
                    }
                }
            }
            Ok(())
        })
    }

    fn empties(&self, random: &mut SmallRng) -> u32 {
        if random.random_bool(0.7) {
            // Each empty square more doubles the cost, so the largest endings are drawn least.
            self.exact - (random.random::<f32>().sqrt() * 6.0) as u32
        } else {
            random.random_range(self.exact.max(self.depth.into()) + 1..=52)
        }
    }

    /// Follows the searches that would bound a board's value from both sides.
    fn sample(
        &self,
        engine: &mut Engine,
        model: &Model,
        board: Board,
        random: &mut SmallRng,
    ) -> Vec<CutNode> {
        let depth = if board.empties() <= self.exact { board.empties() as u8 } else { self.depth };
        engine.clear();
        let value =
            engine.search(board, &Limits { depth: Some(depth.into()), ..Limits::default() }).score;
        // Most nodes of a real search are some way from the bound that they are tested against.
        let mut slack = || (random.random::<f32>().powi(2) * 12.0 * Score::DISC as f32) as i32;
        let mut open: Vec<_> = [value + slack(), value - 1 - slack()]
            .map(|alpha| Question { board, alpha, depth })
            .into();
        let mut nodes = Vec::new();
        while let Some(mut question) = open.pop() {
            if question.board.moves().is_empty() {
                question = Question {
                    board: question.board.pass(),
                    alpha: -question.alpha - 1,
                    ..question
                };
            }
            let lowest = if u32::from(question.depth) >= question.board.empties() {
                FEWEST_EMPTIES
            } else {
                1
            };
            if question.depth < lowest || question.alpha.discs().abs() >= 64.0 {
                continue;
            }
            let row = question.row();
            let mut trials: Vec<Trial> = question
                .board
                .moves()
                .filter_map(|square| engine.trial(question, square))
                .collect();
            trials.sort_by_key(|trial| {
                -priority(&trial.terms, &model.ordering[row.series][row.depth])
            });
            let cut = trials.iter().position(|trial| trial.cuts);
            let searched = &trials[..cut.map_or(trials.len(), |cut| cut + 1)];
            // Deeper nodes are cheaper, so the walk branches.
            for _ in 0..1 + usize::from(cut.is_none() && random.random_bool(0.9)) {
                open.extend(
                    searched.choose_weighted(random, |trial| trial.nodes).map(|trial| trial.reply),
                );
            }
            if cut.is_some() && trials.len() > 1 {
                let spent: f32 = searched.iter().map(|trial| trial.nodes as f32).sum();
                let choice = |&Trial { terms, cuts, nodes, .. }| Choice {
                    terms,
                    cuts,
                    cost: (nodes as f32 / spent).min(WORST_COST),
                };
                nodes.push((row, trials.iter().map(choice).collect()));
            }
        }
        nodes
    }
}

fn priority(terms: &[i32; TERMS], weights: &[i32; TERMS]) -> i64 {
    terms.iter().zip(weights).map(|(&term, &weight)| i64::from(term) * i64::from(weight)).sum()
}

struct Fitted {
    weights: [i32; TERMS],
    nodes: usize,
    least: f32,
    cost: f32,
}

fn fit_row(nodes: &[CutNode], row: Row) -> Option<Fitted> {
    let of_row = |row| nodes.iter().filter(move |node| node.0 == row).map(|node| &node.1[..]);
    let own: Vec<&[Choice]> = of_row(row).collect();
    if own.len() < FEWEST_NODES {
        return None;
    }
    let (validation, training) = own.split_at(own.len() / 8);
    // Deep nodes are dear and so few. The rows just below, with the same terms, double the number.
    let has_values = |node: &[Choice]| node.iter().any(|choice| choice.terms[BOARD_TERMS] != 0);
    let below = (0..row.depth).rev().flat_map(|depth| of_row(Row { depth, ..row }));
    let mut training = training.to_vec();
    let missing = ENOUGH_NODES.saturating_sub(training.len()).min(own.len());
    training.extend(below.filter(|node| has_values(node) == has_values(own[0])).take(missing));
    training.shuffle(&mut SmallRng::seed_from_u64(0));
    let weights = descend(&training).map(|weight| (weight * SCALE as f32).round() as i32);

    let mean = |cost: &dyn Fn(&[Choice]) -> f32| {
        validation.iter().map(|node| cost(node)).sum::<f32>() / validation.len() as f32
    };
    let least = mean(&|node| {
        node.iter().filter(|choice| choice.cuts).fold(1.0, |least, choice| choice.cost.min(least))
    });
    let cost = mean(&|node| {
        let mut order: Vec<&Choice> = node.iter().collect();
        order.sort_by_key(|choice| -priority(&choice.terms, &weights));
        order
            .split_inclusive(|choice| choice.cuts)
            .take(1)
            .flatten()
            .map(|choice| choice.cost)
            .sum()
    });
    Some(Fitted { weights, nodes: own.len(), least, cost })
}

/// Adam on the expected cost when moves are drawn without replacement, by the softmax of their
/// priorities. Then a cut is the first with the odds `own / cuts`, and a move that fails comes
/// before it with the odds `own / (own + cuts)`, where `cuts` sums over all the moves that cut.
fn descend(nodes: &[&[Choice]]) -> [f32; TERMS] {
    const BATCH: usize = 256;
    let steps = (nodes.len() / 4).min(3000);
    let (mut weights, mut mean, mut square) = ([0.0_f32; TERMS], [0.0; TERMS], [0.0; TERMS]);
    let (mut stream, mut odds) = (nodes.iter().cycle(), Vec::new());
    for step in 0..steps {
        let mut gradient = [0.0; TERMS];
        for node in stream.by_ref().take(BATCH) {
            odds.clear();
            odds.extend(node.iter().map(|choice| {
                choice
                    .terms
                    .iter()
                    .zip(weights)
                    .map(|(&term, weight)| term as f32 * weight)
                    .sum::<f32>()
            }));
            let highest = odds.iter().copied().fold(f32::MIN, f32::max);
            odds.iter_mut().for_each(|odds| *odds = (*odds - highest).max(-30.0).exp());
            let moves =
                |cuts| node.iter().zip(&odds).filter(move |(choice, _)| choice.cuts == cuts);
            let cuts: f32 = moves(true).map(|(_, odds)| odds).sum();
            let cut_cost: f32 = moves(true).map(|(choice, odds)| odds / cuts * choice.cost).sum();
            let failure_slope = |choice: &Choice, odds: f32| {
                choice.cost * odds / (odds + cuts) * cuts / (odds + cuts)
            };
            let failures: f32 =
                moves(false).map(|(choice, &odds)| failure_slope(choice, odds)).sum();
            for (choice, &odds) in node.iter().zip(&odds) {
                let slope = if choice.cuts {
                    odds / cuts * (choice.cost - cut_cost - failures)
                } else {
                    failure_slope(choice, odds)
                };
                gradient
                    .iter_mut()
                    .zip(choice.terms)
                    .for_each(|(sum, term)| *sum += slope * term as f32);
            }
        }
        let left = 1.0 - step as f32 / steps as f32;
        for term in 0..TERMS {
            // Values are in eighths of a disc, and overlap each other.
            let rate = if term < BOARD_TERMS { 0.02 } else { 0.0005 };
            mean[term] = 0.9 * mean[term] + 0.1 * gradient[term];
            square[term] = 0.99 * square[term] + 0.01 * gradient[term].powi(2);
            weights[term] -=
                left * (rate * mean[term] / (square[term].sqrt() + 1e-3) + 2e-3 * weights[term]);
        }
    }
    weights
}
