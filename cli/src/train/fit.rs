//! `outflank train fit`.

use std::io::{self, Write};

use anyhow::Result;
use clap::value_parser;
use outflank::eval::Model;
use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::SliceRandom};
use rayon::prelude::*;

use super::{
    Fitting,
    learner::Learner,
    progress_bar,
    samples::{self, Sample, Split},
    shard::{self, Block},
};
use crate::streams::Commentary;

/// The blocks that a thread shuffles together and learns from before the threads' models are
/// averaged: about a million positions.
const ROUND_BLOCKS: usize = 96;
/// Enough for errors that are good to a hundredth of a disc.
const VALIDATION_SAMPLES: usize = 1_000_000;

/// Fit the evaluation to self-play games, on all cores
///
/// It goes on from --weights, and prints the mean absolute error in discs on games that were kept
/// out of the fit. Run `calibrate` next.
#[derive(clap::Args)]
pub struct Fit {
    #[command(flatten)]
    fitting: Fitting,
    /// Passes over the games
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u32).range(1..=1000))]
    epochs: u32,
    /// How much a label follows the rest of its game rather than its own search, in percent
    #[arg(long, value_name = "PERCENT", default_value_t = 80, value_parser = value_parser!(u8).range(..=100))]
    outcome: u8,
    /// The size of the first steps, in percent. Less keeps more of what --weights learned elsewhere
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = value_parser!(u8).range(1..=100))]
    rate: u8,
}

impl Fit {
    pub(super) fn run(self) -> Result<()> {
        self.fitting.update(|model, random| {
            let blocks = shard::blocks(&self.fitting.shards)?;
            let validation = self.validation(blocks.clone(), random)?;
            let before = errors(model, &validation);
            self.learn(model, blocks, random)?.export(model);
            let mut out = Commentary(io::stdout().lock());
            writeln!(out, "empties  positions  error before  error after")?;
            for ((name, count, before), (_, _, after)) in
                before.into_iter().zip(errors(model, &validation))
            {
                writeln!(out, "{name:<7} {count:>10} {before:>13.3} {after:>12.3}")?;
            }
            Ok(())
        })
    }

    fn outcome_weight(&self) -> f32 {
        f32::from(self.outcome) / 100.0
    }

    fn validation(&self, mut blocks: Vec<Block>, random: &mut SmallRng) -> Result<Vec<Sample>> {
        blocks.shuffle(random);
        let mut validation = Vec::new();
        while let Some(block) = blocks.pop().filter(|_| validation.len() < VALIDATION_SAMPLES) {
            samples::read(&block, Split::Validation, self.outcome_weight(), &mut validation)?;
        }
        Ok(validation)
    }

    /// Each thread descends on its own copy of the model, so a run repeats exactly.
    fn learn(
        &self,
        model: &Model,
        mut blocks: Vec<Block>,
        random: &mut SmallRng,
    ) -> Result<Learner> {
        let threads = rayon::current_num_threads().min(blocks.len().div_ceil(ROUND_BLOCKS));
        let mut learners = vec![Learner::new(model, random); threads];
        let bar = progress_bar("blocks", blocks.len() as u64 * u64::from(self.epochs));
        let (mut done, total) = (0, blocks.len() as f32 * self.epochs as f32);
        for _ in 0..self.epochs {
            blocks.shuffle(random);
            let rounds = blocks.len().div_ceil(ROUND_BLOCKS * threads);
            for round in blocks.chunks(blocks.len().div_ceil(rounds)) {
                let rate = |done| f32::from(self.rate) / 100.0 * (1.0 - done as f32 / total);
                let rates = [rate(done), rate(done + round.len())];
                let seed: u64 = random.random();
                learners.par_iter_mut().enumerate().try_for_each(
                    |(thread, learner)| -> Result<()> {
                        let mut samples = Vec::new();
                        for block in round.iter().skip(thread).step_by(threads) {
                            samples::read(
                                block,
                                Split::Training,
                                self.outcome_weight(),
                                &mut samples,
                            )?;
                        }
                        let mut random = SmallRng::seed_from_u64(seed ^ thread as u64);
                        samples.shuffle(&mut random);
                        learner.learn(&samples, rates);
                        Ok(())
                    },
                )?;
                Learner::average(&mut learners);
                done += round.len();
                bar.set_position(done as u64);
            }
        }
        Ok(learners.swap_remove(0))
    }
}

/// The name, the count and the mean absolute error of each phase of the game, then of all.
fn errors(model: &Model, samples: &[Sample]) -> Vec<(String, usize, f64)> {
    let phases = (0..6).map(|phase| {
        (format!("{}-{}", 10 * phase + 1, 10 * phase + 10), 10 * phase + 1..=10 * phase + 10)
    });
    let measured = phases.chain([("all".into(), 0..=64)]).map(|(name, empties)| {
        let samples = samples.par_iter().filter(|sample| empties.contains(&sample.board.empties()));
        let errors: Vec<f64> = samples
            .map(|sample| (model.value(sample.board).discs() - f64::from(sample.value)).abs())
            .collect();
        (name, errors.len(), errors.iter().sum::<f64>() / errors.len() as f64)
    });
    measured.filter(|&(_, count, _)| count > 0).collect()
}
