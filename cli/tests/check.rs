//! `outflank check` passes a clean team, and names the fault in a team that breaks each rule.

use std::{fs, path::Path, process::Output};

use assert_cmd::Command;
use tempfile::TempDir;

const HEADER: &str = "#include \"reversi_functions.h\"
position* team07Move(const enum piece board[][SIZE], enum piece mine, int secondsleft);
";

/// It plays the last legal move. Its comment and string name things that would be forbidden.
const CLEAN: &str = r#"#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>
#include "team07.h"
/* No main(), fopen() or team21Move() here. */
static void team07Say(void) { puts("socket() fopen()"); }
/*TOP*/
position* team07Move(const enum piece board[][SIZE], enum piece mine, int secondsleft) {
    int moveCount;
    enum piece after[SIZE][SIZE];
    position* moves = getPossibleMoves(board, mine, &moveCount);
    position* move = realloc(calloc(1, 1), sizeof *move);
    *move = moves[moveCount - 1];
    free(moves);
    copy(after, board);
    executeMove(after, move, mine);
    team07Say();
    /*END*/
    return move;
}
"#;

fn check(file: &Path, options: &[&str]) -> Output {
    Command::cargo_bin("outflank").unwrap().arg("check").arg(file).args(options).output().unwrap()
}

/// Checks the first of these files, and gives the lines of the rules that it breaks.
#[track_caller]
fn failures(files: &[(&str, &str)], options: &[&str]) -> Vec<String> {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let output = check(&folder.path().join(files[0].0), options);
    let printed = String::from_utf8(output.stdout).unwrap();
    let marked = |mark| printed.lines().filter(move |line| line.starts_with(mark));
    let rules = ["ok  ", "FAIL", "skip"].into_iter().flat_map(marked).count();
    assert_eq!(rules, 10, "{printed}{}", String::from_utf8_lossy(&output.stderr));
    let failures: Vec<_> = marked("FAIL").map(|line| line[6..].to_owned()).collect();
    assert_eq!(output.status.code(), Some(i32::from(!failures.is_empty())), "{printed}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), files.len());
    failures
}

/// Each expected failure is a rule and a part of its advice.
#[track_caller]
fn assert_breaks(failures: &[String], expected: &[(&str, &str)]) {
    let is_expected = |(line, (rule, advice)): (&String, &(&str, &str))| {
        line.starts_with(rule) && line.contains(advice)
    };
    let all_match =
        failures.len() == expected.len() && failures.iter().zip(expected).all(is_expected);
    assert!(all_match, "{failures:#?}");
}

#[track_caller]
fn assert_edit_breaks(old: &str, new: &str, expected: &[(&str, &str)]) {
    assert!(CLEAN.contains(old));
    let files = [("team07.c", &*CLEAN.replace(old, new)), ("team07.h", HEADER)];
    assert_breaks(&failures(&files, &[]), expected);
}

#[test]
fn clean_teams_pass() {
    assert_edit_breaks("\n", "\r\n", &[]);
    assert_edit_breaks("/*TOP*/", "int visits;", &[]);
    for team in ["team20.c", "team21.c"] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../framework").join(team);
        assert_eq!(check(&file, &[]).status.code(), Some(0));
    }
}

#[test]
fn the_build_has_no_flags_and_no_third_file() {
    assert_edit_breaks("int moveCount;", "int moveCount", &[("build", "compile")]);
    assert_edit_breaks("/*END*/", "move->x += sqrt(secondsleft) > 99;", &[("build", "-lm")]);
    let source = CLEAN.replace("/*TOP*/", "#include \"more.h\"");
    let files = [("team07.c", &*source), ("team07.h", HEADER), ("more.h", "")];
    assert_breaks(&failures(&files, &[]), &[("build", "only its header")]);
}

