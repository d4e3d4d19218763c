//! `outflank play`, through a pipe.

use std::fs;

use outflank::{Engine, Settings};
use outflank_cli::commands::games::play::Level;
use rand::{SeedableRng, rngs::SmallRng};

use super::*;

fn play(options: &str, commands: &str) -> String {
    output(
        &mut outflank(&format!("play --threads 1 --seed 1 {options}")),
        &commands.replace(", ", "\n"),
    )
}

/// The moves shown under the last board.
fn last_moves(out: &str) -> &str {
    let after_board = out.rsplit("a b c d e f g h").next().unwrap();
    after_board.lines().find_map(|line| line.strip_prefix("Moves: ")).unwrap_or("")
}

fn typed(moves: &str) -> String {
    game(moves).moves().map(|square| format!("{square}, ")).collect()
}

#[test]
fn a_whole_game_is_played_with_either_colour() {
    let every_square: String = outflank::Squares(!0).map(|square| format!("{square}, ")).collect();
    for color in ["black", "White"] {
        let out = play(&format!("--color {color} --level club"), &every_square.repeat(40));
        assert!(game(last_moves(&out)).is_over() && out.contains("Game over"));
        assert!(!out.contains('\x1b'));
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let out = play("--color both", "F5, a1, f5, pass, fly, board");
    assert!(
        out.contains("a1 is illegal: it flips no disc for White.") && out.contains("Type help")
    );
    assert_eq!(last_moves(&out), "f5");
}

#[test]
fn a_pass_and_a_wipe_out_are_announced() {
    assert!(play("--color both", &typed(BEFORE_PASS)).contains("Black has no move and passes."));
    assert!(play("--color both", &typed(WIPE_OUT)).contains("Black wins 13-0"));
}

#[test]
fn undo_goes_back_to_your_last_move() {
    assert_eq!(last_moves(&play("--level 1", "f5, undo")), "");
    assert!(play("--color white", "undo").contains("no move to take back"));
    let over_a_pass = play("--color both", &(typed(BEFORE_PASS) + "undo"));
    assert_eq!(last_moves(&over_a_pass), &BEFORE_PASS[..14]);
}

#[test]
fn a_new_game_after_an_odd_number_of_moves_has_black_to_move() {
    assert!(play("--color both", "f5, new").ends_with("Black (d3 c4 f5 e6)> \n"));
}

#[test]
fn a_hint_finds_the_wipe_out() {
    let out = play("--color both", &(typed(&WIPE_OUT[..16]) + "hint"));
    assert!(out.contains("Hint: e3 +64"), "{out}");
}

#[test]
fn a_saved_game_can_be_resumed_and_no_other_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let contents = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let run = |options: &str, commands| output(outflank(options).current_dir(&folder), commands);
    fs::write(folder.path().join("notes"), "precious").unwrap();
    let out =
        run("play --color both", "f5\nsave notes\nsave no/such\nsave my game.SGF\nd6\nsave\n");
    assert!(out.contains("notes exists") && out.contains("cannot write no/such"));
    assert_eq!(contents("notes"), "precious");
    assert!(contents("my game.SGF").ends_with(";B[f5];W[d6])\n"));

    run("play --color both", "f5\nsave! notes\n");
    let resumed = run("play --from notes", "");
    assert!(resumed.contains("You are White") && last_moves(&resumed) == "f5");
}

#[test]
fn colour_is_used_where_it_is_asked_for() {
    assert!(
        output(outflank("play").env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"), "")
            .contains("\x1b[")
    );
}

#[test]
fn a_higher_level_beats_a_lower_one() {
    let (mut engine, mut chance) =
        (Engine::standard(Settings::default()), SmallRng::seed_from_u64(1));
    let levels: [Level; 2] = ["strong", "1"].map(|name| name.parse().unwrap());
    for _ in 0..5 {
        let mut game = Game::default();
        while !game.is_over() {
            let position = game.position().after_forced_pass();
            let level = levels[position.side as usize];
            game.play(level.choose(&mut engine, position.board, &mut chance).unwrap()).unwrap();
        }
        assert!(game.margin() > 0);
    }
    assert!("0".parse::<Level>().is_err() && "11".parse::<Level>().is_err());
}
