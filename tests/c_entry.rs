//! `teamABMove`, called as C calls it, and judged by the C framework's rules.

mod support;

use std::thread;

use outflank::ffi::{BLACK, Cells, EMPTY, Move, WHITE, read_board, teamABMove};
use rand::{SeedableRng, rngs::SmallRng};
use support::framework::{
    ask, canMove, isValidMove, opposite, play, random_cells, start, team20Move, team21Move,
};

#[track_caller]
fn assert_answers_rightly(board: &Cells, side: u32, seconds: i32) {
    let answer = ask(teamABMove, Some(board), side, seconds);
    if canMove(board, side) == 0 {
        assert_eq!(answer, Move::NONE, "{board:?}");
    } else {
        assert!(isValidMove(board, &answer, side) != 0, "{answer:?} for {side} on {board:?}");
    }
}

#[test]
fn bad_arguments_get_no_move() {
    assert_eq!(ask(teamABMove, None, BLACK, 180), Move::NONE);
    for side in [EMPTY, 3, u32::MAX] {
        assert_eq!(ask(teamABMove, Some(&start()), side, 180), Move::NONE);
    }
    for cell in [3, 256, u32::MAX] {
        let mut board = start();
        board[7][7] = cell;
        assert_eq!(ask(teamABMove, Some(&board), BLACK, 180), Move::NONE);
    }
}

#[test]
fn any_board_of_valid_cells_is_played() {
    let mut random = SmallRng::seed_from_u64(1);
    for round in 0..3000 {
        let seconds = if round % 100 == 0 { 2 } else { [0, -1, i32::MIN][round % 3] };
        assert_answers_rightly(&random_cells(&mut random), [BLACK, WHITE][round % 2], seconds);
    }
    for cell in [EMPTY, WHITE, BLACK] {
        assert_answers_rightly(&[[cell; 8]; 8], BLACK, i32::MAX);
    }
}

#[test]
fn a_board_with_more_moves_than_any_game_has_is_played() {
    let text = b"-OX--XO---XO-XO--OXX-----OXO--O--X----OX--OX-XXX-OXO--OX-OX-----";
    let mut board = Cells::default();
    for (cell, letter) in board.as_flattened_mut().iter_mut().zip(text) {
        *cell = b"-OX".iter().position(|it| it == letter).unwrap() as u32;
    }
    assert!(read_board(&board, BLACK).unwrap().moves().len() > 33);
    for seconds in [0, 3] {
        assert_answers_rightly(&board, BLACK, seconds);
        assert_answers_rightly(&board, WHITE, seconds);
    }
}

#[test]
fn many_threads_may_call_at_once() {
    thread::scope(|scope| {
        for seed in 0..8 {
            scope.spawn(move || {
                let mut random = SmallRng::seed_from_u64(seed);
                (0..3).for_each(|_| assert_answers_rightly(&random_cells(&mut random), BLACK, 3));
            });
        }
    });
}

#[test]
fn games_finish_in_both_colours_from_both_starts() {
    let handouts_start = start().map(|row| row.map(|cell| opposite(cell)));
    for board in [start(), handouts_start] {
        for (black, white) in
            [(teamABMove as _, team20Move as _), (team21Move as _, teamABMove as _)]
        {
            let (transcript, [black_discs, white_discs]) = play(board, black, white, 0);
            assert_eq!(transcript.len() as i32 / 2 + 4, black_discs + white_discs);
        }
    }
}

#[test]
fn the_opening_varies() {
    let first_move = |_| ask(teamABMove, Some(&start()), BLACK, 0);
    let moves: Vec<_> = (0..60).map(first_move).collect();
    assert!(moves.iter().any(|&square| square != moves[0]));
}
