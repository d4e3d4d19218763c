//! The one-file hand-in, built as the handout says, on each system that can be tried here.

mod support;

use std::{
    fs,
    os::unix::fs::{PermissionsExt, symlink},
    path::Path,
    process::Command,
    sync::Mutex,
};

use outflank::{Board, Engine, Limits, Settings};
use support::{Folder, can_test, conduct::Probe, installed, make, project, run, verdict};

const SOURCES: &str = "reversi.c reversi_functions.c team20.c team21.c";
const DEPTH: u32 = 9;

/// A student's folder with the hand-ins of these teams.
fn folder_with(teams: &[&'static str]) -> Folder {
    static MADE: Mutex<Vec<&str>> = Mutex::new(Vec::new());
    let folder = Folder::new();
    let mut made = MADE.lock().unwrap();
    for team in teams {
        if !made.contains(team) {
            make(&["submission", &format!("TEAM={team}")]);
            made.push(team);
        }
        folder.add(format!("build/submission/team{team}.c"));
        folder.add(format!("build/submission/team{team}.h"));
    }
    folder.edit("reversi.h", "MAXTIME 180", "MAXTIME 4");
    folder
}

fn covers(folder: &Folder, processor: &str) -> bool {
    let text = fs::read_to_string(folder.path("team07.c")).unwrap();
    can_test(!text.contains(&format!("made without {processor}")), "a Rust target")
}

/// What `tests/c/inside.c` prints if the hand-in searches as the library does.
fn expected_inside() -> String {
    let board = (0..16).fold(Board::START, |board, _| {
        board.play(board.moves().nth(board.moves().len() / 2).unwrap()).unwrap()
    });
    let limits = Limits { depth: Some(DEPTH), ..Limits::default() };
    let nodes = Engine::standard(Settings::default()).search(board, &limits).nodes;
    let places = ["at the start", "in the search", "in a helper"];
    places.map(|place| format!("survived a panic {place}\n")).concat() + &format!("{nodes} nodes\n")
}

/// Plays a whole game as team 07, then tries panics and the node count.
fn try_system(processor: &str, compiler: &str, runner: &str) -> Option<Folder> {
    let folder = folder_with(&["07"]);
    let tools: Vec<_> =
        [compiler, runner].iter().filter_map(|it| it.split_whitespace().next()).collect();
    if !installed(&tools) || !covers(&folder, processor) {
        return None;
    }
    folder.edit("reversi.c", "team20", "team07");
    folder.build(&format!("{compiler} -o reversi.exe {SOURCES} team07.c"));
    assert!(verdict(&folder.run(&format!("{runner} ./reversi.exe"))).starts_with("Black wins by"));

    folder.add("tests/c/inside.c");
    folder.build(&format!("{compiler} -o inside.exe inside.c reversi_functions.c"));
    let printed = folder.run(&format!("{runner} ./inside.exe {DEPTH}"));
    assert_eq!(printed.replace('\r', ""), expected_inside());
    Some(folder)
}

const NATIVE: &str = if cfg!(target_arch = "aarch64") { "aarch64" } else { "x86-64" };

#[test]
fn it_runs_here_and_a_panic_leaks_nothing() {
    let folder = try_system(NATIVE, "gcc", "").unwrap();
    assert!(fs::metadata(folder.path("team07.c")).unwrap().len() < 40_000_000);
    if installed(&["valgrind"]) {
        folder.run(&format!("{} ./inside.exe 1", support::conduct::VALGRIND));
    }
}

#[test]
fn it_runs_from_an_optimising_clang() {
    try_system(NATIVE, "clang -O2 -Wall -Wextra", "");
}

#[test]
fn it_runs_on_32_bit_linux() {
    // Without the path, the cross loader may pair itself with the host's 32-bit libc, and hang.
    let runner = "qemu-i386 -L /usr/i686-linux-gnu -E LD_LIBRARY_PATH=/usr/i686-linux-gnu/lib";
    try_system("32-bit x86", "i686-linux-gnu-gcc", runner);
}

#[test]
fn it_runs_on_arm() {
    let runner = "qemu-aarch64 -L /usr/aarch64-linux-gnu";
    try_system("aarch64", "aarch64-linux-gnu-gcc", runner);
}

#[test]
fn it_runs_on_windows() {
    if installed(&["wine"]) {
        let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("wine");
        let runner = format!("env WINEDEBUG=-all WINEPREFIX={} wine", prefix.display());
        try_system("x86-64", "x86_64-w64-mingw32-gcc", &runner);
    }
}

/// A static link leaves weak references unresolved, as an old glibc does without `-pthread`.
#[test]
fn it_runs_without_the_thread_library_of_an_old_glibc() {
    let folder = folder_with(&["20"]);
    let disguise = "#include <features.h>\n#undef __GLIBC_MINOR__\n#define __GLIBC_MINOR__ 28\n";
    folder.edit("team20.c", "#include \"team20.h\"", &format!("{disguise}#include \"team20.h\""));
    folder.build(&format!("gcc -static -o reversi.exe {SOURCES}"));
    assert!(!folder.symbols("--defined-only reversi.exe").contains(&"pthread_create".into()));
    assert!(verdict(&folder.run("./reversi.exe")).starts_with("Black wins by"));
}

#[test]
fn it_links_for_32_bit_windows() {
    let folder = folder_with(&["07"]);
    if installed(&["i686-w64-mingw32-gcc"]) && covers(&folder, "32-bit x86") {
        folder.edit("reversi.c", "team20", "team07");
        folder.build(&format!("i686-w64-mingw32-gcc -o reversi.exe {SOURCES} team07.c"));
    }
}

#[test]
fn it_assembles_for_macos() {
    let folder = folder_with(&["07"]);
    folder.add("tests/c/macos.h");
    fs::create_dir(folder.path("sys")).unwrap();
    for header in "stdlib string time pthread sched setjmp sys/mman unistd".split(' ') {
        folder.write(&format!("{header}.h"), "#include <macos.h>\n");
    }
    for (processor, target) in [("x86-64", "x86_64"), ("aarch64", "arm64")] {
        if installed(&["clang"]) && covers(&folder, processor) {
            folder.build(&format!(
                "clang --target={target}-apple-macos11 -nostdlibinc -isystem . -c team07.c"
            ));
        }
    }
}

#[test]
fn another_system_is_told_why_not() {
    let folder = folder_with(&["07"]);
    let cases =
        [("-U__x86_64__ -U__AARCH64EL__", "machine code for"), ("-U__linux__", "this is none")];
    for (disguise, reason) in cases {
        let output = folder.command(&format!("gcc -M {disguise} team07.c")).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains(reason), "{disguise}");
    }
}

