//! `outflank analyze`.

use std::fs;

use outflank::{Board, Color};
use serde_json::Value;

use super::*;

const QUICKLY: &str = "analyze - --depth 4 --threads 1";

fn json_lines(options: &str, input: &str) -> Vec<Value> {
    let out = output(&mut outflank(&format!("{QUICKLY} --json{options}")), input);
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn minimax(board: Board) -> i32 {
    let values = board.moves().map(|square| -minimax(board.play(square).unwrap()));
    let stuck = || if board.is_over() { board.final_margin() } else { -minimax(board.pass()) };
    values.max().unwrap_or_else(stuck)
}

#[test]
fn values_change_only_by_losses_and_end_at_the_result() {
    let analysis = json_lines("", FULL_GAME).remove(0);
    let mut for_black = -18.0;
    for step in analysis["moves"].as_array().unwrap().iter().rev() {
        let sign = if step["side"] == "black" { 1.0 } else { -1.0 };
        assert_eq!(sign * number(&step["value"]), for_black, "{step}");
        assert_eq!(number(&step["best_value"]) - number(&step["value"]), number(&step["loss"]));
        assert_eq!(number(&step["loss"]) > 0.0, step["best"] != step["move"], "{step}");
        for_black = sign * number(&step["best_value"]);
    }
    assert_eq!(analysis["moves"][0]["loss"], 0.0, "the four first moves are one");
}

#[test]
fn exact_values_agree_with_plain_minimax() {
    let analysis = json_lines("", FULL_GAME).remove(0);
    let turns: Vec<_> = game(FULL_GAME).turns().filter(|(_, ply)| ply.is_some()).collect();
    for ((before, _), step) in turns.iter().zip(analysis["moves"].as_array().unwrap()) {
        assert_eq!(step["exact"], before.board.empties() <= 8, "{step}");
        if step["exact"] == true {
            assert_eq!(number(&step["best_value"]), f64::from(minimax(before.board)));
        }
    }
}

#[test]
fn the_move_that_allows_a_wipe_out_is_the_costliest() {
    let analysis = json_lines("", WIPE_OUT).remove(0);
    let [.., blunder, last] = &analysis["moves"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((number(&last["value"]), number(&blunder["value"])), (64.0, -64.0));
    assert!(number(&blunder["loss"]) > 30.0 && blunder["exact"] == false);
    let decisive = number(&analysis["decisive"]) as usize;
    assert_eq!(analysis["moves"][decisive - 1]["side"], "white");
    let table = output(&mut outflank(QUICKLY), WIPE_OUT);
    assert!(
        table.contains("8  White  e6??") && table.contains(&format!("Decided by move {decisive}"))
    );
}

#[test]
fn arena_games_are_summed_by_player_without_their_openings() {
    let record = |black, white, opening| {
        format!(
            r#"{{"black":"{black}","white":"{white}","moves":"{FULL_GAME}","opening":{opening}}}"#
        )
    };
    let file = [record("a", "b", 0), record("b", "a", 0), record("c", "d", 20)].join("\n");
    let lines = json_lines("", &file);
    let player = |name: &str| {
        lines[3]["players"].as_array().unwrap().iter().find(|p| p["name"] == name).unwrap()
    };
    for phase in ["opening", "midgame", "endgame", "total"] {
        let sides = ["black", "white"].map(|side| number(&lines[0]["losses"][side][phase]));
        assert_eq!(number(&player("a")[phase]), sides[0] + sides[1]);
    }
    assert!(number(&player("a")["opening"]) > 0.0 && player("c")["opening"] == 0.0);
    assert_eq!(json_lines(" --game 3", &file), lines[2..3]);
    assert!(failure(&mut outflank("analyze - --game 4"), &file).contains("its last is game 3"));
}

#[test]
fn an_unfinished_game_and_a_lone_position_have_a_last_value() {
    let unfinished = game(&FULL_GAME[..108]);
    let position = unfinished.position();
    let value = minimax(position.board) * if position.side == Color::Black { 1 } else { -1 };
    for input in [transcript(&unfinished), position.to_string()] {
        let analysis = json_lines("", &input).remove(0);
        assert!(
            number(&analysis["last_value"]) == f64::from(value) && analysis["last_exact"] == true
        );
    }
}

#[test]
fn the_page_keeps_names_as_text_and_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let record = "(;GM[Othello]PB[</script><b>]B[f5]W[d6];)";
    fs::write(folder.path().join("game.ggf"), record).unwrap();
    let run = |page: &str| {
        let mut command = outflank(&format!("analyze game.ggf --time 0 --html {page}"));
        command.current_dir(&folder);
        command
    };
    output(&mut run("page.html"), "");
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("evaluations") && !page.contains("</script><b>"));
    assert!(failure(&mut run("./game.ggf"), "").contains("would overwrite"));
    assert!(failure(&mut run("absent/page.html"), "").contains("cannot write absent/page.html"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}
