//! `solve`, `versus` and `perft`, as users run them.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use assert_cmd::cargo::{cargo_bin, cargo_bin_cmd};
use outflank::{Color, Position, bench};
use serde_json::{Value, json};

const ENDING: &str = "-OOOOOOOOOOOXOOOXOOOOOOOXXOXOXOOXXOXXOXOXXXXOXXXXXXOXXX-XXOO-XX- X";

fn solve(input: &str, options: &str) -> Vec<Value> {
    let run = cargo_bin_cmd!("outflank")
        .args(["solve", "-", "--json"])
        .args(options.split_whitespace())
        .write_stdin(input)
        .assert()
        .success();
    run.get_output()
        .stdout
        .lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect()
}

fn obf(seed: u64, empties: u32) -> String {
    format!("{}\n", Position { board: bench::position(seed, empties), side: Color::Black })
}

#[test]
fn an_ending_gets_its_move_and_exact_score() {
    let answer = &solve(ENDING, "--all-moves")[0];
    assert_eq!(
        (&answer["move"], &answer["score"], &answer["exact"]),
        (&json!("e8"), &json!(6), &json!(true))
    );
    assert!(answer["nodes"].as_u64() > Some(0) && answer["seconds"].is_f64());
    assert!(answer["moves"].as_array().unwrap().contains(&json!({"move": "a1", "score": -14})));

    let outcome = &solve(ENDING, "--wld")[0];
    assert_eq!((&outcome["outcome"], &outcome["exact"]), (&json!("win"), &json!(false)));
}

#[test]
fn a_pass_and_a_finished_game_are_answered() {
    let passing = "f5f6d3g5h5h4f7h6"
        .as_bytes()
        .chunks(2)
        .map(|name| str::from_utf8(name).unwrap().parse().unwrap());
    let passing = passing.fold(Position::START, |position, square| position.play(square).unwrap());
    let answers = solve(&format!("{passing}\n{}\n", passing.pass()), "--depth 3 --threads 1");
    assert_eq!(answers[0]["move"], "pass");
    assert_eq!(answers[0]["score"].as_f64(), answers[1]["score"].as_f64().map(|score| -score));

    let over = &solve(&format!("{:-<64} O", "XXX"), "")[0];
    assert_eq!(
        (&over["move"], &over["score"], &over["exact"]),
        (&Value::Null, &json!(-64), &json!(true))
    );
}

#[test]
fn a_limited_search_is_not_exact_and_does_not_depend_on_what_came_before() {
    let input = [obf(1, 30), obf(2, 31), obf(1, 30)].concat();
    for limit in ["--depth 1", "--depth 9", "--nodes 20000"] {
        let answers = solve(&input, &format!("{limit} --threads 1"));
        assert!(answers.iter().all(|answer| answer["exact"] == false));
        assert!(
            ["move", "score", "nodes"].iter().all(|field| answers[0][field] == answers[2][field]),
            "{limit}"
        );
    }
}

#[test]
fn ctrl_c_prints_the_best_move_so_far() {
    let mut command = Command::new(cargo_bin!("outflank"));
    let mut child = command
        .args(["solve", "-", "--json"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(format!("{ENDING}\n{}", obf(1, 50)).as_bytes()).unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.next().unwrap().unwrap();
    thread::sleep(Duration::from_secs(1));
    let interrupt = format!("kill -INT {}", child.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
    assert!(answer["move"].is_string() && answer["exact"] == false);
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn versus_checks_every_score() {
    let folder = tempfile::tempdir().unwrap();
    let versus = |fields: &str, peer: &str, program: &std::path::Path| {
        let mut command = cargo_bin_cmd!("outflank");
        command.args(["versus", "-", "--rounds", "2", "--peer", peer, "--"]).arg(program);
        let output = command.write_stdin(format!("{ENDING};{fields}\n{ENDING}")).output().unwrap();
        (
            output.status.success(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    let (agreed, text) = versus("e8:+6;", "outflank", cargo_bin!("outflank"));
    assert!(agreed && text.contains("All 2 scores agree"), "{text}");
    let (agreed, text) = versus("e8:+8;", "outflank", cargo_bin!("outflank"));
    assert!(!agreed && text.contains("the file says +8"), "{text}");

    let mistaken = folder.path().join("mistaken");
    fs::write(&mistaken, "#!/bin/sh\necho '  1|    4   +04   0:00.001   12   12000 e8' | sed p\n")
        .unwrap();
    fs::set_permissions(&mistaken, PermissionsExt::from_mode(0o755)).unwrap();
    let (agreed, text) = versus("", "edax", &mistaken);
    assert!(!agreed && text.contains("Outflank says +6 and the peer +4"), "{text}");
}

#[test]
fn perft_prints_the_count() {
    cargo_bin_cmd!("outflank")
        .args(["perft", "6", "--backend", "Portable"])
        .assert()
        .success()
        .stdout("8200\n");
    cargo_bin_cmd!("outflank").args(["perft", "6", "--backend", "sse"]).assert().code(2);
}
