//! `outflank convert`.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::Result;

use crate::formats::{self, Format};

/// Convert games and positions from one format to another
///
/// It reads transcripts, board strings, OBF, GGF, PGN, SGF, WTHOR, the arena's games.jsonl and the
/// text that the C framework prints. The content tells the format, whatever the file is called.
/// The result goes to standard output.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  outflank convert WTH_2024.wtb --to pgn > 2024.pgn
  outflank convert results/games.jsonl --to ggf > games.ggf
  echo '1. f5 d6 2. c3' | outflank convert - --to obf")]
pub struct Arguments {
    /// The files to read; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    to: Format,
}

impl Arguments {
    /// Converts every game, up to the first fault.
    pub fn run(self) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
        for file in &self.files {
            for game in formats::open(file)? {
                self.to.write(&mut out, &game?)?;
            }
        }
        Ok(out.flush()?)
    }
}
