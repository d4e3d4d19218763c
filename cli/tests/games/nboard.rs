//! `outflank nboard`.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use outflank_cli::formats::{Format, TimedMove};

use super::{BEFORE_PASS, FULL_GAME, WIPE_OUT, game};

/// The GUI's end of a conversation.
struct Gui {
    engine: Child,
    replies: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn start(depth: u32, moves: &str) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(["nboard", "--threads", "1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut engine = command.spawn().unwrap();
        let replies = BufReader::new(engine.stdout.take().unwrap()).lines();
        let mut gui = Self { engine, replies };
        let record = Format::Ggf.text(&game(moves));
        let greeting =
            format!("nboard 2\nset depth {depth}\nset contempt 0\nset game {record}\nping 1");
        assert_eq!(gui.ask(&greeting, "pong 1"), ["set myname Outflank", "pong 1"]);
        gui
    }

    /// Sends `commands`, and returns the replies up to the first that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        writeln!(self.engine.stdin.as_ref().unwrap(), "{commands}").unwrap();
        let mut replies: Vec<String> = Vec::new();
        while !replies.last().is_some_and(|reply| reply.starts_with(last)) {
            replies.push(self.replies.next().unwrap().unwrap());
        }
        replies
    }

    fn go(&mut self) -> String {
        self.ask("go", "=== ").pop().unwrap()[4..].to_owned()
    }
}

impl Drop for Gui {
    /// Closes the engine's input, which has to end it.
    fn drop(&mut self) {
        assert!(self.engine.wait().unwrap().success());
    }
}

#[test]
fn it_plays_a_game_but_only_the_moves_that_it_is_sent() {
    let (mut gui, mut played) = (Gui::start(2, "f5"), game("f5"));
    while !played.is_over() {
        gui.go();
        let answer = gui.go();
        played.play_as(None, answer.parse::<TimedMove>().unwrap().ply).unwrap();
        assert_eq!(gui.ask(&format!("move {answer}\nlearn"), "learned"), ["learned"]);
    }
    assert_eq!(gui.go(), "PA");
}

#[test]
fn a_record_that_ends_with_a_pass_leaves_the_other_side_to_move() {
    assert_eq!(Gui::start(2, BEFORE_PASS).go(), "PA");
    let answer = Gui::start(2, &format!("{BEFORE_PASS} pass")).go();
    assert!(["C5/", "E7/"].contains(&&answer[..3]), "{answer}");
}

#[test]
fn a_refused_move_or_game_changes_nothing() {
    let mut gui = Gui::start(2, BEFORE_PASS);
    let replies = gui.ask("move A1\nset game (;B[a1];)\nunknown words\nping 2", "pong 2");
    assert_eq!(replies.iter().filter(|reply| reply.starts_with("status Refused")).count(), 2);
    assert_eq!((replies.len(), gui.go().as_str()), (3, "PA"));
}

#[test]
fn ping_ends_a_search_that_would_take_years() {
    let mut gui = Gui::start(60, "f5");
    gui.ask("hint 2", "search ");
    gui.ask("ping 2", "pong 2");
    gui.ask("go\nping 3", "pong 3");
    assert_eq!(gui.ask("learn", "learned"), ["learned"]);
    gui.ask("hint 1\nquit", "search ");
}

#[test]
fn the_clock_bounds_go_at_any_depth() {
    let mut gui = Gui::start(60, "f5");
    for clock in ["TI[0:00.4]B[f5]", "TB[99:00]TW[0.1]B[f5]", "TI[9:00:00]B[f5//32400]W[d6]"] {
        let answer =
            gui.ask(&format!("set game (;GM[Othello]{clock};)\ngo"), "=== ").pop().unwrap();
        assert!(answer[4..].parse::<TimedMove>().unwrap().ply.is_some());
    }
}

#[test]
fn hints_give_the_best_moves_and_mark_a_proof() {
    let replies = Gui::start(20, &FULL_GAME[..104]).ask("hint 2\nlearn", "learned");
    let hints: Vec<Vec<_>> =
        replies.iter().rev().skip(2).take(2).map(|hint| hint.split(' ').collect()).collect();
    assert!(hints.iter().all(|hint| [hint[0], hint[3], hint[4]] == ["search", "0", "100%"]));
    assert!(hints[1][2].parse::<f64>().unwrap() >= hints[0][2].parse().unwrap());
    assert_ne!(hints[0][1][..2], hints[1][1][..2]);
    assert!(Gui::start(2, BEFORE_PASS).ask("hint 1", "search ")[0].starts_with("search PA"));
}

#[test]
fn analysis_counts_passes_and_is_for_black() {
    let replies = Gui::start(2, WIPE_OUT).ask("analyze", "analysis 0 ");
    assert_eq!(replies[..2], ["analysis 9 64.00", "analysis 8 64.00"]);
    let replies = Gui::start(2, &format!("{BEFORE_PASS}e7")).ask("analyze", "analysis 0 ");
    assert!(replies.len() == 11 && replies[0].starts_with("analysis 10 "));
}
