//! `outflank gtp` and `outflank nboard`.

use std::io::{self, BufReader, BufWriter};

use anyhow::Result;

use crate::{
    commands::engine_options::EngineOptions,
    protocols::{Pace, gtp, nboard},
};

/// The options of both protocols.
#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pace: Pace,
    #[command(flatten)]
    engine: EngineOptions,
}

impl Arguments {
    /// Speaks GTP on standard input and output.
    pub fn gtp(self) -> Result<()> {
        gtp::serve(&mut self.engine.engine()?, self.pace, io::stdin().lock(), io::stdout().lock())
    }

    /// Speaks NBoard's protocol on standard input and output.
    pub fn nboard(self) -> Result<()> {
        let (input, out) = (BufReader::new(io::stdin()), BufWriter::new(io::stdout().lock()));
        nboard::serve(&mut self.engine.engine()?, self.pace, input, out)
    }
}
