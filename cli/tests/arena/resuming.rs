//! Nothing is lost, and nothing is mixed up.

use std::{fs, process::Command};

use outflank_cli::arena::record::Stage;

use crate::support::{Desk, OUTFLANK, c_team, finish, without_times};

#[test]
fn a_killed_tournament_of_fourteen_loses_and_repeats_no_game() {
    let desk = Desk::new();
    // Each player hangs once `$STARTS` have sat down to a game.
    let body = r#"if (calls == 1 && getenv("STARTS") && note("starts", 0) > atoi(getenv("STARTS")))
        for (note("stuck", 0);;) pause();
        move[0] = move[rand() % choices];"#;
    desk.write("team.c", c_team(body));
    let teams: String = (1..=14).map(|team| format!(" t{team}=team.c")).collect();
    let line = format!("tournament --format course -j 2 {teams}");
    let whole = without_times(&desk.play(&line));
    let line = format!("{line} --out killed");

    let mut log = String::new();
    for (starts, stage) in [("40", Stage::Pool), ("58", Stage::FirstRound)] {
        let mut arena = desk.start_until(desk.command(&line).env("STARTS", starts), "stuck");
        arena.kill().unwrap();
        arena.wait().unwrap();
        ["starts", "stuck"].iter().for_each(|name| fs::remove_file(desk.path(name)).unwrap());
        let (games, longer) = (desk.games("killed"), desk.read("killed/games.jsonl"));
        assert!(longer.starts_with(&log) && longer.len() > log.len() && games.len() < whole.len());
        assert!(games.iter().any(|game| game.stage == Some(stage)));
        log = longer;
        desk.write("killed/games.jsonl", format!("{log}{}", &log[..70]));
    }
    desk.run(&line);
    assert!(desk.read("killed/games.jsonl").starts_with(&log));
    assert_eq!(without_times(&desk.games("killed")), whole);
}

#[test]
fn a_log_cut_at_any_byte_resumes() {
    let desk = Desk::new();
    let line = "match Zoë=random random --games 3 -j 1";
    let whole = without_times(&desk.play(line));
    let log = desk.read("out/games.jsonl");
    let (accent, newline) = (log.rfind('ë').unwrap(), log.find('\n').unwrap());
    for length in [0, 1, newline - 1, newline, newline + 1, accent + 1, log.len() - 1, log.len()] {
        desk.write("out/games.jsonl", &log.as_bytes()[..length]);
        desk.run(&format!("{line} --out out"));
        assert_eq!(without_times(&desk.games("out")), whole, "cut at {length}");
        assert_eq!(desk.read("out/games.jsonl").lines().count(), 3);
    }
}

#[test]
fn a_log_that_an_editor_saved_keeps_its_games() {
    let desk = Desk::new();
    let line = "match a=random b=random --games 3 --out out";
    desk.run(line);
    let (log, games) = (desk.read("out/games.jsonl"), desk.games("out"));
    let marked = format!("\u{feff}{}", log.replace('\n', "\r\n\r\n"));
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in
        [wide, marked.into_bytes(), log.replace('\n', "\r").into(), (log + "\0\0\0").into()]
    {
        desk.write("out/games.jsonl", saved);
        desk.run(line);
        assert_eq!(desk.games("out"), games);
    }
}

#[test]
fn a_different_event_is_refused_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("team.c", format!("#include \"team.h\"\n{}", c_team("")));
    desk.write("team.h", "");
    desk.play("match team.c random --games 2");
    let files =
        || ["games.jsonl", "event.json", "report.html"].map(|it| desk.read(&format!("out/{it}")));
    let before = files();
    for (line, cause) in [
        ("match random team.c --games 2", "its players are"),
        ("match team.c random=team20 --games 2", "random has changed"),
        ("match team.c random --games 4", "a match of 2 games, not a match of 4"),
        ("match team.c random --games 2 --clock team=5", "clock for team is 180 s a game"),
        ("match team.c random --games 2 --openings start", "its openings are"),
        ("match team.c random --games 2 --seed 2", "its seed is 1, not 2"),
        ("tournament team.c random", "its format is"),
    ] {
        desk.refuse(&format!("{line} --out out"), cause);
    }
    desk.write("team.h", "/* edited */");
    desk.refuse("match team.c random --games 2 --out out", "team has changed");
    assert_eq!(files(), before);
}

#[test]
fn without_out_the_same_command_resumes_and_an_edited_team_starts_anew() {
    let desk = Desk::new();
    let found_games = || desk.run("match team.c random --games 2").errors.contains("Found 2 games");
    desk.write("team.c", c_team(""));
    assert!(!found_games() && found_games());
    desk.write("team.c", c_team("move[0] = move[choices - 1];"));
    assert!(!found_games());
}

#[test]
fn a_damaged_folder_is_reported_and_left_alone() {
    let desk = Desk::new();
    let line = "match a=random b=random --games 3 -j 1 --out out";
    desk.run(line);
    let (log, event) = (desk.read("out/games.jsonl"), desk.read("out/event.json"));
    for (damaged, cause) in [
        (log.replacen('\n', "\nrubbish\n", 1), "games.jsonl: line 2"),
        (log.replace('\n', " "), "games.jsonl: line 1"),
        (log.replace('\n', "").replacen('{', "[", 1) + "\n", "games.jsonl: line 1"),
        (log.replacen("\"moves\":\"", "\"moves\":\"a1", 1), "line 1: move 1, a1"),
        (log.replace("\"version\":1", "\"version\":2"), "needs a later release"),
        (log.replace("\"b\"", "\"c\""), "does not follow from the event's schedule"),
    ] {
        desk.write("out/games.jsonl", &damaged);
        desk.refuse(line, cause);
        assert_eq!(desk.read("out/games.jsonl"), damaged);
    }
    desk.write("out/event.json", event.replace("\"version\": 1", "\"version\": 2"));
    desk.refuse(line, "needs a later release");
    fs::remove_file(desk.path("out/event.json")).unwrap();
    desk.refuse(line, "has games.jsonl but no event.json");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_stops_the_event_with_a_whole_log() {
    let desk = Desk::new();
    let line = "match a=random b=random --games 200 --out out";
    let script = format!("trap '' XFSZ; ulimit -f 40; exec \"$0\" {line}");
    let mut limited = Command::new("sh");
    let errors =
        finish(limited.current_dir(desk.path("")).args(["-c", &script, OUTFLANK]), &[1]).errors;
    assert!(errors.contains("cannot write out/games.jsonl"), "{errors}");
    assert!(desk.read("out/games.jsonl").ends_with("}\n"));
    desk.run(line);
    assert!(desk.games("out").iter().map(|game| game.game).eq(1..=200));
}

/// The folder is the first release's own output, stopped in the knockout. Never regenerate it.
#[test]
fn a_folder_of_version_1_resumes() {
    let desk = Desk::new();
    let log = include_str!("version-1/games.jsonl");
    desk.write("out/event.json", include_str!("version-1/event.json"));
    desk.write("out/games.jsonl", log);
    desk.run("tournament random team20 team21 --out out");
    assert!(desk.read("out/games.jsonl").starts_with(log));
    assert_eq!(desk.games("out").last().unwrap().stage, Some(Stage::Final));
}
