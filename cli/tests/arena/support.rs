//! A folder to run the arena in, and players to put there.

use std::{
    collections::HashMap,
    fs,
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use outflank_cli::arena::record::{GameRecord, parse_records};
use tempfile::TempDir;

pub const OUTFLANK: &str = env!("CARGO_BIN_EXE_outflank");

pub struct Desk(TempDir);

/// What a finished command printed.
pub struct Printed {
    pub out: String,
    pub errors: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// `outflank` with the words of `line`. `$DESK` tells players where the folder is.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(OUTFLANK);
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command.env("DESK", self.0.path()).env("TMPDIR", self.0.path()).env("OUTFLANK", OUTFLANK);
        command
    }

    pub fn run(&self, line: &str) -> Printed {
        finish(&mut self.command(line), &[0])
    }

    /// Runs a command that has to fail with a message that holds `cause`.
    pub fn refuse(&self, line: &str, cause: &str) -> String {
        let errors = finish(&mut self.command(line), &[1, 2]).errors;
        assert!(errors.contains(cause), "{line}: no `{cause}` in: {errors}");
        errors
    }

    /// Runs an event in a fresh folder, and returns its games.
    pub fn play(&self, line: &str) -> Vec<GameRecord> {
        let _ = fs::remove_dir_all(self.path("out"));
        self.run(&format!("{line} --out out"));
        self.games("out")
    }

    /// In the order of the schedule.
    pub fn games(&self, folder: &str) -> Vec<GameRecord> {
        let mut games = parse_records(&self.read(&format!("{folder}/games.jsonl"))).unwrap();
        games.sort_by_key(|record| record.game);
        games
    }

    pub fn standings(&self, folder: &str) -> Vec<HashMap<String, String>> {
        let mut reader = csv::Reader::from_path(self.path(folder).join("standings.csv")).unwrap();
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// Starts a command, and returns once a player has made the file `sign`.
    pub fn start_until(&self, command: &mut Command, sign: &str) -> Child {
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(sign, || self.path(sign).exists());
        child
    }
}

pub fn finish(command: &mut Command, statuses: &[i32]) -> Printed {
    let output = command.output().unwrap();
    let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    let is_expected = output.status.code().is_some_and(|code| statuses.contains(&code));
    assert!(is_expected, "{command:?} gave {}:\n{out}\n{errors}", output.status);
    Printed { out, errors }
}

pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting for: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

pub fn signal(child: &Child, name: &str) {
    finish(Command::new("sh").arg("-c").arg(format!("kill -{name} {}", child.id())), &[0]);
}

/// What two runs of one game have in common: all but the times.
pub fn without_times(games: &[GameRecord]) -> Vec<GameRecord> {
    let (black_seconds, white_seconds) = Default::default();
    games.iter().map(|it| GameRecord { black_seconds, white_seconds, ..it.clone() }).collect()
}

pub fn transcript(record: &GameRecord) -> String {
    record.moves.iter().map(ToString::to_string).collect()
}

/// A C team that sets `move` to its first legal move, runs `body`, and returns `move`.
pub fn c_team(body: &str) -> String {
    format!(
        r#"#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include "reversi_functions.h"

/* Appends a number to a file on the test's desk, and returns the file's length. */
static long note(const char* name, long number) {{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("DESK"), name);
    FILE* file = fopen(path, "a");
    fprintf(file, "%9ld\n", number);
    long lines = ftell(file) / 10;
    fclose(file);
    return lines;
}}

position* team07Move(const enum piece board[][SIZE], enum piece mine, int secondsleft) {{
    static int calls;
    int choices;
    position* move = getPossibleMoves(board, mine, &choices);
    calls++;
    {body}
    return move;
}}
"#
    )
}

/// A homework module that lists its legal `moves`, runs `body`, and returns the first of them.
pub fn python_player(body: &str) -> String {
    format!(
        "import ctypes, os, subprocess, sys, time

def flips(b, i, j, who, di, dj):
    line = [b[i + n * di][j + n * dj] for n in range(1, 8) if 0 <= i + n * di < 8 and 0 <= j + n * dj < 8]
    streak = next((n for n, cell in enumerate(line) if cell != -who), 0)
    return streak > 0 and line[streak] == who

def next_move(b, who):
    steps = [(di, dj) for di in (-1, 0, 1) for dj in (-1, 0, 1) if di or dj]
    empty = [(i, j) for i in range(8) for j in range(8) if b[i][j] == 0]
    moves = [(i, j) for i, j in empty if any(flips(b, i, j, who, *step) for step in steps)]
    {body}
    return moves[0]
"
    )
}
