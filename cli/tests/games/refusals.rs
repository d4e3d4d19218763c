//! What the readers say about faulty files.

use std::io::{self, Read};

use super::*;

#[track_caller]
fn assert_refused(bytes: impl Into<Vec<u8>>, message: &str) {
    let error = read(bytes).unwrap_err();
    assert!(error.contains(message), "{error:?} lacks {message:?}");
}

#[test]
fn a_faulty_move_is_named_with_its_place_and_cause() {
    for (text, message) in [
        ("f5d6a1", "file: line 1: move 3 (a1) is illegal: it flips no disc for Black"),
        ("f5d6\n\nf5f6f5", "line 3, game 2: move 3 (f5) is illegal: the square is taken"),
        ("1. f5 d6\n2. c3 d3\n3. a1", "line 3: move 5 (a1)"),
        ("f5 pass d6", "move 2 (pass) is illegal: White has a move"),
        ("f5d6c5f6e7f4g5e6e3a1", "move 10 (a1) is illegal: the game is over"),
        ("f5d6z9", "move 3: \"z9\" is not a square"),
        ("f5 d60", "move 2: \"d60\" is not a square"),
        ("x5d6c3d3", "move 1: \"x5d6c3d3\" is not a square"),
        ("(;GM[Othello]\nB[f5]B[d6];)", "line 2: move 2 (d6) is illegal: it is White's turn"),
        ("[Black \"a\"]\n1. f5 *\n[Black \"b\"]\n1. f5 h9", "line 4, game 2: move 2: \"h9\""),
        ("{\"moves\":\"f5f5\"}", "line 1: move 2 (f5)"),
        ("The black team selected row 8, column 0", "is not on the board"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn a_faulty_board_is_named_even_on_the_first_line() {
    for (line, message) in [
        (START[1..].to_owned(), "line 1: the board has 63 squares where 64 are needed"),
        (format!("{}; f5:+0;", &START[1..]), "63 squares where 64 are needed"),
        (format!("-{START}"), "65 squares where 64 are needed"),
        (START[..64].to_owned(), "the side to move, X or O, is missing"),
        (START.replacen('O', "Z", 1), "square 28 is 'Z'"),
        (START.replacen('-', "Z", 1), "square 1 is 'Z'"),
        (START.replace('O', "0"), "0 is Black to some programs"),
        (format!("{START}; f5:lots;"), "field \"f5:lots\": the score is not a whole number"),
        ("8/8/8/3pP3/3Pp2/8/8/8 b".to_owned(), "7 squares where 8 are needed"),
    ] {
        assert_refused(format!("{line}\n{START}"), message);
    }
}

#[test]
fn a_damaged_file_is_not_read_in_part() {
    let tampered = framework_text(&game("f5d6"), true).replace("4 _ _ _ X X X", "4 _ _ _ X O X");
    for (text, message) in [
        ("", "there is no game"),
        ("Dear reader", "line 1: \"Dear reader\" is not a game"),
        (&format!("{START}\nnonsense\n{START}"), "line 2: \"nonsense\" is not a game"),
        ("(;GM[Othello]B[f5]", "closing ) is missing"),
        ("(;GM[Othello]B[f5", "closing ] is missing"),
        ("GM[Othello]B[f5];)\n(;GM[Othello];)", "opening (; is missing"),
        ("(;GM[Othello]B[f5]\n(;GM[Othello]B[f5];)", "line 2"),
        ("[Black \"a\"]\n1. f5 { d6", "closing } is missing"),
        ("{\"moves\":\"f5", "not a game record"),
        ("{\"version\":99,\"moves\":\"\"}", "needs a later release"),
        (&tampered, "does not follow from the one before"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn a_faulty_wthor_file_is_named() {
    let sound = wthor(&[game(WIPE_OUT), game(FULL_GAME)]);
    assert_refused(&sound[..100], "game 2: the file is cut short");
    assert_refused([&sound[..], &[0]].concat(), "goes on after the 2 games");
    for (offset, byte, message) in [
        (12, 10, "10x10"),
        (13, 1, "puzzles"),
        (25, 19, "game 1: move 2: the byte 19 is not a square"),
        (94, 11, "game 2: move 3 (a1) is illegal"),
    ] {
        let mut damaged = sound.clone();
        damaged[offset] = byte;
        assert_refused(damaged, message);
    }
}

#[test]
fn endless_input_meets_a_limit() {
    for (start, byte, message) in [
        ("", b'x', "limit of 16 MiB"),
        ("", 0, "goes on after the 0 games"),
        (&format!("(;GM[2]{}\n", "(".repeat(1000)), b'\n', "limit of 1000"),
        (&format!("[Black \"a\"]\n{}\n", "(".repeat(1001)), b'\n', "limit of 1000"),
        (&format!("(;C[{}", "words\n".repeat(200_000)), b'\n', "limit of 1 MiB"),
        (&"words\n".repeat(1001), b'\n', "limit of 1000 lines"),
    ] {
        let endless = Cursor::new(start.to_owned()).chain(io::repeat(byte));
        let error = Games::new("file", endless).unwrap().next().unwrap().unwrap_err();
        assert!(format!("{error:#}").contains(message), "{error:#}");
    }
}
