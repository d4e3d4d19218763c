//! `outflank convert`.

use std::fs;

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
fn a_torn_last_line_of_a_log_is_skipped_with_a_note_and_any_other_is_a_fault() {
    let whole = "{\"moves\":\"f5d6\"}\n";
    for torn in ["{", "{\"moves\":\"f5", "{\"moves\":\"f5\r\n\r\n", "{\"mo\0\0\0", "\0\0\0"] {
        let mut convert = outflank("convert - --to transcript");
        let run = convert.write_stdin(format!("{whole}{torn}")).assert().success();
        run.stdout("f5d6\n")
            .stderr("outflank: standard input: line 2: skipped an unfinished last line\n");
        let message = failure(&mut convert, &format!("{whole}{torn}\n{whole}"));
        assert!(message.contains("line 2: not a game record"), "{message}");
    }
    let damaged = format!("{whole}{{\"moves\":f5}}\n");
    assert!(failure(&mut outflank("convert - --to obf"), &damaged).contains("line 2"));
}
