//! `outflank gtp`.

use super::*;

/// The replies to `script`, whose commands are parted by commas.
fn replies(script: &str) -> Vec<String> {
    let out = output(&mut outflank("gtp --depth 2 --threads 1"), &script.replace(", ", "\n"));
    assert!(out.ends_with("\n\n"));
    out.split_terminator("\n\n").map(|reply| reply.trim_end().to_owned()).collect()
}

/// The replies to `script` once `moves` are played, with forced passes left out.
fn replies_after(moves: &str, script: &str) -> Vec<String> {
    let played = game(moves);
    let turns = played.turns().filter_map(|(before, ply)| Some((before.side, ply?)));
    let set_up: String = turns.map(|(side, square)| format!("play {side} {square}, ")).collect();
    let mut replies = replies(&(set_up + script));
    assert!(replies.drain(..played.moves().count()).all(|reply| reply == "="));
    replies
}

#[test]
fn ids_comments_and_case_follow_the_protocol() {
    assert_eq!(
        replies(
            "7 protocol_version\r, # remark, \tNAME # remark, 8 fly, play b, boardsize 9, quit, name"
        ),
        ["=7 2", "= Outflank", "?8 unknown command", "? syntax error", "? unacceptable size", "="]
    );
}

#[test]
fn every_listed_command_is_known() {
    let listed = replies("list_commands").remove(0);
    let names: Vec<_> = listed[2..].lines().filter(|&name| name != "quit").collect();
    let answers = replies(&names.join(", "));
    assert_eq!(answers.len(), names.len());
    assert!(!answers.contains(&"? unknown command".to_owned()));
    assert_eq!(replies("known_command genmove, known_command fly"), ["= true", "= false"]);
}

#[test]
fn genmove_passes_for_a_side_with_no_move_and_after_the_end() {
    let script = "genmove b, gogui-rules_side_to_move";
    assert_eq!(replies_after(BEFORE_PASS, script), ["= pass", "= white"]);
    assert_eq!(
        replies_after(WIPE_OUT, "genmove w, genmove b, play w pass, final_score"),
        ["= pass", "= pass", "=", "= B+64"]
    );
}

#[test]
fn a_forced_pass_may_be_sent_or_left_out_and_undo_mirrors_either() {
    let sent = replies_after(
        BEFORE_PASS,
        "showboard, play B PASS, play w E7, showboard, undo, undo, showboard",
    );
    let left_out = replies_after(BEFORE_PASS, "showboard, play w e7, showboard, undo, showboard");
    assert_eq!([&sent[3], &sent[6], &left_out[4]], [&left_out[2], &sent[0], &sent[0]]);
    assert!(["= c5", "= e7"].contains(&replies_after(BEFORE_PASS, "genmove w")[0].as_str()));
    assert_eq!(replies("undo"), ["? cannot undo"]);
}

#[test]
fn a_new_game_after_an_odd_number_of_moves_has_black_to_move() {
    for reset in ["clear_board", "boardsize 8"] {
        let script = format!("{reset}, gogui-rules_side_to_move, play b f5");
        assert_eq!(replies_after("f5d6c3", &script), ["=", "= black", "="]);
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    for (moves, refused) in [
        ("f5", "play b d3"),
        ("f5", "play w pass"),
        ("f5", "play w f5"),
        ("f5", "play w j9"),
        ("f5", "genmove b"),
        (BEFORE_PASS, "play w a1"),
    ] {
        let replies = replies_after(moves, &format!("showboard, {refused}, showboard"));
        assert!(replies[1].starts_with('?') && replies[0] == replies[2], "{refused}: {replies:?}");
    }
}

#[test]
fn gogui_gets_the_rules_in_its_own_form() {
    let moves = "gogui-rules_legal_moves";
    assert_eq!(replies(moves), ["= D3 C4 F5 E6"]);
    assert_eq!(replies_after(BEFORE_PASS, moves), ["= pass"]);
    assert_eq!(replies_after(WIPE_OUT, moves), ["="]);
    let board = replies_after("d3", "gogui-rules_board").remove(0);
    assert_eq!(
        board.lines().skip(3).take(3).collect::<Vec<_>>(),
        ["...XO...", "...XX...", "...X...."]
    );
}

#[test]
fn it_plays_a_whole_game_on_a_fraction_of_a_second() {
    let script = "time_settings 0.4 0 0\ntime_left w 0.25 0\n".to_owned()
        + &"genmove b\ngenmove w\n".repeat(60);
    let out = output(&mut outflank("gtp --threads 1"), &script);
    assert!(game(&out.replace(['=', '\n'], "")).is_over(), "{out}");
}

#[test]
fn loadsgf_stops_before_the_given_move() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.sgf"), "(;GM[2];B[f5];W[d6];B[c3])").unwrap();
    let script = "loadsgf game.sgf 3\nplay b c5\nloadsgf absent\n";
    let out = output(outflank("gtp").current_dir(&folder), script);
    assert!(out.starts_with("= \n\n= \n\n? cannot load file"), "{out}");
}
