//! The options of every command that searches.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use outflank::{Backend, Book, Engine, Host, Settings};

use crate::{book_file, weights_file};

/// How to set up the engine.
#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Engine")]
pub struct EngineOptions {
    /// Search threads [default: one for each core, up to 64]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=64))]
    pub threads: Option<u16>,
    /// The most memory for the hash table; a small search uses less
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(..=262_144))]
    pub hash: u32,
    /// The seed of random choices [default: a fresh one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Use these weights, from `outflank train`, instead of the built-in ones
    #[arg(long, value_name = "FILE")]
    pub weights: Option<PathBuf>,
    /// Open games with this book, from `outflank train book`, or with `none` [default: built in]
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// avx512, avx2, neon or portable [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME")]
    pub backend: Option<Backend>,
}

impl EngineOptions {
    /// An engine with these options.
    pub fn engine(&self) -> Result<Engine<'static>> {
        let host = Host::system();
        let threads = self.threads.map_or(host.cores, usize::from).min(64);
        // Each thread has a cache and a stack of its own. Those of many come out of the table.
        let table_megabytes = (self.hash as usize).saturating_sub(threads.saturating_sub(16));
        let settings = Settings {
            threads,
            // Never 0, which would also take away the solver's own caches.
            table_bytes: table_megabytes.saturating_mul(1 << 20).max(1 << 10),
            seed: self.seed.unwrap_or(host.seed),
            backend: self.backend,
        };
        let book = match &self.book {
            None => Book::embedded(),
            Some(path) if is_no_book(path) => Book::NONE,
            Some(path) => book_file::load(path)?,
        };
        let weights = weights_file::load(self.weights.as_deref())?;
        Ok(Engine::new(host, weights, settings).with_book(book))
    }
}

/// Whether this value of `--book` switches the book off.
pub fn is_no_book(path: &Path) -> bool {
    path.as_os_str().eq_ignore_ascii_case("none")
}
