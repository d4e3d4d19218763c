//! Generates the one-file hand-in: a C wrapper, the compiled engine for each processor, and the
//! weights. `make submission` runs it from the repository's root.

mod c_text;
mod image;
mod processor;
mod toolchain;

use std::{
    env, fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};

use crate::{image::Image, processor::PROCESSORS, toolchain::Toolchain};

fn main() -> Result<()> {
    let [team, path] = &env::args().skip(1).collect::<Vec<_>>()[..] else {
        bail!("usage: outflank-submission TEAM FILE.c");
    };
    let toolchain = Toolchain::find()?;
    let mut engines = Vec::new();
    for processor in &PROCESSORS {
        let linked = toolchain.build(processor)?;
        let image = linked.map(|elf| Image::extract(&elf)).transpose();
        engines.push((processor, image.with_context(|| format!("the {} engine", processor.name))?));
    }
    let missing: Vec<_> =
        engines.iter().filter(|it| it.1.is_none()).map(|it| it.0.target).collect();
    let advice = format!("rustup target add {}", missing.join(" "));
    ensure!(missing.len() < engines.len(), "no Rust target to build for; run `{advice}`");

    let weights = outflank::Weights::embedded().0.as_bytes();
    write_whole(path.as_ref(), &c_text::hand_in(team, &engines, weights)?).context(path.clone())?;

    let mut out = io::stdout();
    writeln!(out, "Wrote {path}. It covers {}.", c_text::systems(&engines).join("; "))?;
    if !missing.is_empty() {
        writeln!(out, "To add the rest, run `{advice}` and make it again.")?;
    }
    writeln!(
        out,
        "It holds compiled Rust, and the course also grades a student's own C: \
         ask the instructor before you hand it in."
    )?;
    Ok(())
}

/// An interrupted run must not leave half a file for someone to hand in.
fn write_whole(path: &Path, text: &str) -> io::Result<()> {
    let partial = path.with_extension("part");
    fs::write(&partial, text)?;
    fs::rename(partial, path)
}
