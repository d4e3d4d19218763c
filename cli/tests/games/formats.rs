//! What each reader makes of sound files.

use std::{fs, time::Duration};

use outflank::{Color, Position};
use outflank_cli::formats::{self, Cause, Format, Game, Verdict, mirrored_start};

use super::*;

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let plain = game(&format!("{BEFORE_PASS}e7"));
    assert_eq!(plain.plies()[8..], [None, "e7".parse().ok()]);
    for pass in ["pass", " PASS ", "PA", "ps", "--", " -- ", "@@@@"] {
        assert_eq!(game(&format!("{BEFORE_PASS}{pass}e7")), plain, "{pass}");
    }
}

#[test]
fn a_ggf_record_that_ends_with_a_pass_leaves_the_other_side_to_move() {
    let moves = "B[f5]W[f6]B[d3]W[g5]B[h5]W[h4]B[f7]W[h6]";
    let side = |end| game(&format!("(;GM[Othello]BO[8 {START}]{moves}{end};)")).position().side;
    assert_eq!(
        [side(""), side("B[PA]"), side("B[pass//4.23]")],
        [Color::Black, Color::White, Color::White]
    );
    let passed = game(&format!("{BEFORE_PASS} pass"));
    assert_eq!(game(&Format::Ggf.text(&passed)), passed);
}

#[test]
fn a_wipe_out_scores_64() {
    let game = game(&format!("{WIPE_OUT} pass pass"));
    assert_eq!((game.summary().as_str(), game.margin()), ("Black wins 13-0", 64));
    assert_eq!(game.plies().len(), 9);
    assert!(Format::Ggf.text(&game).contains("RE[+64.000]"));
    assert!(Format::Sgf.text(&game).contains("RE[B+64]"));
    assert!(Format::Pgn.text(&game).contains("[Result \"64-0\"]"));
}

#[test]
fn a_refused_move_changes_nothing() {
    for moves in ["f5", BEFORE_PASS, WIPE_OUT] {
        let mut played = game(moves);
        assert!(played.play("a1".parse().unwrap()).is_err());
        assert!(played.play("f5".parse().unwrap()).is_err());
        assert!(played.play_as(Some(Color::Black), "e7".parse().ok()).is_err());
        assert_eq!(played, game(moves));
    }
}

#[test]
fn typed_transcripts_give_the_clean_result() {
    for typed in [
        "F5d6C3D3c4",
        "F5-D6-C3-D3-C4",
        "f5, d6,\tc3;d3\u{a0}c4",
        "1. f5 d6 2. c3 d3 3. c4",
        "1.f5d62.c3d33.c4",
        "1 f5 2 d6 3 c3 4 d3 5 c4",
        "1. f5 d6\r\n2. c3 d3\r\n3. c4\r\n",
        "f5\n\nd6\n\nc3\n\nd3\n\nc4",
        "f5d6c3\rd3c4\r",
        "\u{feff}My best game\n============\n\n\"f5d6c3d3c4\"\n\n",
        "Bob's box\n**********\n***** Games *****\nf5d6c3d3c4",
        "Tiger: f5d6c3d3c4 # a remark",
        "f5 d6 c3 d3 c4 *\n",
    ] {
        assert_eq!(transcript(&game(typed)), "f5d6c3d3c4", "{typed:?}");
    }
    let utf16: Vec<u8> = "\u{feff}f5d6\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), Ok(vec![game("f5d6")]));
}

#[test]
fn a_line_that_can_start_a_game_does() {
    for list in ["f5d6\nc4c3\nc4", "1. f5d6\n2. c4c3\n3. c4", "1. f5 d6\n1. c4 c3\n1. c4"] {
        let games: Vec<_> = read(list).unwrap().iter().map(transcript).collect();
        assert_eq!(games, ["f5d6", "c4c3", "c4"], "{list:?}");
    }
    // Both readings of the second line are legal: only a number makes it a continuation.
    assert_eq!(read("f5d6\nc4").unwrap().len(), 2);
    assert_eq!(transcript(&game("1. f5 d6\n2. c4")), "f5d6c4");
}

#[test]
fn the_first_move_shows_the_mirrored_start() {
    assert_eq!(game("c5e6f3").start(), mirrored_start());
    assert_eq!(game("(;GM[2];B[c5])").start(), mirrored_start());
}

#[test]
fn boards_are_read_in_every_spelling() {
    let rows: Vec<_> = (0..8).map(|row| &START[8 * row..][..8]).collect();
    for board in [
        START.to_lowercase(),
        START.replace(' ', ""),
        START.replace(' ', ","),
        START.replace(" X", "\tBlack"),
        START.replace('X', "*").replace('-', "."),
        START.replace('X', "b").replace('O', "w").replace('-', "_"),
        START.replace('X', "0").replace('O', "1"),
        format!("% a remark\nTitle\n--------\n\n{START};"),
        format!("{} X", rows.join(" ")),
        format!("{}\nX", rows.join("\n")),
        formats::draw(Position::START, Position::START.board.moves()) + "Black to move",
        "8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1".to_owned(),
    ] {
        assert_eq!(read(board.clone()), Ok(vec![Game::default()]), "{board}");
    }
}

#[test]
fn an_opening_list_gives_names_and_leaves_the_side_to_parity() {
    let squares = game("f5").position().to_string()[..64].replace('X', "0").replace('O', "1");
    let named = game(&format!("{} First Move", squares.replace('-', ".")));
    assert_eq!(named.position(), game("f5").position());
    assert_eq!(named.info.event.as_deref(), Some("First Move"));
}

