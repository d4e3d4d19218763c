//! `outflank match`, `merge` and `openings`.

use std::{collections::HashSet, fs, process::Stdio};

use outflank::Color;
use outflank_cli::arena::{
    openings::Openings,
    record::{Reason, Winner},
};

use crate::support::{Desk, transcript, without_times};

#[test]
fn the_reference_teams_play_the_courses_games() {
    let desk = Desk::new();
    let games = desk.play("match team20 team21 --games 2 --openings start");
    assert!(transcript(&games[0]).starts_with("d3c3b3b2b1e3d2c5f3g3h3a1b4d1c1a3e1f1a5f4"));
    assert!(transcript(&games[1]).ends_with("h7a7b7c7b8d7c8e7d8f7g7e8a8f8g8h8"));
    let first = desk
        .read("out/games.jsonl")
        .lines()
        .find(|it| it.contains("\"game\":1"))
        .unwrap()
        .to_owned();
    let json: serde_json::Value = serde_json::from_str(&first).unwrap();
    let fields = ["version", "black", "white", "winner", "reason", "black_discs", "white_discs"];
    let values = fields.map(|field| json[field].to_string()).join(" ");
    assert_eq!(values, r#"1 "team20" "team21" "white" "discs" 23 41"#);
    // White wins by 18 and then by 4.
    let standings = desk.standings("out");
    let leader = ["name", "points", "discs"].map(|column| standings[0][column].as_str());
    assert_eq!(leader, ["team21", "1", "14"]);
}

#[test]
fn each_opening_is_played_with_both_colours() {
    let games = Desk::new().play("match team20 team21 --games 101");
    assert_eq!(games.len(), 101);
    let openings: HashSet<_> = games.iter().map(|game| &game.moves[..game.opening]).collect();
    assert_eq!(openings.len(), 51);
    for pair in games.as_chunks::<2>().0 {
        assert_eq!((pair[0].black.as_str(), pair[1].black.as_str()), ("team20", "team21"));
        assert_eq!((pair[0].opening, &pair[0].moves[..8]), (8, &pair[1].moves[..8]));
    }
}

#[test]
fn the_built_in_openings_reach_distinct_positions() {
    let openings = Openings::load("balanced", 1).unwrap();
    let count = openings.summary.count;
    let boards: HashSet<_> = (0..count)
        .map(|index| openings.game(index).unwrap().position().board.canonical())
        .collect();
    assert!(count >= 2000 && boards.len() == count);
}

#[test]
fn openings_come_from_a_file_as_people_save_it() {
    let desk = Desk::new();
    let generate = "openings --count 3 --moves 5 --depth 2 --seed 9";
    let generated = desk.run(generate).out;
    assert_eq!(generated, desk.run(generate).out);
    let saved =
        format!("\u{feff}My openings\n\n{}", generated.to_uppercase()).replace('\n', "\r\n");
    desk.write("mine.txt", saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let printed = desk.run("match random random --games 8 --openings mine.txt --out out");
    assert!(printed.errors.contains("The 3 openings were used more than once"));
    let played: HashSet<_> =
        desk.games("out").iter().map(|it| transcript(it)[..10].to_owned()).collect();
    assert_eq!(played, generated.lines().map(str::to_owned).collect());

    let board = format!("{}XO------OX{} X", "-".repeat(27), "-".repeat(27));
    for (content, cause) in [
        ("f5d6\nf5a1\n", "line 2"),
        ("f5d6c5f6e7f4g5e6e3", "opening 1 is a finished game"),
        (&board, "from the standard start"),
        ("", "there is no game"),
    ] {
        desk.write("bad.txt", content);
        desk.refuse("match random random --openings bad.txt", cause);
    }
}

#[test]
fn a_seed_repeats_a_match_at_any_concurrency() {
    let desk = Desk::new();
    let line = "match outflank:depth=3 outflank:nodes=500,hash=1 --games 6 --openings start";
    let games = without_times(&desk.play(&format!("{line} -j 1")));
    assert_eq!(games, without_times(&desk.play(&format!("{line} -j 3"))));
    assert_ne!(games, without_times(&desk.play(&format!("{line} --seed 2"))));
    assert!(games.iter().map(transcript).collect::<HashSet<_>>().len() > 2);
    assert!(games.iter().all(|game| game.evaluations.len() == game.moves.len()));
}

#[test]
fn a_clean_sweep_prints_a_bound() {
    let desk = Desk::new();
    desk.write("null.c", "void* team01Move(void) { return 0; }");
    let printed = desk.run("match random null.c --out out").out;
    assert!(printed.contains("Elo: > +183") && printed.contains("null returned NULL"), "{printed}");
    let standings = desk.standings("out");
    let elo = |row: usize| ["elo_low", "elo", "elo_high"].map(|it| standings[row][it].as_str());
    assert_eq!([elo(0), elo(1)], [["182.7", "", ""], ["", "", "-182.7"]]);
}

#[test]
fn a_sequential_test_stops_early_and_stays_stopped() {
    let desk = Desk::new();
    let line = "match outflank:depth=2 random --sprt 0,100 --out out";
    let verdict =
        |printed: &str| printed.lines().find(|it| it.starts_with("SPRT")).unwrap().to_owned();
    let first = verdict(&desk.run(line).out);
    let games = desk.games("out");
    assert!(first.contains("H1 accepted"), "{first}");
    assert!(games.iter().all(|game| game.reason == Reason::Discs));
    assert_eq!((verdict(&desk.run(line).out), desk.games("out")), (first, games));
    assert!(desk.run("match random outflank:depth=2 --sprt=-50,50").out.contains("H0 accepted"));
    assert!(desk.run("match random random --sprt --games 4").out.contains("undecided"));
}

#[test]
fn merged_shards_equal_the_whole() {
    let events = [
        "match team21 random --games 14",
        "tournament --format round-robin random team20 team21 --games 4",
    ];
    for event in events {
        let desk = Desk::new();
        let whole = without_times(&desk.play(event));
        for shard in 1..=3 {
            desk.run(&format!("{event} --shard {shard}/3 --out part{shard}"));
            assert!(desk.games(&format!("part{shard}")).len().is_multiple_of(2));
        }
        assert!(desk.run("merge part3 part1 part1 --out all").errors.contains("lack 4 games"));
        desk.run("merge part2 part3 --out all");
        assert_eq!(without_times(&desk.games("all")), whole);
        assert_eq!(desk.standings("all")[0]["points"], desk.standings("out")[0]["points"]);

        desk.run("merge part1 --out rest");
        desk.run(&format!("{event} --out rest"));
        assert_eq!(without_times(&desk.games("rest")), whole);

        desk.run(&format!("{event} --shard 2/3 --seed 5 --out other"));
        desk.refuse("merge part1 other --out mixed", "its seed is 5, not 1");
        desk.refuse("merge part1 part2 --out part1", "is a shard");
        desk.refuse(&format!("{event} --shard 2/3 --out part1"), "it is shard 1 of 3");
    }
}

#[test]
fn the_engine_keeps_to_a_clock_and_a_limit_a_move() {
    // Whether it is in time depends on the machine's load. That it uses its time does not.
    for option in ["--clock 0.5", "--move-time 0.03"] {
        let game = &Desk::new().play(&format!("match outflank team20 --games 1 {option}"))[0];
        assert!(game.usage(Color::Black).wall > 0.02, "{game:?}");
        assert!(game.winner == Winner::Black || game.reason == Reason::Time, "{game:?}");
    }
}

#[test]
fn bad_input_is_named_and_leaves_nothing() {
    let desk = Desk::new();
    fs::create_dir(desk.path("folder.c")).unwrap();
    desk.write("file", "");
    for (options, cause) in [
        ("team22", "`team22` is not a player"),
        ("missing.c", "cannot read missing.c"),
        ("folder.c", "folder.c is not a file"),
        ("outflank:deep=3", "no option `deep`"),
        ("outflank:depth=0", "depth"),
        ("gtp:", "a command has to follow"),
        ("nboard:depth=x:engine", "nboard:depth=12:COMMAND"),
        ("=random", "the name is empty"),
        ("'a\nb=random'", "control character"),
        ("random --games 0", "--games"),
        ("random --games 2000000", "at most 1000000 games"),
        ("random --clock 0", "give seconds"),
        ("random --clock -1", "give seconds"),
        ("random --clock nan", "give seconds"),
        ("random --clock nobody=1", "`nobody`"),
        ("random --clock 1 --move-time 1", "two times"),
        ("random --shard 0/2", "from 1 to N"),
        ("random --shard 1/2 --sprt", "cannot be used with"),
        ("random --sprt 5,5", "less than"),
        ("random --sprt --alpha 0.5", "below 0.5"),
        ("random --openings missing.txt", "cannot open missing.txt"),
        ("random --out file/out", "cannot create file/out"),
    ] {
        desk.refuse(&format!("match random {options}"), cause);
    }
    assert!(!desk.path("results").exists());
}

#[test]
fn closed_pipes_cost_no_game() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = desk.command("tournament random team20 team21 --out out");
    command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
    assert!(command.status().unwrap().success());
    assert_eq!(desk.standings("out")[0]["outcome"], "Champion");
}
