//! `report.html` in headless Chromium, and `standings.csv`.

use std::{env, os::unix::fs::MetadataExt, process::Command};

use outflank::{Color, Squares};
use outflank_cli::arena::record::{GameRecord, position_after};
use serde_json::{Value, json};

use crate::support::{Desk, finish};

const NAMES: [&str; 7] = [
    "<b>x</b>",
    "+1+1",
    "</script><script>document.title=1</script>",
    "\"><img src=x onerror=document.title=1>",
    "=SUM(1,2);@A1",
    "{{ 7*7 }} &amp; Zoë",
    "A team whose name is very much longer than any column of the page can hold",
];

/// Opens `out/report.html` at a phone's size, and returns what `probe.js` finds. Without
/// Chromium it returns nothing, except in CI.
fn probe(desk: &Desk) -> Option<Value> {
    let chromium = env::var("CHROMIUM").unwrap_or("chromium".into());
    let is_optional = env::var_os("OUTFLANK_TEST_EVERYTHING").is_none();
    if is_optional && Command::new(&chromium).arg("--version").output().is_err() {
        eprintln!("skipped: {chromium} is missing");
        return None;
    }
    let frame =
        "<iframe src=out/report.html width=360 height=740></iframe><script src=probe.js></script>";
    desk.write("probe.html", format!("<!doctype html><meta charset=utf-8><pre></pre>{frame}"));
    desk.write("probe.js", include_str!("probe.js"));
    let mut browser = Command::new(chromium);
    // It refuses to start as root with its sandbox.
    let is_root = desk.path("").metadata().unwrap().uid() == 0;
    browser.args(is_root.then_some("--no-sandbox"));
    browser.args(["--headless", "--disable-gpu", "--allow-file-access-from-files"]);
    browser.args(["--disable-background-networking", "--virtual-time-budget=20000", "--dump-dom"]);
    browser.arg(format!("--user-data-dir={}", desk.path("profile").display()));
    let page = finish(browser.arg(desk.path("probe.html")), &[0]).out;
    let found = page.split_once("<pre>").unwrap().1.split_once("</pre>").unwrap().0;
    let found = found.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    Some(serde_json::from_str(&found).unwrap_or_else(|_| panic!("the probe failed: {found}")))
}

fn board(game: &GameRecord, moves: usize) -> String {
    let position = position_after(&game.moves[..moves]).unwrap();
    let letter = |color| if color == Color::Black { 'b' } else { 'w' };
    Squares(!0).map(|square| position.at(square).map_or('-', letter)).collect()
}

#[test]
fn a_tournaments_page_works_and_names_stay_text() {
    let desk = Desk::new();
    desk.write("null.c", "void* team01Move(void) { return 0; }");
    let players = NAMES.map(|name| format!("'{name}=random'")).join(" ");
    let games = desk.play(&format!("tournament {players} null.c"));
    let Some(page) = probe(&desk) else { return };

    let standings = desk.standings("out");
    let mut shown: Vec<&str> =
        page["standings"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
    assert_eq!(page["champion"], shown[0]);
    assert_eq!((shown[7], standings[7]["name"].as_str()), ("null", "null"));
    let mut expected = [&NAMES[..], &["null"]].concat();
    shown.sort_unstable();
    expected.sort_unstable();
    assert_eq!(shown, expected);
    for place in ["bracket", "cross", "replayed", "listed"] {
        assert_eq!(page[place], json!(expected), "{place}");
    }
    assert_eq!(
        [&page["title"], &page["foreignElements"]],
        [&json!("Course tournament"), &json!(0)]
    );
    assert_eq!(page["overflow"], 0);

    let ends: Vec<String> = games.iter().map(|game| board(game, game.moves.len())).collect();
    assert_eq!(page["ends"], json!(ends));
    let (last, length) = (games.last().unwrap(), games.last().unwrap().moves.len());
    assert_eq!(
        page["steps"],
        json!([0, 1, 2, 1, length, length - 1].map(|moves| board(last, moves)))
    );
    assert_eq!(page["autoplayed"], board(last, 2));
    assert_eq!(page["graphPoints"], length + 3);
    assert_eq!(page["linked"], format!("Final, game {}", last.game));
    assert_eq!(page["forfeits"], format!("7 of {}", games.len()));
    assert_eq!(page["meetings"], format!("2 of {}", games.len()));

    let cells: Vec<&str> = standings.iter().map(|row| row["name"].as_str()).collect();
    for cell in ["<b>x</b>", "'+1+1", "'=SUM(1,2);'@A1", NAMES[3], NAMES[5]] {
        assert!(cells.contains(&cell), "no {cell} in {cells:?}");
    }
}

#[test]
fn a_long_matchs_page_builds_only_the_rows_in_sight() {
    let desk = Desk::new();
    let games = desk
        .play(&format!("match '{}=random' '{}=outflank:depth=1' --games 300", NAMES[2], NAMES[6]));
    let Some(page) = probe(&desk) else { return };
    assert_eq!(page["title"], format!("{} v {}", NAMES[2], NAMES[6]));
    assert_eq!([&page["foreignElements"], &page["overflow"], &page["firstRows"]], [0, 0, 60]);
    assert_eq!(page["ends"][299], board(&games[299], games[299].moves.len()));
    assert_eq!(page["graphTitle"], "Evaluation, in discs");
}