#[test]
fn two_hand_ins_link_and_keep_to_their_own_names() {
    let folder = folder_with(&["20", "21"]);
    for team in ["team20", "team21"] {
        folder.build(&format!("gcc -c -Wall -Wextra {team}.c"));
        let names = folder.symbols(&format!("--defined-only {team}.o"));
        // An Arm assembler marks code and data with names such as $x.
        assert!(
            names.iter().all(|name| name.starts_with(team) || name.starts_with('$')),
            "{names:?}"
        );
        assert_eq!(folder.symbols(&format!("-g --defined-only {team}.o")), [format!("{team}Move")]);
    }
    folder.build("gcc -o reversi.exe reversi.c reversi_functions.c team20.o team21.o");
    verdict(&folder.run("./reversi.exe"));
}

#[test]
fn a_call_is_self_contained() {
    Probe::build(folder_with(&["07"]), "team07.c").assert_self_contained();
}

#[test]
fn it_keeps_the_handouts_rules() {
    let folder = folder_with(&["07"]);
    make(&["build/outflank"]);
    let mut check = Command::new(project("build/outflank"));
    let printed = run(check.args(["check", "--clock=4"]).arg(folder.path("team07.c")));
    assert!(printed.ends_with("The team keeps the handout's rules.\n"));
}

#[test]
fn a_toolchain_with_one_target_says_what_is_missing() {
    let folder = Folder::new();
    let rustc = run(Command::new("rustc").args(["--print=sysroot", "--print=host-tuple"]));
    let (sysroot, host) = rustc.trim_end().split_once('\n').unwrap();
    let libraries = folder.path("lib/rustlib");
    fs::create_dir_all(&libraries).unwrap();
    symlink(format!("{sysroot}/lib/rustlib/{host}"), libraries.join(host)).unwrap();
    folder.write(
        "rustc",
        "#!/bin/sh\nif [ \"$*\" = --print=sysroot ]; then dirname \"$0\"; else exec rustc \"$@\"; fi\n",
    );
    fs::set_permissions(folder.path("rustc"), fs::Permissions::from_mode(0o755)).unwrap();

    let printed =
        make(&["submission", "TEAM=99", &format!("RUSTC={}", folder.path("rustc").display())]);
    assert!(printed.contains(&format!("It covers {NATIVE} on")) && !printed.contains("32-bit"));
    assert!(printed.contains("rustup target add ") && printed.contains("i686-unknown-linux-gnu"));
    for name in ["team99.c", "team99.h"] {
        let path = project("build/submission").join(name);
        folder.add(&path);
        fs::remove_file(path).unwrap();
    }
    folder.build("gcc -c team99.c");
}
