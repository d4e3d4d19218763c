//! Players as students hand them in.

use std::process::Command;

use outflank::ffi::framework;
use outflank_cli::arena::record::Reason;

use crate::support::{Desk, c_team, finish, python_player};

fn assert_plays(desk: &Desk, player: &str, name: &str) {
    let games = desk.play(&format!("match {player} random --games 1"));
    assert_eq!((games[0].black.as_str(), games[0].reason), (name, Reason::Discs), "{:?}", games[0]);
}

#[test]
fn a_c_team_builds_as_it_would_on_its_authors_machine() {
    let desk = Desk::new();
    // A mark and line ends from Windows, a header in another case, a stale copy of the framework's
    // header, a `main`, the maths library, and a function whose name the C library has too.
    let team = c_team("if (sqrt(calls) < 1 || team07BestMove() + wait() != MAXTIME + 7) return 0;");
    let rest = "int main(void) { return 0; }\nint team07BestMove(void) { return MAXTIME; }\n\
                int wait(void) { return SEVEN; }\n";
    let source = format!("\u{feff}#include \"Team07.H\"\n{team}{rest}");
    desk.write("Ann's folder/-my team (1).C", source.replace('\n', "\r\n"));
    let header = "#include \"reversi.h\"\n#include \"../seven.h\"\nint team07BestMove(), wait();\n";
    desk.write("Ann's folder/team07.h", header);
    desk.write("Ann's folder/reversi_functions.h", "#error not this one\n");
    desk.write("seven.h", "#define SEVEN 7\n");
    assert_plays(&desk, "\"Ann's folder/-my team (1).C\"", "-my team (1)");
}

#[test]
fn every_failure_to_build_is_shown_before_any_game() {
    let desk = Desk::new();
    desk.write("syntax.c", c_team("int broken = ;"));
    desk.write("link.c", c_team("void missing(void); missing();"));
    desk.write("nameless.c", c_team("").replace("team07Move", "play"));
    desk.write("fake.so", "text");
    desk.write("old.py", "def next_move(b, who):\n    print 'x'\n");
    desk.write("empty.py", "");
    desk.write("imports.py", "import no_such_module\n");
    let players = "syntax.c link.c nameless.c fake.so old.py empty.py imports.py team20";
    let errors = desk.refuse(&format!("tournament --out out {players}"), "No game was played");
    for cause in [
        "syntax.c:28:",
        "missing",
        "nameless.c: it has no entry",
        "fake.so: it is not a shared library",
        "\"old.py\", line 2",
        "empty.py has no function next_move",
        "no_such_module",
    ] {
        assert!(errors.contains(cause), "no `{cause}` in: {errors}");
    }
    assert!(!desk.path("out").exists());
}

#[test]
fn among_several_entries_the_files_name_decides() {
    let desk = Desk::new();
    let source = c_team("") + "position* team21Move(void) { return NULL; }\n";
    desk.write("team07.c", &source);
    desk.write("other.c", &source);
    assert_plays(&desk, "team07.c", "team07");
    desk.refuse("match other.c random", "several entries (team07Move, team21Move)");
}

#[test]
fn a_library_is_given_the_frameworks_functions() {
    let desk = Desk::new();
    desk.write("team.c", c_team(""));
    desk.write(framework::HEADER.0, framework::HEADER.1);
    let mut compiler = Command::new("cc");
    finish(
        compiler.current_dir(desk.path("")).args(["-shared", "-fPIC", "team.c", "-olib.so"]),
        &[0],
    );
    assert_plays(&desk, "lib.so", "lib");
}

#[test]
fn a_python_player_has_its_own_modules_and_data_and_the_homeworks_board() {
    let desk = Desk::new();
    let body = "assert helper.WORD == open('word.txt').read() == 'x'\n    \
                assert len(empty) < 60 or (who, b[3][3], b[4][4], b[3][4]) == (1, 1, 1, -1)";
    desk.write("ann/player.py", format!("import helper\n{}", python_player(body)));
    let helper = "import os\nWORD = open(os.path.dirname(__file__) + '/word.txt').read()\n";
    desk.write("ann/helper.py", helper);
    desk.write("ann/word.txt", "x");
    let line = "match ann/player.py random --games 1 --openings start";
    assert_eq!(desk.play(line)[0].reason, Reason::Discs);
    assert!(!desk.path("ann/__pycache__").exists());
    desk.write("ann/helper.py", format!("{helper}# edited\n"));
    desk.refuse(&format!("{line} --out out"), "player has changed");
}

#[test]
fn a_missing_tool_is_no_players_fault() {
    let desk = Desk::new();
    desk.write("player.py", python_player(""));
    let line = "tournament --format round-robin --rules homework --out out player.py team20";
    for tool in ["PYTHON", "CC"] {
        let errors = finish(desk.command(line).env(tool, "no-such-tool"), &[1]).errors;
        assert!(errors.contains("no-such-tool") && !desk.path("out").exists(), "{errors}");
    }
}

#[test]
fn players_get_distinct_names() {
    let desk = Desk::new();
    for file in ["ann/team.c", "bob/team.c", "a=b.c"] {
        desk.write(file, c_team(""));
    }
    let players = "ann/team.c bob/team.c a=b.c random random x=y=outflank:depth=1 outflank:depth=1";
    desk.play(&format!("tournament --format round-robin {players}"));
    let mut names: Vec<_> = desk.standings("out").iter().map(|row| row["name"].clone()).collect();
    names.sort();
    assert_eq!(
        names,
        ["a=b", "ann/team", "bob/team", "outflank:depth=1", "random", "random-2", "x=y"]
    );
    desk.refuse("match a=random a=team20", "two players are called `a`");
}
