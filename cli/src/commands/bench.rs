//! `outflank bench`.

use std::{
    io::{self, Write},
    process::ExitCode,
    time::Duration,
};

use anyhow::Result;
use outflank::{Backend, Board, Engine, Limits, Settings, bench};

/// Time a fixed set of searches on one thread
///
/// The node count is the search's signature: it is the same on every back end and every machine.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  outflank bench\n  outflank bench --backend avx2")]
pub struct Bench {
    /// avx512, avx2, neon or portable [default: each that this CPU has]
    #[arg(long, value_name = "NAME")]
    backend: Option<Backend>,
}

impl Bench {
    /// Prints a line for each back end.
    pub fn run(self) -> Result<ExitCode> {
        let mut out = io::stdout().lock();
        writeln!(out, "back end       nodes  midgame Mnodes/s  ending Mnodes/s")?;
        for backend in
            Backend::available().filter(|&it| self.backend.is_none_or(|wanted| it == wanted))
        {
            let mut engine =
                Engine::standard(Settings { backend: Some(backend), ..Settings::default() });
            let (midgame_nodes, midgame_speed) = time(&mut engine, bench::midgames());
            let (ending_nodes, ending_speed) = time(&mut engine, bench::endings());
            writeln!(
                out,
                "{backend:<9} {:>10} {midgame_speed:>17.1} {ending_speed:>16.1}",
                midgame_nodes + ending_nodes
            )?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The nodes, and the millions of them a second.
fn time(engine: &mut Engine, work: impl Iterator<Item = (Board, Limits)>) -> (u64, f64) {
    let (mut nodes, mut elapsed) = (0, Duration::ZERO);
    for (board, limits) in work {
        engine.clear();
        let report = engine.search(board, &limits);
        nodes += report.nodes;
        elapsed += report.elapsed;
    }
    (nodes, nodes as f64 / elapsed.as_secs_f64() / 1e6)
}