#[test]
fn obf_scores_are_kept() {
    let listed = game(&format!("{START}; D3:-2; F5:+4; c4:0; --:-127;")).info.published;
    assert_eq!((listed.moves.len(), listed.value()), (3, Some(4)));
    assert_eq!(game(&format!("{START}; -6;")).info.published.value(), Some(-6));
}

#[test]
fn an_obf_position_keeps_a_side_that_must_pass_until_it_is_written() {
    let position = game(BEFORE_PASS).position();
    let read = game(&format!("{position}; -4;"));
    assert_eq!(read.position(), position);
    assert_eq!(Format::Obf.text(&read), format!("{}; +4;", position.pass()));
}

#[test]
fn ggf_archives_skip_other_games_and_keep_clocks() {
    let archive = format!(
        "1 (;GM[Othello]TY[4]BO[4 ---- -O*- -*O- ---- *]B[A2];)\n\
         2 (;GM[Othello]TY[8a]BO[8 {START}]B[f5];)(;GM[othello]PB[a\\]PW[b]TI[1:05/2/30]\n\
         TY[s8k]KB[c4/2.0]KM[-3.1]RE[-64.00:r]BO[8 {START}]B[F5//1.5]\nW[d6/-1.50/2];)"
    );
    let game = game(&archive);
    assert_eq!((transcript(&game).as_str(), game.name(Color::Black)), ("f5d6", "a\\"));
    assert_eq!(game.info.verdict, Some(Verdict::win(Color::White, Cause::Resignation)));
    let clock = game.info.clocks[Color::Black as usize].unwrap();
    assert_eq!(
        [clock.main, clock.increment, clock.spent],
        [65.0, 2.0, 1.5].map(Duration::from_secs_f64)
    );
}

#[test]
fn sgf_takes_both_spellings_and_follows_the_main_line() {
    for text in [
        "(;FF[4]GM[2]SZ[8]AB[e4][d5]AW[d4][e5]PL[B]RE[Void]B[f5];W[d6];)",
        "(\n;GM[2]C[a ) and a \\]\nin a comment];B[fe](;W[df])(;W[ff];B[aa]))",
    ] {
        assert_eq!(game(text), game("f5d6"), "{text}");
    }
    let go_style = "(;GM[2];B[fe];W[ff];B[dc];W[ge];B[he];W[hd];B[fg];W[hf];B[];W[eg])";
    assert_eq!(game(go_style), game(&format!("{BEFORE_PASS}e7")));
}

#[test]
fn pgn_takes_each_writers_habits() {
    let games = read(
        "[Black \"A \\\"B\\\"\"]\n[Result \"1-0\"]\n1. F5 D6 {a\n[Note \"x\"]} (1... f6 (f4)) 1-0\n\
         [Event \"?\"] [Black \"C\"]\n\n1. f5 f6 2. d3 g5 3. h5 h4 4. f7 h6 5. -- e7 ; rest\n*",
    )
    .unwrap();
    assert_eq!(games.iter().map(transcript).collect::<Vec<_>>(), ["f5d6", "f5f6d3g5h5h4f7h6e7"]);
    assert_eq!(games[0].name(Color::Black), "A \"B\"");
    assert_eq!(games[0].info.verdict.and_then(Verdict::winner), Some(Color::Black));
}

#[test]
fn wthor_takes_names_from_files_beside_it_if_there_are_any() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.txt");
    fs::write(&path, wthor(&[game(WIPE_OUT)])).unwrap();
    let first = || formats::open(&path).unwrap().next().unwrap().unwrap();
    assert_eq!((transcript(&first()).as_str(), first().info.black), (WIPE_OUT, None));
    assert_eq!(first().info.theoretical, Some((24, -4)));

    let mut players = vec![0; 16 + 2 * 20];
    players[36..41].copy_from_slice(b"Ren\xe9e");
    fs::write(folder.path().join("wthor.Jou"), players).unwrap();
    assert_eq!(first().info.black.as_deref(), Some("Renée"));
    assert_eq!(first().info.date.as_deref(), Some("1999"));
}

#[test]
fn the_frameworks_text_is_read_among_a_teams_own_output() {
    let first = framework_text(&game("f5d6c3"), true).replace("The white", "depth 3: The white");
    let forfeit = "White wins because the Black Player ran out of time.\n";
    let second = framework_text(&game("c5e6f3"), false);
    let games = read(format!("gcc -o reversi.exe reversi.c\n{first}{forfeit}{second}")).unwrap();
    assert_eq!(transcript(&games[0]), "f5d6c3");
    assert_eq!(games[0].info.verdict, Some(Verdict::win(Color::White, Cause::Time)));
    assert_eq!(games[1..], [game("c5e6f3")]);
}

#[test]
fn an_arena_record_gives_names_and_forfeits() {
    let game = game(
        r#"{"black":"a\u001b[2J","white":"b","moves":"f5d6","opening":1,"winner":"white","reason":"crash","more":1}"#,
    );
    assert_eq!((game.name(Color::Black), game.info.given_moves), ("a [2J", 1));
    assert_eq!(game.summary(), "White wins by forfeit");
}

#[test]
fn the_frameworks_text_may_stop_anywhere() {
    let text = framework_text(&game("f5d6c3"), true);
    for end in text.find("The black").unwrap()..text.len() {
        assert!("f5d6c3".starts_with(&transcript(&game(&text[..end]))));
    }
}
