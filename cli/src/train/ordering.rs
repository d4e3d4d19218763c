//! `outflank train ordering`: fitting the move ordering to the search's own costs.
//!
//! Walks down real search trees give nodes where some move cuts, with what every move costs. The
//! fit lowers the expected nodes up to the first cut, as a multiple of the cheapest cut's nodes.

use std::io::{self, Write};

use anyhow::Result;
use clap::value_parser;
use outflank::{
    Board, Engine, Limits, Score,
    ordering::{BOARD_TERMS, ENDING_ROWS, Question, ROWS, TERMS, Trial},
};
use rand::{
    Rng, SeedableRng,
    rngs::SmallRng,
    seq::{IndexedRandom, SliceRandom},
};
use rayon::prelude::*;

use super::{Fitting, samples, with_engines};

/// The weights' fixed point: this is one unit of log odds.
const SCALE: f32 = 4096.0;
/// The most nodes that one row learns from.
const ROW_NODES: usize = 60_000;
/// A row with fewer nodes also learns from the rows before it.
const ENOUGH_NODES: usize = 12_000;
/// A row with fewer nodes copies the row before it.
const FEWEST_NODES: usize = 200;
/// Nodes with fewer empties are not ordered by weights.
const FEWEST_EMPTIES: u8 = 5;

/// Fit the move ordering to what the search spends on each move, on all cores
///
/// For each row of weights it prints the nodes spent up to a cut-off, as a multiple of the least
/// possible, on nodes that were kept out of the fit.
#[derive(clap::Args)]
pub struct Ordering {
    #[command(flatten)]
    fitting: Fitting,
    /// How many searches to sample
    #[arg(long, value_name = "N", default_value_t = 2000)]
    positions: usize,
    /// The depth of the midgame searches
    #[arg(long, value_name = "D", default_value_t = 10, value_parser = value_parser!(u8).range(2..=15))]
    depth: u8,
    /// The empty squares of the exact searches
    #[arg(long, value_name = "E", default_value_t = 20, value_parser = value_parser!(u32).range(12..=30))]
    exact: u32,
}

/// A node where at least one move cuts.
struct CutNode {
    row: usize,
    trials: Vec<Trial>,
}

impl Ordering {
    pub(super) fn run(self) -> Result<()> {
        self.fitting.update(|model, random| {
            let boards =
                samples::positions(&self.fitting.shards, self.positions, random, |random| {
                    if random.random_bool(0.7) {
 // Each empty square more doubles the cost, so the largest endings are drawn least.
 self.exact - (random.random::<f32>().sqrt() * 6.0) as u32
 } else { random.random_range(self.exact.max(self.depth.into()) + 1..=52) }
})?;
            let seed: u64 = random.random();
            let walks = with_engines(model, &boards, |engine, index, &board| {
                self.sample(engine, board, &mut SmallRng::seed_from_u64(seed ^ index as u64))
            });
            let mut nodes: Vec<CutNode> = walks.into_iter().flatten().collect();
            nodes.shuffle(random);
            let fits: Vec<_> = (0..ROWS)
                .into_par_iter()
                .map(|row| fit_row(&nodes, row, &model.ordering[row]))
                .collect();

            let mut out = io::stdout().lock();
            writeln!(out, "row            nodes  cost before  cost after")?;
            for (row, fit) in fits.into_iter().enumerate() {
                if let Some(Fitted { weights, nodes, before, after }) = fit {
                    let name = row
                        .checked_sub(ENDING_ROWS)
                        .map_or(format!("{row} empties"), |depth| format!("depth {depth}"));
                    writeln!(out, "{name:<11} {nodes:>8} {before:>12.3} {after:>11.3}")?;
                    model.ordering[row..if row < ENDING_ROWS { ENDING_ROWS } else { ROWS }]
                        .fill(weights);
                }
            }
            Ok(())
        })
    }

    /// Follows the searches that would prove a board's value.
    fn sample(&self, engine: &mut Engine, board: Board, random: &mut SmallRng) -> Vec<CutNode> {
        let depth = if board.empties() <= self.exact { board.empties() as u8 } else { self.depth };
        engine.clear();
        let value =
            engine.search(board, &Limits { depth: Some(depth.into()), ..Limits::default() }).score;
        // Most nodes of a real search are some way from the bound that they are tested against.
        let mut slack = || (random.random::<f32>().powi(2) * 8.0 * Score::DISC as f32) as i32;
        let mut open: Vec<_> = [value + slack(), value - 1 - slack()].map(|alpha| Question { board, alpha, depth }).into();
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
            let trials: Vec<Trial> = question
                .board
                .moves()
                .filter_map(|square| engine.trial(question, square))
                .collect();
            // A path is as likely as its share of the work. Deeper nodes are cheaper, so take more.
            if trials.iter().any(|trial| trial.cuts) {
                let cheap_cut =
                    |trial: &Trial| if trial.cuts { (trial.nodes as f32).powi(-2) } else { 0.0 };
                open.extend(trials.choose_weighted(random, cheap_cut).map(|trial| trial.reply));
                nodes.extend((trials.len() > 1).then_some(CutNode { row: question.row(), trials }));
            } else {
                for _ in 0..1 + usize::from(random.random_bool(0.6)) {
                    open.extend(
                        trials
                            .choose_weighted(random, |trial| trial.nodes)
                            .map(|trial| trial.reply),
                    );
                }
            }
        }
        nodes
    }
}

