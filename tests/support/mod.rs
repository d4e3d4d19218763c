//! Building and running C programs, for the tests of the C side.
#![allow(dead_code, reason = "each test program uses a part of this")]

pub mod conduct;
pub mod framework;

use std::{
    env,
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Output},
};

use outflank::Square;
use tempfile::TempDir;

/// A path in the repository.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// What a command prints. The test fails if the command does.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    String::from_utf8(succeed(command).stdout).unwrap()
}

#[track_caller]
fn succeed(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let (printed, errors) = (output.stdout.escape_ascii(), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{command:?}: {}\n{printed}\n{errors}", output.status);
    output
}

/// `make` in the repository, free of the options of a `make test` around it.
pub fn make_command(arguments: &[&str]) -> Command {
    let mut command = Command::new("make");
    command.current_dir(project("")).env_remove("MAKEFLAGS").arg("--silent").args(arguments);
    command
}

/// Builds targets, one test at a time, and gives what `make` printed.
#[track_caller]
pub fn make(arguments: &[&str]) -> String {
    let lock = File::create(Path::new(env!("CARGO_TARGET_TMPDIR")).join("make.lock")).unwrap();
    lock.lock().unwrap();
    run(&mut make_command(arguments))
}

/// Whether a test that needs something optional can run. In CI, nothing is optional.
#[track_caller]
pub fn can_test(is_present: bool, what: &str) -> bool {
    if !is_present {
        assert!(env::var_os("OUTFLANK_TEST_EVERYTHING").is_none(), "{what} is missing");
        eprintln!("skipped: {what} is missing");
    }
    is_present
}

/// [`can_test`] for programs on the path.
#[track_caller]
pub fn installed(programs: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_on_path = |program| env::split_paths(&path).any(|folder| folder.join(program).is_file());
    programs.iter().all(|&program| can_test(is_on_path(program), program))
}

/// A student's folder: a copy of the framework, and whatever a test adds.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for file in fs::read_dir(project("framework")).unwrap() {
            folder.add(file.unwrap().path());
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Copies a file in; a relative path is in the repository.
    pub fn add(&self, file: impl AsRef<Path>) {
        let file = project("").join(file);
        fs::copy(&file, self.0.path().join(file.file_name().unwrap())).unwrap();
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Replaces text in one of the folder's files.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path(name)).unwrap();
        assert!(text.contains(old), "{name} has no {old}");
        self.write(name, &text.replace(old, new));
    }

    /// A command line, split at spaces, that runs in this folder and cannot hang.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new("timeout");
        command.current_dir(self.0.path()).arg("180").args(line.split_whitespace());
        command
    }

    #[track_caller]
    pub fn run(&self, line: &str) -> String {
        run(&mut self.command(line))
    }

    /// Runs a compiler, which must not even warn.
    #[track_caller]
    pub fn build(&self, line: &str) {
        let warnings = succeed(&mut self.command(line)).stderr;
        assert_eq!(String::from_utf8_lossy(&warnings), "", "{line}");
    }

    /// The names that `nm` lists with these arguments.
    pub fn symbols(&self, arguments: &str) -> Vec<String> {
        let listing = self.run(&format!("nm --format=just-symbols {arguments}"));
        listing.lines().map(str::to_owned).collect()
    }
}

/// The moves in the framework's printed game, as a transcript such as `d3c3`.
pub fn transcript(printed: &str) -> String {
    let square = |line: &str| {
        let (row, column) = line.split_once(" selected row ")?.1.split_once(", column ")?;
        Some(Square::at(row.parse().ok()?, column.parse().ok()?)?.to_string())
    };
    printed.lines().filter_map(square).collect()
}

/// Checks that a printed game was played to its end, and gives its last line.
#[track_caller]
pub fn verdict(printed: &str) -> &str {
    assert!(printed.contains("Black's score is "), "the game did not finish:\n{printed}");
    printed.lines().last().unwrap()
}
