//! `outflank train calibrate`: measuring the evaluation against deeper searches.

use std::{
    io::{self, Write},
    sync::atomic::AtomicBool,
};

use anyhow::{Result, ensure};
use clap::value_parser;
use outflank::{Board, Engine, Limits, eval::Model};
use rand::RngExt;

use super::{
    Fitting, samples,
    scale::{self, Measured},
    with_engines,
};
use crate::streams::Commentary;

/// The fewest empties at which the solver cuts selectively.
const FEWEST_EMPTIES: u32 = 10;

/// Fit the evaluation's scale and ProbCut's margins to deeper searches, on all cores
#[derive(clap::Args)]
pub struct Calibrate {
    #[command(flatten)]
    fitting: Fitting,
    /// How many positions to search
    #[arg(long, value_name = "N", default_value_t = 4000)]
    positions: usize,
    /// The deepest midgame search
    #[arg(long, value_name = "D", default_value_t = 11, value_parser = value_parser!(u32).range(4..=20))]
    depth: u32,
    /// Solve the positions that have this many empty squares, or fewer
    #[arg(long, value_name = "E", default_value_t = 21, value_parser = value_parser!(u32).range(12..=30))]
    exact: u32,
}

/// The terms of a linear model of an error's logarithm.
type Terms = [f64; 7];

/// The last term alone depends on the gap, so that the model splits into the weights' two tables.
fn midgame_terms(empties: u32, shallow: u32, gap: u32) -> Terms {
    let (stage, sight) =
        (f64::from(empties.clamp(8, 56)) / 24.0 - 1.3, f64::from(shallow + 1).ln());
    [
        1.0,
        stage,
        stage * stage,
        stage.powi(3),
        sight,
        stage * sight,
        (f64::from(gap.max(2)) / 4.0).ln(),
    ]
}

/// Beyond the `solved` empties, the errors are taken to grow no further.
fn ending_terms(empties: u32, shallow: u32, solved: u32) -> Terms {
    let empties = empties.clamp(FEWEST_EMPTIES, solved + 3);
    let seen = f64::from(shallow.min(empties)) / f64::from(empties);
    [1.0, (f64::from(empties) / 16.0).ln(), seen, seen * seen, f64::from(shallow == 0), 0.0, 0.0]
}

impl Calibrate {
    pub(super) fn run(self) -> Result<()> {
        self.fitting.update(|model, random| {
            let boards = samples::positions(
                &self.fitting.shards,
                model,
                self.positions,
                random,
                |random| random.random_range(FEWEST_EMPTIES..=56),
            )?;
            let mut measured = with_engines(model, &boards, |engine, _, &board| {
                self.measure(engine, model, board)
            });
            scale::calibrate(model, &mut measured);
            let (mut midgame, mut ending) = (Vec::new(), Vec::new());
            for Measured { empties, by_depth, exact } in measured {
                for (shallow, value) in (0..).zip(&by_depth) {
                    // A probe has the parity of the search that it stands in for, and is far shallower.
                    let deeper = (0..)
                        .zip(&by_depth)
                        .skip(shallow as usize + 2)
                        .step_by(2)
                        .filter(|&(deep, _)| deep >= 2 * shallow);
                    midgame.extend(deeper.map(|(deep, other)| {
                        (midgame_terms(empties, shallow, deep - shallow), other - value)
                    }));
                    ending.extend(
                        exact.filter(|_| 2 * shallow <= empties).map(|exact| {
                            (ending_terms(empties, shallow, self.exact), exact - value)
                        }),
                    );
                }
            }
            ensure!(
                !midgame.is_empty() && !ending.is_empty(),
                "too few positions: play more games, or raise --positions"
            );
            self.tabulate(model, &fit_deviation(&midgame), &fit_deviation(&ending));
            let mut out = Commentary(io::stdout().lock());
            writeln!(out, "Standard deviations in eighths of a disc, for probes of 0 to 7 plies:")?;
            for empties in [16, 24, 32, 40, 48] {
                let errors = &model.errors;
                writeln!(
                    out,
                    "{empties} empties: {:?} from 4 plies more, {:?} from the end",
                    &errors.midgame[empties][..8],
                    &errors.ending[empties][..8]
                )?;
            }
            Ok(())
        })
    }

    fn measure(&self, engine: &mut Engine, model: &Model, board: Board) -> Measured {
        let empties = board.empties();
        let mut by_depth = vec![model.value(board).0.into()];
        // With a limit on nodes, a search skips no depth.
        let limits = Limits {
            depth: Some(self.depth.min(empties - 1)),
            nodes: Some(u64::MAX),
            ..Limits::default()
        };
        engine.clear();
        engine.search_with(board, &limits, &AtomicBool::new(false), &mut |report| {
            by_depth.push(report.score.0.into())
        });
        let exact = (empties <= self.exact)
            .then(|| engine.search(board, &Limits::default()).score.0.into());
        Measured { empties, by_depth, exact }
    }

    fn tabulate(&self, model: &mut Model, midgame: &Terms, ending: &Terms) {
        let errors = &mut model.errors;
        for (empties, (midgame_row, ending_row)) in
            (0..).zip(errors.midgame.iter_mut().zip(&mut errors.ending))
        {
            for (shallow, (to_deeper, to_end)) in (0..).zip(midgame_row.iter_mut().zip(ending_row))
            {
                *to_deeper = deviation(midgame, &midgame_terms(empties, shallow, 4)).ceil() as u8;
                *to_end =
                    deviation(ending, &ending_terms(empties, shallow, self.exact)).ceil() as u8;
            }
        }
        for (gap, growth) in (0..).zip(&mut errors.growth) {
            let ratio = deviation(midgame, &midgame_terms(32, 0, gap))
                / deviation(midgame, &midgame_terms(32, 0, 4));
            *growth = (64.0 * ratio).round() as u8;
        }
    }
}

fn deviation(weights: &Terms, terms: &Terms) -> f64 {
    weights.iter().zip(terms).map(|(weight, term)| weight * term).sum::<f64>().exp()
}

/// The weights under which normal errors are most likely, by gradient descent.
fn fit_deviation(errors: &[(Terms, f64)]) -> Terms {
    let steps = (100 * errors.len()).min(4_000_000);
    let mut weights = [3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
    for (step, (terms, error)) in errors.iter().cycle().take(steps).enumerate() {
        // Rare huge errors would widen every margin, so they count as three deviations.
        let surprise = (error / deviation(&weights, terms)).powi(2).min(9.0) - 1.0;
        let rate = 2e-3 * (1.0 - step as f64 / steps as f64).powi(3);
        weights.iter_mut().zip(terms).for_each(|(weight, term)| *weight += rate * surprise * term);
    }
    weights
}