#[test]
fn the_entry_has_the_handouts_name_and_types() {
    assert_edit_breaks("team07Move(", "team07move(", &[("entry", "define position* team07Move(")]);

    let source = CLEAN.replace("team07.h", "reversi_functions.h");
    let files =
        [("team07.c", &*source.replace("int secondsleft", "long left")), ("team07.h", HEADER)];
    assert_breaks(&failures(&files, &[]), &[("entry", "other types")]);
    let files = [("-my bot.c", &*source), ("-my bot.h", HEADER)];
    assert_breaks(&failures(&files, &[]), &[("entry", "rename -my bot.c to team07.c")]);
}

#[test]
fn the_header_declares_the_entry() {
    let source = CLEAN.replace("team07.h", "reversi_functions.h");
    assert_breaks(&failures(&[("team07.c", &source)], &[]), &[("header", "write team07.h")]);
    let files = [("team07.c", &*source), ("team07.h", "/* position* team07Move(); */")];
    assert_breaks(&failures(&files, &[]), &[("build", "link"), ("header", "declare")]);
}

#[test]
fn there_is_no_main() {
    let expected = [("build", "link"), ("no main", "remove")];
    assert_edit_breaks("/*TOP*/", "int main(void) { return 0; }", &expected);
}

#[test]
fn every_function_has_the_prefix() {
    assert_edit_breaks("team07Say", "say", &[("name prefix", "rename say to start with team07")]);
    assert_edit_breaks("/*TOP*/", "void team08Help(void) {}", &[("name prefix", "team08Help")]);
}

#[test]
fn no_other_team_is_called() {
    let call = "extern position* team21Move(); free(team21Move(board, mine, 1));";
    assert_edit_breaks("/*END*/", call, &[("other teams", "team21Move")]);
}

#[test]
fn files_and_the_network_are_out_even_on_a_path_that_never_runs() {
    for (call, advice) in [
        ("fopen(\"book.txt\", \"r\")", "uses files through fopen"),
        ("socket(AF_INET, SOCK_STREAM, 0)", "uses the network through socket"),
        ("system(\"true\")", "through system"),
    ] {
        let never = format!("if (secondsleft > 999) {call};");
        assert_edit_breaks("/*END*/", &never, &[("files, network", advice)]);
    }
}

#[test]
fn a_leak_is_traced_to_its_function() {
    assert_edit_breaks("free(moves);", "", &[("memory", "getPossibleMoves in team07Move")]);
    assert_edit_breaks("puts(", "puts(malloc(9) ? \"\" : ", &[("memory", "malloc in team07Say")]);
    let kept = "static position kept; kept = *move; free(move); return &kept;";
    assert_edit_breaks("/*END*/", kept, &[("memory", "from malloc, as the caller frees it")]);
}

#[test]
fn every_move_is_legal() {
    for (fault, advice) in [
        ("move->x = move->y = 3;", "played (3, 3), but"),
        ("if (mine == WHITE) move->x = 8;", "off the board (as White"),
        (
            "if (board[3][3] == BLACK && score(board, EMPTY) == 60) move->x = 0;",
            "Black on (3, 3), at once",
        ),
        ("free(move); move = NULL;", "returned NULL"),
        ("*(volatile int*)0 = 0;", "segmentation fault"),
    ] {
        assert_edit_breaks("/*END*/", fault, &[("legal moves", advice)]);
    }
    let early = "__attribute__((constructor)) static void team07Start(void) { exit(3); }";
    assert_edit_breaks("/*TOP*/", early, &[("legal moves", "while starting")]);
}

#[test]
fn the_clock_is_for_the_whole_game() {
    for delay in ["usleep(300000);", "pause();"] {
        let files = [("team07.c", &*CLEAN.replace("/*END*/", delay)), ("team07.h", HEADER)];
        assert_breaks(&failures(&files, &["--clock", "1"]), &[("clock", "ran out of time")]);
    }
}

#[test]
fn a_file_that_cannot_be_checked_is_named() {
    for (file, cause) in
        [("absent/team07.c", "cannot read absent/team07.c"), ("Cargo.toml", "not a C source")]
    {
        let output = check(file.as_ref(), &[]);
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
