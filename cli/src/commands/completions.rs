//! `outflank completions`.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap_complete::Shell;

/// Print a script that completes outflank's commands and options in a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(outflank completions bash)")]
pub struct Completions {
    /// The shell that will read it
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    /// Prints the script for `program`.
    pub fn run(self, program: &clap::Command) -> Result<ExitCode> {
        // The generator would offer hidden commands, and panics if it cannot write.
        let shown = program.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
        let mut program =
            clap::Command::new("outflank").version(env!("CARGO_PKG_VERSION")).subcommands(shown);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "outflank", &mut script);
        io::stdout().write_all(&script)?;
        Ok(ExitCode::SUCCESS)
    }
}
