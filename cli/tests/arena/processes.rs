//! Clocks, cores, signals, and that no process outlives the arena.

use std::{
    fs,
    process::{Child, Command},
    thread,
    time::Duration,
};

use outflank::Color;
use outflank_cli::arena::record::Reason;

use crate::support::{Desk, OUTFLANK, c_team, python_player, signal, wait_until};

/// Leaves a child, and a grandchild in a session of its own. All three note their ids.
const STRAYS: &str = r#"if (calls == 1) {
        int ready[2]; pipe(ready);
        note("ids", getpid());
        if (fork() == 0) {
            note("ids", getpid());
            if (fork() == 0) { setsid(); note("ids", getpid()); write(ready[1], "", 1); }
            for (;;) pause();
        }
        read(ready[0], ready, 1);
    }"#;

fn numbers(desk: &Desk, name: &str) -> Vec<i64> {
    desk.read(name).split_whitespace().map(|number| number.parse().unwrap()).collect()
}

fn survivors(desk: &Desk) -> usize {
    let is_alive = |id: &&i64| {
        fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|it| !it.contains(") Z"))
    };
    numbers(desk, "ids").iter().filter(is_alive).count()
}

/// Starts a match whose second game hangs.
fn start_hanging_match(desk: &Desk) -> Child {
    let hang = r#"if (calls == 2 && note("games", 0) == 2) for (note("stuck", 0);;) pause();"#;
    desk.write("team.c", c_team(&format!("{STRAYS} {hang}")));
    desk.start_until(&mut desk.command("match team.c random --games 4 -j 1 --out out"), "stuck")
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_after_a_match() {
    let desk = Desk::new();
    desk.write("team.c", c_team(STRAYS));
    let spawn = "subprocess.Popen(['sleep', '1000'], start_new_session=True).pid";
    let body =
        format!("if len(empty) > 50: print({spawn}, file=open(os.environ['DESK'] + '/ids', 'a'))");
    desk.write("player.py", python_player(&body));
    desk.play("match team.c player.py --games 2");
    assert_eq!((numbers(&desk, "ids").len(), survivors(&desk)), (8, 0));
    let names = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    assert_eq!(names.filter(|name| name.as_encoded_bytes().starts_with(b"outflank-")).count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_is_left_after_the_arena_is_killed() {
    let desk = Desk::new();
    let mut arena = start_hanging_match(&desk);
    assert_eq!(survivors(&desk), 3);
    arena.kill().unwrap();
    arena.wait().unwrap();
    wait_until("the players to end", || survivors(&desk) == 0);
}

#[test]
fn an_interruption_keeps_the_finished_games_and_blames_nobody() {
    for name in ["INT", "TERM"] {
        let desk = Desk::new();
        let mut arena = start_hanging_match(&desk);
        desk.refuse("match team.c random --games 4 --out out", "another outflank is running");
        signal(&arena, name);
        assert_eq!(arena.wait().unwrap().code(), Some(130));
        assert_eq!((desk.games("out").len(), survivors(&desk)), (1, 0));
        assert!(desk.read("out/report.html").contains("unfinished"));
        desk.run("match team.c random --games 4 --out out");
        assert!(desk.games("out").iter().map(|game| game.reason).eq([Reason::Discs; 4]));
    }
}

#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let desk = Desk::new();
    desk.write("team.c", c_team(r#"if (note("calls", 0) == 1) usleep(500000);"#));
    let mut command = Command::new("nohup");
    command.args([OUTFLANK, "match", "team.c", "random", "--games", "2", "--out", "out"]);
    command.current_dir(desk.path("")).env("DESK", desk.path(""));
    let mut arena = desk.start_until(&mut command, "calls");
    signal(&arena, "HUP");
    assert!(arena.wait().unwrap().success() && desk.games("out").len() == 2);
}

#[test]
fn a_game_lost_on_time_while_the_arena_was_suspended_is_played_again() {
    let desk = Desk::new();
    desk.write("team.c", c_team(r#"if (note("calls", 0) == 1) for (;;) pause(); return NULL;"#));
    let mut command = desk.command("match team.c random --games 1 --clock team=2 --out out");
    let mut arena = desk.start_until(&mut command, "calls");
    signal(&arena, "STOP");
    thread::sleep(Duration::from_millis(100));
    signal(&arena, "CONT");
    assert!(arena.wait().unwrap().success());
    assert_eq!(desk.games("out")[0].reason, Reason::Illegal);
}

#[test]
fn each_game_has_a_fresh_process_and_each_player_its_own_clock() {
    let desk = Desk::new();
    desk.write("team.c", c_team(r#"if (calls == 1) note("told", secondsleft);"#));
    desk.play("match a=team.c b=team.c --games 4 -j 1 --clock 70.9 --clock b=30");
    assert_eq!(numbers(&desk, "told"), [70, 30, 30, 70, 70, 30, 30, 70]);
}

#[test]
fn a_limit_for_each_move_does_not_run_down() {
    let desk = Desk::new();
    desk.write("team.c", c_team(r#"note("told", secondsleft);"#));
    desk.play("match team.c random --games 1 --move-time 50");
    assert!(numbers(&desk, "told").iter().all(|&seconds| seconds == 50));
}

#[test]
fn wall_and_cpu_time_are_recorded_and_start_up_is_neither() {
    let desk = Desk::new();
    let spin = "for (clock_t end = clock() + CLOCKS_PER_SEC / 5; clock() < end;) {}";
    desk.write("busy.c", c_team(&format!("if (calls == 1) {{ {spin} }}")));
    let startup = format!("__attribute__((constructor)) static void start(void) {{ {spin} }}");
    desk.write("idle.c", c_team("if (calls == 1) usleep(300000);") + &startup);
    let game = &desk.play("match busy.c idle.c --games 1")[0];
    let [busy, idle] = [Color::Black, Color::White].map(|color| game.usage(color));
    assert!(busy.wall >= 0.19 && busy.cpu >= 0.19, "{busy:?}");
    assert!(idle.wall >= 0.3 && idle.cpu < 0.15, "{idle:?}");

    let slow_start = "__attribute__((constructor)) static void start(void) { usleep(1200000); }";
    desk.write("late.c", c_team(r#"note("told", secondsleft); return NULL;"#) + slow_start);
    desk.play("match late.c random --games 1 --clock 9");
    assert_eq!(numbers(&desk, "told"), [9]);
}

#[test]
fn a_player_cannot_think_on_its_opponents_time() {
    let desk = Desk::new();
    let thread =
        "void* ponder(void*); pthread_t id; if (calls == 1) pthread_create(&id, 0, ponder, 0);";
    let ponder = "void* ponder(void* unused) { for (;;) usleep(1000), note(\"thoughts\", 0); }";
    desk.write("ponderer.c", c_team(thread) + ponder);
    let listen = r#"long before = note("thoughts", 0); usleep(300000);
        note("heard", note("thoughts", 0) - before - 1); return NULL;"#;
    desk.write("listener.c", c_team(listen));
    desk.play("match ponderer.c listener.c --games 1");
    // A thought that had begun may still be finished.
    assert!(numbers(&desk, "heard")[0] <= 1);
}

#[test]
#[cfg(target_os = "linux")]
fn games_side_by_side_share_out_the_cores() {
    let desk = Desk::new();
    let body = r#"cpu_set_t set; sched_getaffinity(0, sizeof set, &set); note("cores", CPU_COUNT(&set)); return NULL;"#;
    desk.write("team.c", format!("#define _GNU_SOURCE\n#include <sched.h>\n{}", c_team(body)));
    desk.play("match team.c random --games 1 -j 1");
    desk.play("match team.c random --games 1");
    let [alone, shared] = numbers(&desk, "cores")[..] else { panic!("two games were played") };
    assert_eq!(shared, alone / thread::available_parallelism().unwrap().get() as i64);
}
