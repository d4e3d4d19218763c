//! The archives and shared libraries that `make` builds, used from C.

mod support;

use support::{Folder, conduct::Probe, make, make_command, verdict};

/// A student's folder with these teams' headers and libraries.
fn folder_with(teams: &[&str]) -> Folder {
    let folder = Folder::new();
    for team in teams {
        for file in ["libteam{}.a", "libteam{}.so", "team{}.h"] {
            let file = format!("build/{}", file.replace("{}", team));
            make(&[&file]);
            folder.add(file);
        }
    }
    folder.edit("reversi.h", "MAXTIME 180", "MAXTIME 4");
    folder
}

#[test]
fn each_library_shows_one_symbol() {
    let folder = folder_with(&["AB", "07"]);
    for team in ["AB", "07"] {
        let entry = [format!("team{team}Move")];
        assert_eq!(folder.symbols(&format!("-g --defined-only libteam{team}.a")), entry);
        assert_eq!(folder.symbols(&format!("-D --defined-only libteam{team}.so")), entry);
    }
}

#[test]
fn the_flagless_line_links_the_archive_and_it_wins() {
    let folder = folder_with(&["20"]);
    folder.build("gcc -o reversi.exe reversi.c reversi_functions.c team21.c libteam20.a");
    assert!(verdict(&folder.run("./reversi.exe")).starts_with("Black wins by"));
}

#[test]
fn the_shared_library_plays() {
    let folder = folder_with(&["21"]);
    folder.build("gcc -o reversi.exe reversi.c reversi_functions.c team20.c ./libteam21.so");
    assert!(verdict(&folder.run("./reversi.exe")).starts_with("White wins by"));
}

#[test]
fn two_archives_each_bring_their_own_engine() {
    let folder = folder_with(&["20", "21"]);
    folder.build("gcc -o reversi.exe reversi.c reversi_functions.c libteam20.a libteam21.a");
    verdict(&folder.run("./reversi.exe"));

    // The linker drops the assembler's own labels.
    let is_part = |name: &String| name.contains("8outflank") && !name.starts_with(".L");
    let engine_parts = |arguments| folder.symbols(arguments).into_iter().filter(is_part).count();
    assert_eq!(engine_parts("--undefined-only libteam21.a"), 0);
    assert!(engine_parts("libteam21.a") > 0);
    assert_eq!(engine_parts("reversi.exe"), 2 * engine_parts("libteam21.a"));
}

#[test]
fn a_team_number_has_two_digits() {
    for team in ["7", "007", "ab", "", "07 08"] {
        let output = make_command(&["--dry-run", &format!("TEAM={team}")]).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("two digits"), "{team}");
    }
}

#[test]
fn a_call_is_self_contained() {
    Probe::build(folder_with(&["07"]), "libteam07.a").assert_self_contained();
}
