//! A fault loses one game, with its reason. Mere bad manners lose nothing.

use outflank_cli::arena::record::Reason::{self, Crash, Discs, Illegal, Time};

use crate::support::{Desk, c_team, python_player, transcript};

/// Team 20 against itself, as the course's own code plays it.
const FIRST_MOVES: &str = "d3c3b3b2b1a1c4c1c2d2d1e1a2a3f5e2f1g1f2e3b5b4a5a4c5a6f4f3g3g2h2h1h3h4g4c6\
                           g5h5b6c7d6e6f6g6h6h7a7b7a8d7e7f7g7g8b8c8d8e8f8h8";

/// The player has to forfeit with both colours, so the event has to go on after the first fault.
fn assert_forfeits(file: &str, source: fn(&str) -> String, cases: &[(&str, Reason, &str)]) {
    for &(body, reason, detail) in cases {
        let desk = Desk::new();
        desk.write(file, source(body));
        let clock = if reason == Time { 0.1 } else { 100.0 };
        let line = format!("match bad={file} random --games 2 --clock bad={clock} --memory 128");
        let games = desk.play(&line);
        assert_eq!(games.len(), 2, "{body}");
        for game in games {
            assert_eq!(game.forfeiting_side().map(|side| game.name(side)), Some("bad"), "{body}");
            assert_eq!(game.reason, reason, "{body}: {}", game.result());
            assert!(game.result().contains(detail), "{body}: {}", game.result());
        }
    }
}

#[test]
fn a_c_team_that_dies_loses_by_crash() {
    let cases = [
        ("if (calls == 3) *(volatile int*)0 = 1;", Crash, "segmentation fault"),
        ("return team07Move(board, mine, secondsleft);", Crash, "segmentation fault"),
        ("return (position*)8;", Crash, "segmentation fault"),
        ("raise(SIGFPE);", Crash, "arithmetic error"),
        ("assert(calls < 2);", Crash, "aborted"),
        ("free(move); free(move);", Crash, "aborted"),
        ("exit(0);", Crash, "exited with status 0"),
        ("exit(3);", Crash, "exited with status 3"),
        ("kill(0, SIGKILL);", Crash, "killed"),
        ("if (fork() == 0) pause(); abort();", Crash, "aborted"),
        (
            "for (int i = 0; i < 512; i++) memset(malloc(1 << 20), 1, 1 << 20);",
            Crash,
            "memory limit",
        ),
    ];
    assert_forfeits("team.c", c_team, &cases);
}

#[test]
fn a_c_team_without_a_legal_answer_loses() {
    let cases = [
        ("return NULL;", Illegal, "returned NULL"),
        ("move->x = 8; move->y = 0;", Illegal, "(8, 0), off the board"),
        ("move->x = move->y = -1;", Illegal, "(-1, -1), off the board"),
        ("move->x += 1 << 29;", Illegal, "off the board"),
        ("move->x = move->y = 3;", Illegal, "(3, 3), but the square is taken"),
        ("move->x = move->y = 0;", Illegal, "(0, 0), but it flips no disc"),
    ];
    assert_forfeits("team.c", c_team, &cases);
}

#[test]
fn a_slow_c_team_loses_on_time() {
    let cases = [
        ("signal(SIGTERM, SIG_IGN); for (;;) puts(\"thinking\");", Time, "ran out of time"),
        ("raise(SIGSTOP);", Time, "ran out of time"),
        ("usleep(30000);", Time, "ran out of time"),
    ];
    assert_forfeits("team.c", c_team, &cases);
}

#[test]
fn a_python_player_that_dies_loses_by_crash() {
    let cases = [
        ("1 / 0", Crash, "raised ZeroDivisionError in player.py, line 12"),
        ("next_move(b, who)", Crash, "raised RecursionError"),
        ("sys.exit(0)", Crash, "called exit(0)"),
        ("os._exit(4)", Crash, "exited with status 4"),
        ("ctypes.string_at(0)", Crash, "segmentation fault"),
        ("bytearray(512 << 20)", Crash, "raised MemoryError"),
    ];
    assert_forfeits("player.py", python_player, &cases);
}

#[test]
fn a_python_player_without_a_legal_answer_in_time_loses() {
    let cases = [
        ("return None", Illegal, "returned None"),
        ("return 'd3'", Illegal, "returned 'd3'"),
        ("return 2.0, 4.0", Illegal, "returned (2.0, 4.0)"),
        ("return -1, -1", Illegal, "passed although it had a move"),
        ("return moves[0][0] - 8, moves[0][1]", Illegal, "off the board"),
        ("return 10**30, 0", Illegal, "off the board"),
        ("return 0, 0", Illegal, "(0, 0), but it flips no disc"),
        ("while True: pass", Time, "ran out of time"),
    ];
    assert_forfeits("player.py", python_player, &cases);
}

#[test]
fn bad_manners_in_c_do_no_harm() {
    let bodies = [
        r#"for (int i = 0; i < 5000; i++) printf("= a1\n"), fprintf(stderr, "noise\n");"#,
        r#"int n; scanf("%d", &n); getchar(); read(0, &n, 1);"#,
        r"puts(__func__); while (getchar() != '\n') {}",
        "memset((void*)(board - 1), 0xff, 10 * sizeof *board);",
        "fclose(stdin); fclose(stdout); fclose(stderr); chdir(\"/\");",
        "if (calls == 1) fork();",
    ];
    for body in bodies {
        let desk = Desk::new();
        desk.write("team.c", c_team(body));
        let printed = desk.run("match team.c team20 --games 2 --openings start --out out");
        assert!(!printed.out.contains("a1") && !printed.errors.contains("noise"), "{body}");
        for game in desk.games("out") {
            assert_eq!((game.reason, transcript(&game).as_str()), (Discs, FIRST_MOVES), "{body}");
        }
    }
}

#[test]
fn bad_manners_in_python_do_no_harm() {
    // The homework's board is a mirror image, so team 20's choice is the last of the first row.
    let choice = "return min(moves, key=lambda move: (move[0], -move[1]))";
    let bodies = [
        "print('= a1\\n' * 5000); os.write(1, b'a1\\n'); print('noise', file=sys.stderr)",
        "input('Enter? '); sys.stdin.read(); input()",
        "b[0][0] = who; b[1].clear(); b.pop()",
    ];
    for body in bodies {
        let desk = Desk::new();
        desk.write("player.py", python_player(&format!("{body}; {choice}")) + "print('loaded')\n");
        for game in desk.play("match player.py team20 --games 2 --openings start") {
            assert_eq!((game.reason, transcript(&game).as_str()), (Discs, FIRST_MOVES), "{body}");
        }
    }
}

#[test]
fn a_forfeiting_move_is_not_recorded() {
    let desk = Desk::new();
    desk.write("team.c", c_team("if (calls == 3) move->x = move->y = 3;"));
    let games = desk.play("match team.c team20 --games 2 --openings start");
    assert_eq!(games.iter().map(transcript).collect::<Vec<_>>(), ["d3c3b3b2", "d3c3b3b2b1"]);
}
