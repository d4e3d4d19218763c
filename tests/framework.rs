//! `framework/` behaves as the course's files do.

mod support;

use std::fs::File;

use outflank::{
    Square,
    ffi::{BLACK, EMPTY, Move, WHITE, read_board},
};
use rand::{SeedableRng, rngs::SmallRng};
use support::{
    Folder,
    conduct::VALGRIND,
    framework::{
        Team, canMove, gameOver, isValidMove, moveWrapper, opposite, play, random_cells, score,
        start, team20Move, team21Move,
    },
    installed, run, transcript,
};

const BUILD: &str = "gcc -o reversi.exe reversi.c reversi_functions.c team20.c team21.c";

/// The games that the course's own code plays: 20 v 20, 20 v 21, 21 v 20 and 21 v 21.
const REFERENCE_GAMES: [(&str, [i32; 2]); 4] = [
    (
        "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2\
         h2h1h3h4g4c6g5h5b6c7d6e6f6g6h6h7a7b7a8d7e7f7g7g8b8c8d8e8f8h8",
        [19, 45],
    ),
    (
        "d3c3b3b2b1e3d2c5f3g3h3a1b4d1c1a3e1f1a5f4f5h2h1f2c2g6d6e7e2e6\
         c4g4g5g2a2g1a4a6b5b6h4h5c6c7f6f7h6a7b7d7d8g7g8h7f8e8c8a8b8h8",
        [23, 41],
    ),
    (
        "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4g4g5h5\
         h4f3g3g2h2h1h3b6c6d6e6f6g6h6h7a7b7c7b8d7c8e7d8f7g7e8a8f8g8h8",
        [30, 34],
    ),
    (
        "d3c3b3b2b1e3f3a1c4g3h3e2f5a3e1d6c2d2a2c1d7g6d1c5e6f2g2e7e8f4\
         f6h2f1g1h1b4c6c7b8f7g8d8g4h4b5c8b7b6g5h5a6f8g7h7h6a8a4a5h8a7",
        [19, 45],
    ),
];

#[test]
fn the_reference_games_repeat() {
    let teams: [Team; 2] = [team20Move, team21Move];
    for (index, (moves, discs)) in REFERENCE_GAMES.into_iter().enumerate() {
        let game = play(start(), teams[index / 2], teams[index % 2], 180);
        assert_eq!(game, (moves.to_owned(), discs));
    }
}

#[test]
fn the_rules_agree_with_the_engines() {
    let mut random = SmallRng::seed_from_u64(2);
    for side in [BLACK, WHITE].repeat(1000) {
        let cells = random_cells(&mut random);
        let board = read_board(&cells, side).unwrap();
        assert_eq!(canMove(&cells, side) == 0, board.moves().is_empty());
        assert_eq!(gameOver(&cells) != 0, board.is_over());
        assert_eq!(score(&cells, side) as usize, board.own().len());
        for (x, y) in (-1..=8).flat_map(|x| (-1..=8).map(move |y| (x, y))) {
            let expected = Square::at(x as usize, y as usize).and_then(|it| board.play(it));
            let mut after = cells;
            assert_eq!(isValidMove(&cells, &Move { x, y }, EMPTY), 0);
            assert_eq!(moveWrapper(&mut after, &Move { x, y }, side) != 0, expected.is_some());
            assert_eq!(read_board(&after, opposite(side)), expected.or(Some(board.pass())));
        }
    }
}

#[test]
fn a_game_prints_the_courses_lines_and_leaks_nothing() {
    let folder = Folder::new();
    folder.build(&format!("{BUILD} -Wall -Wextra"));
    let printed = folder.run("./reversi.exe");
    assert!(printed.starts_with("  0 1 2 3 4 5 6 7\n0 _ _ _ _ _ _ _ _ \n"));
    assert!(printed.contains("\n3 _ _ _ O X _ _ _ \n4 _ _ _ X O _ _ _ \n"));
    assert!(printed.contains("_ \n\nThe black team selected row 2, column 3\n  0 1"));
    assert!(printed.contains("\nThe white team selected row 2, column 2\n"));
    assert!(
        printed.ends_with("Black's score is 23\nWhite's score is 41\nWhite wins by 18 points.\n")
    );
    assert_eq!(transcript(&printed), REFERENCE_GAMES[1].0);
    if installed(&["valgrind"]) {
        folder.run(&format!("{VALGRIND} ./reversi.exe"));
    }
}

#[test]
fn an_illegal_or_late_move_forfeits() {
    let faults = [
        ("return move;", "move->x = 0; return move;", "made an illegal move"),
        ("return move;", "move->y = 1 << 30; return move;", "made an illegal move"),
        ("return move;", "free(move); return NULL;", "made an illegal move"),
        ("(void)secondsleft;", "for (time_t t = time(0); time(0) <= t;);", "ran out of time"),
    ];
    for (old, new, fault) in faults {
        let folder = Folder::new();
        folder.edit("team20.c", old, new);
        if fault.contains("time") {
            folder.edit("reversi.h", "MAXTIME 180", "MAXTIME 0");
        }
        folder.build(BUILD);
        let ending = format!(
            "Sorry, the Black Player {fault} and loses automatically.\n\
             White wins because the Black Player {fault}.\n"
        );
        assert!(folder.run("./reversi.exe").ends_with(&ending), "{new}");
    }
}

#[test]
fn humans_are_asked_again_after_a_bad_answer() {
    let folder = Folder::new();
    folder.edit("reversi.c", "    computerVComputer();", "    humanVHuman();");
    folder.build(BUILD);
    let answer = |name: &[u8]| format!("{} {}\r\n", name[1] - b'1', name[0] - b'a');
    let answers: String = REFERENCE_GAMES[2].0.as_bytes().chunks(2).map(answer).collect();
    let game = |typed: &str| {
        folder.write("typed", typed);
        let mut command = folder.command("./reversi.exe");
        command.stdin(File::open(folder.path("typed")).unwrap());
        command
    };

    let printed = run(&mut game(&format!("d3\n0 0\n9 -1\n{answers}")));
    assert_eq!(printed.matches("Sorry that is not a valid move.").count(), 3);
    assert!(printed.ends_with("White wins by 4 points.\n"));
    assert_eq!(game("2 3\n").output().unwrap().status.code(), Some(1));
}
