//! `make play` seats any two teams in any copy of the framework.

mod support;

use std::{fs, process::Command};

use support::{Folder, make, make_command, run, transcript, verdict};

/// `make play` without its rebuilding of everything, which tests cannot do side by side.
fn play(settings: &[&str]) -> Command {
    let mut command = make_command(&["--assume-old=all", "play"]);
    command.args(settings);
    command
}

#[test]
fn outflank_is_black_against_team_21() {
    make(&["build/libteamAB.a"]);
    assert!(verdict(&run(&mut play(&["CLOCK=4"]))).starts_with("Black wins by"));
}

#[test]
fn the_reference_teams_take_either_seat() {
    for (black, white, discs) in [(20, 20, 19), (20, 21, 23), (21, 20, 30), (21, 21, 19)] {
        let printed = run(&mut play(&[&format!("BLACK={black}"), &format!("WHITE={white}")]));
        assert!(printed.contains(&format!("Black's score is {discs}\n")), "{black} v {white}");
    }
}

#[test]
fn a_students_copy_is_built_unchanged() {
    let folder = Folder::new();
    folder.edit("reversi.c", "team20.h", "../src/team03.h");
    folder.edit("reversi.c", "team20Move", "team03Move");
    folder.edit("reversi.c", "team21.h", "team20.h");
    folder.edit("reversi.c", "team21Move", "team20Move");
    folder.edit("reversi.c", "\n", "\r\n");
    folder.edit("team20.c", "(void)secondsleft;", "if (secondsleft > 77) exit(1);");
    let copy = folder.path("my copy");
    fs::create_dir(&copy).unwrap();
    let names = ["reversi.c", "reversi.h", "reversi_functions.c", "reversi_functions.h"];
    for name in names {
        fs::rename(folder.path(name), copy.join(name)).unwrap();
    }

    let framework = format!("FRAMEWORK={}", copy.display());
    let white = format!("WHITE={}", folder.path("team20.c").display());
    let printed = run(&mut play(&[&framework, "BLACK=21", &white, "CLOCK=77"]));
    assert!(transcript(&printed).ends_with("d8f7g7e8a8f8g8h8"));
    assert_eq!(fs::read_dir(copy).unwrap().count(), names.len());
}

#[test]
fn a_bad_setting_is_named() {
    let cases = [
        ("CLOCK=fast", "whole seconds"),
        ("CLOCK=010", "whole seconds"),
        ("WHITE=7", "two digits"),
        ("WHITE=93", "no team93.c"),
        ("WHITE=absent/team05.c", "no such file"),
        ("FRAMEWORK=docs", "no reversi.c"),
    ];
    for (setting, cause) in cases {
        let output = play(&["BLACK=20", setting]).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{setting}");
    }
}
