//! Engines that speak GTP or the NBoard protocol.

use outflank_cli::arena::record::Reason::{self, Crash, Discs, Illegal, Time};

use crate::support::Desk;

/// After these moves Black has to pass.
const FORCED_PASS: &str = "f5f6d3g5h5h4f7h6";

/// Plays our own engine under another name, and returns the lines that it was sent.
fn overhear(protocol: &str, options: &str) -> Vec<String> {
    let desk = Desk::new();
    desk.write("pass.txt", FORCED_PASS);
    let engine = format!("\"$OUTFLANK\" {protocol} --threads 1");
    let hurry = "s/^(time_[a-z]+ [a-z ]*)[0-9]+/\\11/; s/^set depth.*/set depth 1/";
    let rename = "while read -r line; do echo \"${line%Outflank}\"; done";
    let log =
        "while read -r line; do echo \"$line\" >> heard; echo \"$line\" | sed -E \"$1\"; done";
    desk.write("engine.sh", format!("echo 'A banner'; {log} | {engine} | {rename}"));
    let player = format!("\"{protocol}:{options}sh engine.sh '{hurry}'\"");
    let games = desk
        .play(&format!("match {player} random --games 2 -j 1 --clock 99.5 --openings pass.txt"));
    assert!(games.iter().all(|game| game.reason == Discs), "{games:?}");
    desk.read("heard").lines().map(str::to_owned).collect()
}

#[test]
fn a_gtp_engine_gets_whole_seconds_and_never_a_pass() {
    let heard = overhear("gtp", "");
    let start = ["set_game Othello", "boardsize 8", "clear_board", "time_settings 99 0 0"];
    assert!(heard.windows(5).any(|lines| lines[..4] == start && lines[4] == "play black f5"));
    let after_pass = ["play white h6", "time_left white 99 0", "genmove white"];
    assert!(heard.windows(3).any(|lines| lines == after_pass), "{heard:?}");
    assert!(!heard.iter().any(|line| line.contains("pass") || line.contains('.')));
}

#[test]
fn an_nboard_engine_gets_whole_seconds_and_every_pass() {
    let heard = overhear("nboard", "depth=7:");
    assert_eq!(heard[..3], ["nboard 2", "set depth 7", "ping 1"]);
    let game = heard.iter().position(|line| line.ends_with("W[h6]B[PA];)")).unwrap();
    assert!(heard[game].contains("TI[1:39]"), "{}", heard[game]);
    assert_eq!(heard[game + 1..game + 3], ["ping 2", "go"]);
}

/// An engine that agrees to everything, and runs `answer` when asked for a move.
fn assert_forfeits(protocol: &str, cases: &[(&str, Reason, &str)]) {
    for &(answer, reason, detail) in cases {
        let desk = Desk::new();
        let script = format!(
            "while read -r command number; do case $command in
               genmove|go) {answer};;
               ping) echo pong $number;;
               time_*) printf '? unknown command\\r\\n\\r\\n';;
               *) printf '=\\r\\n\\r\\n\\r\\n';;
             esac; done"
        );
        desk.write("engine.sh", script);
        let clock = if reason == Time { 0.1 } else { 100.0 };
        let line =
            format!("match 'bad={protocol}:sh engine.sh' random --games 1 --clock bad={clock}");
        let game = &desk.play(&line)[0];
        assert_eq!(game.reason, reason, "{answer}");
        assert!(
            game.result().starts_with("random wins") && game.result().contains(detail),
            "{game:?}"
        );
    }
}

#[test]
fn a_misbehaving_gtp_engine_loses() {
    let cases = [
        ("echo = D4", Illegal, "played d4, but the square is taken"),
        ("echo = PASS", Illegal, "passed although"),
        ("echo = resign", Illegal, "resigned"),
        ("echo = z9", Illegal, "not a square"),
        ("echo '? no'", Crash, "refused \"genmove black\": no"),
        ("exit 5", Crash, "exited with status 5"),
        ("yes", Time, "ran out of time"),
    ];
    assert_forfeits("gtp", &cases);
}

#[test]
fn a_misbehaving_nboard_engine_loses() {
    let cases = [
        ("echo === D4/1.5/0.1", Illegal, "played d4"),
        ("echo === d4 -1.00 0.0", Illegal, "played d4"),
        ("echo === PA", Illegal, "passed although"),
        ("exit 0", Crash, "exited with status 0"),
        ("cat /dev/zero", Time, "ran out of time"),
    ];
    assert_forfeits("nboard", &cases);
}

#[test]
fn an_engine_that_does_not_start_is_reported_before_any_game() {
    let desk = Desk::new();
    desk.refuse("match gtp:no-such-engine random", "cannot run no-such-engine");
    desk.refuse("match \"nboard:sh -c 'echo no weights >&2'\" random", "no weights");
    desk.write("weights.bin", "text");
    desk.refuse("match outflank:weights=weights.bin random", "weights.bin");
    assert!(!desk.path("results").exists());
}
