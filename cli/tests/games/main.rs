//! Game formats, and the commands that convert, play, analyse and serve games.

mod analyze;
mod convert;
mod formats;
mod gtp;
mod nboard;
mod play;
mod properties;
mod refusals;

use std::io::Cursor;

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use outflank_cli::formats::{Game, Games};

/// Black must pass after these moves.
const BEFORE_PASS: &str = "f5f6d3g5h5h4f7h6";
/// A game that ends 13-0.
const WIPE_OUT: &str = "f5d6c5f6e7f4g5e6e3";
/// Team 20 against team 21, which wins 41-23.
const FULL_GAME: &str = "d3c3b3b2b1e3d2c5f3g3h3a1b4d1c1a3e1f1a5f4f5h2h1f2c2g6d6e7e2e6c4g4g5g2a2g1\
    a4a6b5b6h4h5c6c7f6f7h6a7b7d7d8g7g8h7f8e8c8a8b8h8";
const START: &str = "---------------------------OX------XO--------------------------- X";

/// The games in `bytes`, or the message of the first fault.
fn read(bytes: impl Into<Vec<u8>>) -> Result<Vec<Game>, String> {
    let games = Games::new("file", Cursor::new(bytes.into())).and_then(Iterator::collect);
    games.map_err(|error| format!("{error:#}"))
}

/// The only game in `text`.
#[track_caller]
fn game(text: &str) -> Game {
    let [game] = read(text).unwrap().try_into().unwrap();
    game
}

fn transcript(game: &Game) -> String {
    game.moves().map(|square| square.to_string()).collect()
}

/// The program, with arguments that contain no spaces.
fn outflank(arguments: &str) -> Command {
    let mut command = cargo_bin_cmd!("outflank");
    command.args(arguments.split(' ')).env_remove("CLICOLOR_FORCE");
    command
}

/// The output of a run that succeeds.
#[track_caller]
fn output(command: &mut Command, input: &str) -> String {
    let run = command.write_stdin(input).assert().success();
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

/// The message of a run that fails with status 1.
#[track_caller]
fn failure(command: &mut Command, input: &str) -> String {
    let run = command.write_stdin(input).assert().code(1);
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

/// A WTHOR file of the year 1999, in which player 1 always meets player 0.
fn wthor(games: &[Game]) -> Vec<u8> {
    let mut file = vec![20, 25, 1, 31];
    file.extend((games.len() as u32).to_le_bytes());
    file.extend([0, 0, 0xcf, 0x07, 8, 0, 24, 0]);
    for game in games {
        let end = file.len() + 68;
        file.extend([0, 0, 1, 0, 0, 0, (32 + game.margin() / 2) as u8, 30]);
        file.extend(game.moves().map(|square| (10 * square.row() + square.column() + 11) as u8));
        file.resize(end, 0);
    }
    file
}

/// What the C framework prints for a game, with or without the lines that announce the moves.
fn framework_text(game: &Game, announce: bool) -> String {
    let board = |position: outflank::Position| {
        let squares = position.to_string().replace('-', "_");
        let row = |row: usize| squares[8 * row..][..8].chars().flat_map(|c| [c, ' ']);
        let rows: String =
            (0..8).map(|n| format!("{n} {}\n", row(n).collect::<String>())).collect();
        format!("  0 1 2 3 4 5 6 7\n{rows}\n")
    };
    let mut text = board(game.start());
    for (before, square) in game.turns().filter_map(|(before, ply)| Some((before, ply?))) {
        if announce {
            let (side, row) = (before.side.to_string().to_lowercase(), square.row());
            text += &format!("The {side} team selected row {row}, column {}\n", square.column());
        }
        text += &board(before.play(square).unwrap());
    }
    text
}
