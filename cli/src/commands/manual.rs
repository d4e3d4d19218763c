//! `outflank manual`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result};
use clap_mangen::Man;

use crate::files;

/// Write the manual pages, one for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  outflank manual --out ~/.local/share/man/man1")]
pub struct Manual {
    /// The folder for the pages
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

impl Manual {
    /// Writes the pages of `program`.
    pub fn run(self, program: clap::Command) -> Result<ExitCode> {
        let out = &self.out;
        fs::create_dir_all(out).with_context(|| format!("cannot create {}", out.display()))?;
        let mut program = program.disable_help_subcommand(true);
        program.build();
        write_pages(&program, out)?;
        Ok(ExitCode::SUCCESS)
    }
}

fn write_pages(command: &clap::Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone()).source(concat!("Outflank ", env!("CARGO_PKG_VERSION")));
    let mut text = Vec::new();
    page.render(&mut text)?;
    files::write(&folder.join(page.get_filename()), text)?;
    let mut shown = command.get_subcommands().filter(|command| !command.is_hide_set());
    shown.try_for_each(|command| write_pages(command, folder))
}
