//! `outflank tournament`: resubmissions and round robins. `brackets.rs` has the course's schedule.

use std::fs;

use outflank_cli::arena::record::{GameRecord, Reason, Stage};

use crate::support::{Desk, c_team, python_player};

/// A player's file, and a header or module that it uses, in a folder. It forfeits by playing on
/// `row`, which shows in the records which version played.
fn hand_in(desk: &Desk, folder: &str, file: &str, row: &str) {
    let (source, part, definition) = if file.ends_with(".c") {
        (format!("#include \"row.h\"\n{}", c_team("move->x = ROW;")), "row.h", "#define ROW")
    } else {
        (format!("from row import ROW\n{}", python_player("return ROW, 0")), "row.py", "ROW =")
    };
    desk.write(&format!("{folder}/{file}"), source);
    desk.write(&format!("{folder}/{part}"), format!("{definition} {row}\n"));
}

/// Black always forfeits first, and in a final both have Black.
fn assert_final_versions(desk: &Desk, rows: [(&str, &str); 2]) {
    let games: Vec<GameRecord> = desk.games("out");
    let finals: Vec<_> = games.iter().filter(|game| game.stage == Some(Stage::Final)).collect();
    assert_eq!(finals.len(), 3);
    for game in finals {
        let row = rows.iter().find(|(name, _)| *name == game.black).unwrap().1;
        assert!(game.result().contains(&format!("played ({row}, ")), "{}", game.result());
    }
}

#[test]
fn a_resubmission_plays_the_knockout_unless_it_does_not_build() {
    for (good, bad) in [("good.c", "bad.py"), ("good.py", "bad.c")] {
        let desk = Desk::new();
        hand_in(&desk, "ann", good, "10");
        hand_in(&desk, "bob", bad, "20");
        let line = format!("tournament --format course --out out ann/{good} bob/{bad}");
        desk.run(&format!("{line} --stop-after-pools"));
        assert!(desk.games("out").iter().map(|game| game.stage).eq([Some(Stage::Pool); 2]));

        hand_in(&desk, "ann", good, "11");
        hand_in(&desk, "bob", bad, "21 21");
        let errors = desk.run(&line).errors;
        assert!(errors.contains("21 21") && errors.contains("bad falls back"), "{errors}");
        assert_final_versions(&desk, [("good", "11"), ("bad", "20")]);
        assert!(desk.read("out/report.html").contains("bad keeps its pool version"));

        // Once the knockout has begun, its versions stand.
        let log = desk.read("out/games.jsonl");
        desk.write("out/games.jsonl", log.split_inclusive('\n').take(3).collect::<String>());
        desk.run(&line);
        assert_final_versions(&desk, [("good", "11"), ("bad", "20")]);
        hand_in(&desk, "bob", bad, "22");
        desk.refuse(&line, "bad has changed");
    }
}

#[test]
fn resubmissions_may_come_from_another_folder() {
    let desk = Desk::new();
    hand_in(&desk, "first", "a.c", "10");
    hand_in(&desk, "first", "b.c", "10");
    hand_in(&desk, "second", "a.c", "11");
    let line = "tournament --out out first/a.c first/b.c";
    desk.refuse(&format!("{line} --resubmit second/a.c"), "is for after the pools");
    desk.run(&format!("{line} --stop-after-pools"));
    desk.refuse(&format!("{line} --resubmit z=second/a.c"), "no team is called `z`");
    desk.run(&format!("{line} --resubmit second/a.c"));
    assert_final_versions(&desk, [("a", "11"), ("b", "10")]);

    let log = desk.read("out/games.jsonl");
    desk.write("out/games.jsonl", log.split_inclusive('\n').take(3).collect::<String>());
    fs::remove_dir_all(desk.path("second")).unwrap();
    desk.run(line);
    assert_final_versions(&desk, [("a", "11"), ("b", "10")]);
}

#[test]
fn in_a_round_robin_everyone_meets_with_both_colours() {
    let desk = Desk::new();
    let names = ["a", "b", "c", "d", "e"];
    let players = names.map(|name| format!("{name}=random")).join(" ");
    let games = desk.play(&format!("tournament --format round-robin --games 4 {players}"));
    for (black, white) in names.into_iter().flat_map(|black| names.map(|white| (black, white))) {
        let count = games.iter().filter(|game| game.black == black && game.white == white).count();
        assert_eq!(count, if black == white { 0 } else { 2 });
    }
    let points: Vec<f64> =
        desk.standings("out").iter().map(|row| row["points"].parse().unwrap()).collect();
    assert!(points.is_sorted_by(|a, b| a >= b) && points.iter().sum::<f64>() == 40.0);
}

#[test]
fn the_homework_disqualifies_for_one_fault_and_gives_the_champion_five_points() {
    let desk = Desk::new();
    desk.write("once.py", python_player("if len(empty) == 60: return -1, -1"));
    desk.write("broken.py", "def next_move(:\n");
    let players = "once.py broken.py team20 team21";
    let games = desk.play(&format!("tournament --format round-robin --rules homework {players}"));
    assert!(games.iter().all(|game| game.opening == 0) && games.len() == 12);
    assert!(games.iter().any(|game| game.white == "once" && game.reason == Reason::Discs));
    assert!(desk.read("out/report.html").contains("180 s a move"));
    let line = |row: &std::collections::HashMap<String, String>| {
        ["rank", "points", "wins", "outcome"].map(|column| row[column].as_str()).join(" ")
    };
    let standings = desk.standings("out");
    // Teams 20 and 21 win a game each, and team 21 has more discs.
    let expected = ["1 10 5 Champion", "2 5 5 ", "3 0 0 Disqualified", "3 0 0 Disqualified"];
    assert_eq!(standings.iter().map(line).collect::<Vec<_>>(), expected);
    assert_eq!(standings[0]["name"], "team21");
}

#[test]
fn options_of_the_other_format_are_refused() {
    let desk = Desk::new();
    for (options, cause) in [
        ("", "two players or more"),
        ("team20 --shard 1/2", "--shard is for --format round-robin"),
        ("team20 --rules homework", "--rules is for --format round-robin"),
        ("team20 --pools 2", "cannot fill 2 pools"),
        ("team20 --pool-games 3", "an even number"),
        ("team20 --format round-robin --stop-after-pools", "is for --format course"),
    ] {
        desk.refuse(&format!("tournament random {options}"), cause);
    }
}