struct Fitted {
    weights: [i32; TERMS],
    nodes: usize,
    before: f32,
    after: f32,
}

fn fit_row(nodes: &[CutNode], row: usize, old: &[i32; TERMS]) -> Option<Fitted> {
    let of_row = |row| nodes.iter().filter(move |node| node.row == row).map(|node| &node.trials[..]).take(ROW_NODES);
    let own: Vec<&[Trial]> = of_row(row).collect();
    if own.len() < FEWEST_NODES {
        return None;
    }
    let (validation, training) = own.split_at(own.len() / 5);
    // Deep nodes are dear and so few. The rows just below, with the same terms, make up the number.
    let first_row = if row < ENDING_ROWS { 0 } else { ENDING_ROWS };
    let has_values = |trials: &[Trial]| trials.iter().any(|trial| trial.terms[BOARD_TERMS] != 0);
    let below = (first_row..row).rev().flat_map(of_row).filter(|trials| has_values(trials) == has_values(own[0]));
    let mut training = training.to_vec();
    training.extend(below.take(ENOUGH_NODES.saturating_sub(training.len())));
    training.shuffle(&mut SmallRng::seed_from_u64(0));
    let weights = descend(&training).map(|weight| (weight * SCALE).round() as i32);
    let cost = |weights| {
        validation.iter().map(|trials| cost(trials, weights)).sum::<f32>() / validation.len() as f32
    };
    Some(Fitted { weights, nodes: own.len(), before: cost(old), after: cost(&weights) })
}

fn cheapest_cut(trials: &[Trial]) -> f32 {
    trials.iter().filter(|trial| trial.cuts).map(|trial| trial.nodes).min().unwrap_or(1) as f32
}

/// Rare disasters count as this multiple of the cheapest cut, so that they do not drown the rest.
const WORST_COST: f32 = 30.0;

fn cost(trials: &[Trial], weights: &[i32; TERMS]) -> f32 {
    let mut order: Vec<&Trial> = trials.iter().collect();
    order.sort_by_key(|trial| {
        -trial
            .terms
            .iter()
            .zip(weights)
            .map(|(&term, &weight)| i64::from(term) * i64::from(weight))
            .sum::<i64>()
    });
    let searched = order.iter().position(|trial| trial.cuts).unwrap_or(0);
    (order[..=searched].iter().map(|trial| trial.nodes as f32).sum::<f32>() / cheapest_cut(trials))
        .min(WORST_COST)
}

/// Adam on the expected cost when moves are drawn without replacement, by the softmax of their
/// priorities. Then a cut is the first with the odds `own / cuts`, and a move that fails comes
/// before it with the odds `own / (own + cuts)`, where `cuts` sums over all the moves that cut.
fn descend(nodes: &[&[Trial]]) -> [f32; TERMS] {
    const BATCH: usize = 64;
    let steps = (nodes.len() / 4).min(6000);
    let (mut weights, mut mean, mut square) = ([0.0_f32; TERMS], [0.0; TERMS], [0.0; TERMS]);
    let mut stream = nodes.iter().cycle();
    for step in 0..steps {
        let mut gradient = [0.0; TERMS];
        for trials in stream.by_ref().take(BATCH) {
            let priority = |trial: &Trial| {
                trial
                    .terms
                    .iter()
                    .zip(weights)
                    .map(|(&term, weight)| term as f32 * weight)
                    .sum::<f32>()
            };
            let mut odds: Vec<f32> = trials.iter().map(priority).collect();
            let highest = odds.iter().copied().fold(f32::MIN, f32::max);
            odds.iter_mut().for_each(|odds| *odds = (*odds - highest).max(-30.0).exp());
            let least = cheapest_cut(trials);
            let moves = || {
                trials.iter().zip(&odds).map(|(trial, &odds)| {
                    (trial, odds, (trial.nodes as f32 / least).min(WORST_COST))
                })
            };
            let cuts: f32 = moves().filter(|it| it.0.cuts).map(|it| it.1).sum();
            let cut_cost: f32 =
                moves().filter(|it| it.0.cuts).map(|(_, odds, cost)| odds / cuts * cost).sum();
            let failure_slope =
                |odds: f32, cost: f32| cost * odds / (odds + cuts) * cuts / (odds + cuts);
            let failures: f32 = moves()
                .filter(|it| !it.0.cuts)
                .map(|(_, odds, cost)| failure_slope(odds, cost))
                .sum();
            for (trial, odds, cost) in moves() {
                let slope = if trial.cuts {
                    odds / cuts * (cost - cut_cost - failures)
                } else {
                    failure_slope(odds, cost)
                };
                gradient
                    .iter_mut()
                    .zip(trial.terms)
                    .for_each(|(sum, term)| *sum += slope * term as f32);
            }
        }
        let left = 1.0 - step as f32 / steps as f32;
        for term in 0..TERMS {
            // Values are in eighths of a disc, and overlap each other.
            let rate = if term < BOARD_TERMS { 0.02 } else { 0.0004 };
            mean[term] = 0.9 * mean[term] + 0.1 * gradient[term];
            square[term] = 0.99 * square[term] + 0.01 * gradient[term].powi(2);
            weights[term] -= rate * left * mean[term] / (square[term].sqrt() + 1e-3)
                + 1e-3 * left * weights[term];
        }
    }
    weights
}
