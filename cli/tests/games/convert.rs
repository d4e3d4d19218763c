//! `outflank convert`.

use std::{fs, process::Stdio};

use super::*;

#[test]
fn a_game_survives_every_format_in_turn() {
    let mut text = FULL_GAME.to_uppercase();
    for format in ["ggf", "sgf", "PGN", "transcript"] {
        text = output(&mut outflank(&format!("convert - --to {format}")), &text);
    }
    assert_eq!(text, format!("{FULL_GAME}\n"));
}

#[test]
fn obf_is_the_last_position_with_a_forced_pass_made() {
    let line = output(&mut outflank("convert - --to obf"), BEFORE_PASS);
    assert_eq!(line, format!("{};\n", game(BEFORE_PASS).position().pass()));
    assert!(line.ends_with(" O;\n"));
}

#[test]
fn ggf_is_spelled_as_nboard_needs() {
    assert_eq!(
        output(&mut outflank("convert - --to ggf"), "f5"),
        "(;GM[Othello]TY[8]RE[?]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- \
         -------- -------- *]B[f5];)\n"
    );
}

#[test]
fn a_fault_names_the_file_and_keeps_the_games_before_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("list.ggf"), "f5d6\nf5f6a1\n").unwrap();
    let mut convert = outflank("convert list.ggf --to transcript");
    convert.current_dir(&folder).assert().stdout("f5d6\n");
    assert!(failure(&mut convert, "").contains("list.ggf: line 2: move 3 (a1)"));
    assert!(failure(&mut outflank("convert absent --to obf"), "").contains("cannot open absent"));
}

#[test]
fn a_closed_pipe_is_no_fault_but_a_full_disk_is() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, wthor(&vec![game(FULL_GAME); 1000])).unwrap();
    let run = |out: Stdio| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_outflank"));
        command.args(["convert", "--to", "ggf"]).arg(file.path()).stdout(out).output().unwrap()
    };
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = run(writer.into());
    assert!(closed.status.success() && closed.stderr.is_empty());
    if let Ok(full) = fs::File::options().write(true).open("/dev/full") {
        assert_eq!(run(full.into()).status.code(), Some(1));
    }
}
