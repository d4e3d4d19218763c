//! `outflank train`: from no data to a weights file and a book.

mod book;
mod calibrate;
mod fit;
mod learner;
mod ordering;
mod samples;
mod scale;
mod selfplay;
mod shard;
mod vector;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use outflank::{
    Engine, Host, Settings, Weights,
    eval::{Errors, Model},
};
use rand::{SeedableRng, rngs::SmallRng};
use rayon::prelude::*;

use crate::{files, weights_file};

const EXAMPLE: &str = "One generation:
  outflank train selfplay --seed 1 --games 100000
  outflank train fit selfplay/*.shard --out new.bin
  outflank train calibrate selfplay/*.shard --weights new.bin --out new.bin
  outflank train ordering selfplay/*.shard --weights new.bin --out new.bin
  outflank match outflank:weights=new.bin outflank --games 1000 --clock 1";

/// Train new weights by self-play, or grow an opening book
#[derive(clap::Args)]
#[command(after_help = EXAMPLE)]
pub struct Train {
    #[command(subcommand)]
    stage: Stage,
}

#[derive(clap::Subcommand)]
enum Stage {
    /// Write weights that know nothing, to train from the very start
    Blank {
        /// The weights file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    Selfplay(selfplay::SelfPlay),
    Fit(fit::Fit),
    Calibrate(calibrate::Calibrate),
    Ordering(ordering::Ordering),
    Book(book::Grow),
}

impl Train {
    /// Runs one stage.
    pub fn run(self) -> Result<ExitCode> {
        match self.stage {
            Stage::Blank { out } => {
                let mut model = Model::zeroed();
                model.ordering.as_flattened_mut().fill(outflank::ordering::UNTRAINED);
                model.errors = Errors::UNTRAINED;
                weights_file::write(&mut model, &out)
            }
            Stage::Selfplay(stage) => stage.run(),
            Stage::Fit(stage) => stage.run(),
            Stage::Calibrate(stage) => stage.run(),
            Stage::Ordering(stage) => stage.run(),
            Stage::Book(stage) => stage.run(),
        }?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The options of every stage that works on all cores.
#[derive(clap::Args)]
struct Workers {
    /// Start from these weights instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Workers {
    fn model(&self) -> Result<Box<Model>> {
        Ok(weights_file::copy(weights_file::load(self.weights.as_deref())?.0))
    }

    fn threads(&self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into()).build()?)
    }
}

/// The options of every stage that fits one part of the weights.
#[derive(clap::Args)]
struct Fitting {
    /// Files from `train selfplay`
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The weights file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The seed of random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    workers: Workers,
}

impl Fitting {
    /// Reads the weights, lets `change` work on them with the threads, and writes them.
    fn update(
        &self,
        change: impl FnOnce(&mut Model, &mut SmallRng) -> Result<()> + Send,
    ) -> Result<()> {
        let mut model = self.workers.model()?;
        // A bad path should fail before the long work, not after it.
        files::check_writable(&self.out)?;
        let threads = self.workers.threads()?;
        threads.install(|| change(&mut model, &mut SmallRng::seed_from_u64(self.seed)))?;
        weights_file::write(&mut model, &self.out)
    }
}

/// Maps items and their indices on all threads, each with an engine that has these weights.
fn map_with_engines<T: Sync, R: Send>(
    model: &Model,
    items: &[T],
    work: impl Fn(&mut Engine, usize, &T) -> R + Send + Sync,
) -> impl ParallelIterator<Item = R> {
    let engine = || Engine::new(Host::system(), Weights(model), Settings::default());
    let items = items.par_iter().enumerate();
    items.map_init(engine, move |engine, (index, item)| work(engine, index, item))
}

/// Runs [`map_with_engines`] under a progress bar.
fn with_engines<T: Sync, R: Send>(
    model: &Model,
    items: &[T],
    work: impl Fn(&mut Engine, usize, &T) -> R + Send + Sync,
) -> Vec<R> {
    let bar = progress_bar("positions", items.len() as u64);
    map_with_engines(model, items, work).inspect(|_| bar.inc(1)).collect()
}

fn progress_bar(unit: &'static str, total: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {eta} left");
    ProgressBar::new(total)
        .with_style(style.expect("the template is valid"))
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
