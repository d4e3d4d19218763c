//! Builds players in a temporary folder.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use outflank::ffi::framework;
use tempfile::TempDir;

use super::{
    Player, Program, Sources, Spec, Submission, TimeControl,
    c::{self, Rejected, Symbols},
    sources::{Language, link_the_rest},
};
use crate::arena::process::{Launch, Seat};

/// As in a program of its own, a team's functions win over the C library's of the same name, and a
/// call to one that nobody defines is an error.
const LINK_AS_A_PROGRAM: &[&str] =
    if cfg!(target_os = "macos") { &[] } else { &["-Wl,-Bsymbolic", "-Wl,--no-undefined"] };

/// Holds what it builds, so it has to outlive the games.
pub struct Workshop {
    folder: TempDir,
    benches: usize,
    /// More sources and flags for the command that compiles and links a C team.
    pub team_arguments: Vec<OsString>,
}

impl Workshop {
    /// Makes the folder.
    pub fn new() -> Result<Self> {
        let folder = tempfile::Builder::new().prefix("outflank-").tempdir();
        let workshop = Self {
            folder: folder.context("cannot make a temporary folder")?,
            benches: 0,
            team_arguments: Vec::new(),
        };
        for (name, text) in
            framework::FILES.into_iter().chain([("host.py", include_str!("host.py"))])
        {
            fs::write(workshop.path(name), text).context("cannot write a temporary file")?;
        }
        Ok(workshop)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Builds a player and sees that it starts. A fault of the player's own is a [`Rejected`].
    pub fn build(&mut self, submission: &Submission, megabytes: u64) -> Result<Program> {
        let program = match (&submission.spec, &submission.sources) {
            (_, Some(sources)) => self.build_files(sources)?,
            (Spec::File(path), None) => self.build_files(&Sources::read(path)?)?,
            (Spec::Reference(team), _) => {
                self.build_files(&Sources::read(&self.path(&format!("{team}.c")))?)?
            }
            (Spec::Engine(options), _) => Program::Engine { options: options.clone() },
            (Spec::Random, _) => Program::Random,
            (Spec::Gtp(command), _) => Program::Gtp { command: command.clone() },
            (Spec::Nboard(command, depth), _) => {
                Program::Nboard { command: command.clone(), depth: *depth }
            }
        };
        self.try_out(&program, megabytes)?;
        Ok(program)
    }

    fn build_files(&mut self, sources: &Sources) -> Result<Program> {
        self.benches += 1;
        let bench = self.path(&self.benches.to_string());
        let mut path = sources.copy_to(&bench)?;
        match sources.language {
            Language::C => path = self.compile_team(sources, &bench)?,
            _ => link_the_rest(&sources.home, &bench).context("cannot write a temporary file")?,
        }
        if sources.language == Language::Python {
            return Ok(Program::Python { host: self.path("host.py"), path });
        }
        let symbols = Symbols::of(&path)?;
        let is_the_frameworks = |name: &String| {
            framework::HEADER.1.contains(&format!(" {name}("))
                || ["DX", "DY", "PIECES"].contains(&name.as_str())
        };
        let needs_framework = symbols.imports.iter().any(is_the_frameworks);
        let framework = needs_framework.then(|| self.framework("-shared", "framework.so"));
        let (entry, framework) = (symbols.entry(&sources.main)?, framework.transpose()?);
        Ok(Program::Library { path, entry, framework })
    }

    /// The handout's build has no flags, so there is no optimisation unless `$CFLAGS` asks for it.
    fn compiler(&self) -> Result<Command> {
        let mut command = c::compiler()?;
        command.args(["-fPIC", "-w"]).args(c::words_of("CFLAGS")?);
        Ok(command)
    }

    /// The framework's functions, compiled on first use.
    fn framework(&self, kind: &str, name: &str) -> Result<PathBuf> {
        let (source, built) = (self.path("reversi_functions.c"), self.path(name));
        if !built.exists() {
            let compiled = c::compile(self.compiler()?.arg(kind).arg(source).arg("-o").arg(&built));
            // Whatever went wrong, it is no team's doing.
            compiled.or_else(|error| bail!("cannot build the framework: {error:#}"))?;
        }
        Ok(built)
    }

    fn compile_team(&self, sources: &Sources, bench: &Path) -> Result<PathBuf> {
        fs::write(bench.join(framework::HEADER.0), framework::HEADER.1)?;
        let library = bench.join("team.so");
        let mut command = self.compiler()?;
        command.current_dir(bench).arg("-shared").args(LINK_AS_A_PROGRAM);
        command.arg("-I").arg(self.folder.path()).arg("-idirafter").arg(&sources.home);
        command.args(["-x", "c"]).arg(Path::new(".").join(&sources.main)).args(["-x", "none"]);
        command.arg(self.framework("-c", "framework.o")?).args(&self.team_arguments);
        c::compile(command.args(["-lm", "-pthread", "-o"]).arg(&library))?;
        Ok(library)
    }

    fn try_out(&self, program: &Program, megabytes: u64) -> Result<()> {
        let errors = self.path("errors.txt");
        let launch =
            Launch { program: program.clone(), megabytes, seed: 0, errors: Some(errors.clone()) };
        let mut seat = Seat::new()?;
        let mut process = seat.start(&launch)?;
        let greeting = Player::greet(program, &mut process, TimeControl::Game(60.0));
        let ending = process.end()?;
        let Err(fault) = greeting else { return Ok(()) };
        let what = fault.detail.unwrap_or_else(|| ending.describe());
        let said = String::from_utf8_lossy_owned(fs::read(errors).unwrap_or_default());
        ensure!(!ending.was_not_run(), "it does not start: {}", Rejected(said));
        bail!(Rejected(format!("it {what} while starting\n{said}")))
    }
}
