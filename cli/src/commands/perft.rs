//! `outflank perft`.

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Instant,
};

use anyhow::Result;
use outflank::{Backend, Board, perft};

use crate::streams::note;

/// Count the move sequences from the start, to test and time the rules
///
/// A pass takes one ply, and a game that ends sooner counts once. It uses one thread and no table.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank perft 11    prints 212258800")]
pub struct Perft {
    /// The length of the sequences, in plies; each ply takes about nine times as long
    #[arg(value_parser = clap::value_parser!(u32).range(..=20))]
    depth: u32,
    /// avx512, avx2, neon or portable [default: the fastest that this CPU has]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
}

impl Perft {
    /// Prints the count, and the speed on standard error.
    pub fn run(self) -> Result<ExitCode> {
        let started = Instant::now();
        let leaves = perft(Board::START, self.depth, self.backend);
        let seconds = started.elapsed().as_secs_f64();
        writeln!(io::stdout(), "{leaves}")?;
        note(&format!("{seconds:.3} s, {:.0} million a second", leaves as f64 / seconds / 1e6));
        Ok(ExitCode::SUCCESS)
    }
}
