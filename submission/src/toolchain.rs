//! Building the engine for a processor, with whatever the Rust toolchain has installed.

use std::{
    env, fs,
    path::PathBuf,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

use crate::processor::Processor;

/// Flags for code that runs at any address with no relocation, linked by the toolchain's own lld.
const RUST_FLAGS: [&str; 8] = [
    "-Crelocation-model=pie",
    "-Zrelax-elf-relocations=yes",
    "-Zlocation-detail=none",
    "-Clinker=rust-lld",
    "-Clinker-flavor=ld.lld",
    "-Clink-arg=--script=submission/flat.ld",
    "-Clink-arg=-Bsymbolic",
    "-Clink-arg=--no-undefined",
];

pub struct Toolchain {
    /// Where the toolchain keeps its targets and the standard library's source.
    libraries: PathBuf,
}

impl Toolchain {
    pub fn find() -> Result<Self> {
        let sysroot = printed_by(tool("RUSTC", "rustc").arg("--print=sysroot"))?;
        Ok(Self { libraries: PathBuf::from(sysroot.trim_end()).join("lib/rustlib") })
    }

    /// The linked engine, or `None` if the toolchain has neither the target nor `rust-src`.
    pub fn build(&self, processor: &Processor) -> Result<Option<Vec<u8>>> {
        let mut cargo = tool("CARGO", "cargo");
        cargo
            .args(["rustc", "--locked", "--package=outflank", "--lib", "--crate-type=cdylib"])
            .args(["--profile=hand-in", "--no-default-features", "--features=hand-in"])
            .args(["--message-format=json-render-diagnostics", "--target", processor.target])
            // This overrides the user's flags too, which might assume this machine's CPU.
            .env(
                "CARGO_ENCODED_RUSTFLAGS",
                [&RUST_FLAGS, processor.rust_flags].concat().join("\x1f"),
            )
            // The -Z flags need it on a stable toolchain.
            .env("RUSTC_BOOTSTRAP", "1");
        if !self.libraries.join(processor.target).join("lib").is_dir() {
            if !self.libraries.join("src/rust/library/core").is_dir() {
                return Ok(None);
            }
            cargo.args(["-Zbuild-std=core", "-Zbuild-std-features="]);
        }
        let messages = printed_by(&mut cargo)?;
        let artifact = |line| {
            let message: serde_json::Value = serde_json::from_str(line).ok()?;
            Some(message["filenames"][0].as_str()?.to_owned())
        };
        let path = messages.lines().rev().find_map(artifact).context("Cargo built nothing")?;
        Ok(Some(fs::read(&path).context(path)?))
    }
}

/// A program of the toolchain, which the usual variable may replace.
fn tool(variable: &str, name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or_else(|| name.into()))
}

fn printed_by(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.stderr(Stdio::inherit()).output().with_context(|| program.clone())?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}
