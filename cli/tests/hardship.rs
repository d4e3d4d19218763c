//! Every command meets a closed pipe, a full disk, a missing file and Ctrl-C.

#[allow(dead_code, reason = "these tests use a part of it")]
#[path = "arena/support.rs"]
mod support;

use std::{
    collections::BTreeMap,
    fs::{self, File},
    io::{self, Write},
    os::{
        fd::OwnedFd,
        unix::{net::UnixStream, process::ExitStatusExt},
    },
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use support::{Desk, finish, signal};

const GAME: &str = "d3c3b3b2b1e3d2c5f3g3h3a1b4d1c1a3e1f1a5f4f5h2h1f2c2g6d6e7e2e6c4g4g5g2a2g1\
    a4a6b5b6h4h5c6c7f6f7h6a7b7d7d8g7g8";

/// A short run of each command that prints. What it writes on purpose is under `new`.
const PRINTING: [&str; 17] = [
    "--help",
    "--version",
    "solve game.txt",
    "play < quit.txt",
    "analyze game.txt --depth 1",
    "convert game.txt --to pgn",
    "gtp < name.txt",
    "nboard < ping.txt",
    "match random random --games 2 --openings start --out new",
    "tournament random random --out new",
    "merge event --out new",
    "openings --count 1 --depth 1",
    "check team21.c",
    "perft 2",
    "bench",
    "versus game.txt --rounds 1 --peer outflank -- \"$OUTFLANK\"",
    "completions bash",
];

const FITTING: [&str; 3] = [
    "train fit shards/1.shard --epochs 1 --threads 1 --out old",
    "train calibrate shards/1.shard --positions 20 --depth 4 --exact 14 --threads 1 --out old",
    "train ordering shards/1.shard --positions 20 --depth 2 --exact 12 --threads 1 --out old",
];

const SELF_PLAY: &str = "train selfplay --seed 1 --games 60 --depth 1 --exact 4";

/// A desk with every command's input, and a file `old` that a failure must leave as it is.
struct Scene {
    desk: Desk,
    files: BTreeMap<PathBuf, Vec<u8>>,
}

impl Scene {
    fn new() -> Self {
        let desk = Desk::new();
        let inputs = [("game.txt", GAME), ("start.txt", "f5"), ("old", "precious")];
        let commands = [("quit.txt", "quit"), ("name.txt", "name"), ("ping.txt", "ping 1")];
        for (name, text) in [&inputs[..], &commands, &outflank::ffi::framework::FILES].concat() {
            desk.write(name, text);
        }
        desk.run("match random random --games 100 --openings start --out event");
        desk.run(&format!("{SELF_PLAY} --out shards"));
        finish(Command::new("mkfifo").arg(desk.path("outflank.1")), &[0]);
        Self { files: files_in(&desk.path("")), desk }
    }

    /// `line` in a shell that has run `setup`. A test in the background would pass on a deaf ear
    /// for Ctrl-C, so `env` restores that.
    fn command(&self, setup: &str, line: &str) -> Command {
        let plain = self.desk.command("");
        let script = format!("{setup}\nexec env --default-signal=INT \"$OUTFLANK\" {line}");
        let mut shell = Command::new("sh");
        shell.arg("-c").arg(script).current_dir(self.desk.path(""));
        shell.envs(plain.get_envs().filter_map(|(name, value)| Some((name, value?))));
        shell
    }

    /// `line` on a disk where a file has room for this many blocks of 512 bytes.
    fn cramped(&self, blocks: u32, line: &str) -> Command {
        self.command(&format!("trap '' XFSZ; ulimit -f {blocks}"), line)
    }

    /// Removes `new`. Nothing else may have changed or been left behind, even in `$TMPDIR`.
    #[track_caller]
    fn assert_unharmed(&self, line: &str) {
        let _ = fs::remove_dir_all(self.desk.path("new"));
        let files = files_in(&self.desk.path(""));
        assert!(files.keys().eq(self.files.keys()), "{line} left {:?}", files.keys());
        assert!(files == self.files, "{line} changed a file");
    }
}

fn files_in(path: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_in(&entry.unwrap().path())).collect(),
        Err(_) if path.is_file() => [(path.to_owned(), fs::read(path).unwrap())].into(),
        Err(_) => BTreeMap::new(),
    }
}

fn closed_pipe() -> Stdio {
    io::pipe().unwrap().1.into()
}

fn full_disk() -> Stdio {
    File::options().write(true).open("/dev/full").unwrap().into()
}

#[test]
fn no_command_is_left_out_of_these_tests() {
    let help = Desk::new().run("--help").out;
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let is_printing = |name: &&str| PRINTING.iter().any(|it| it.split(' ').next() == Some(name));
    let others: Vec<_> = names.filter(|name| !name.is_empty() && !is_printing(name)).collect();
    assert_eq!(others, ["train", "manual", "help"]);
}

#[test]
fn a_closed_pipe_is_a_quiet_success() {
    let scene = Scene::new();
    for line in PRINTING {
        let errors = finish(scene.command("", line).stdout(closed_pipe()), &[0]).errors;
        assert!(!errors.contains("pipe"), "{line}: {errors}");
        scene.assert_unharmed(line);
    }
}

#[test]
fn after_a_closed_pipe_success_means_that_the_file_was_written() {
    let scene = Scene::new();
    for line in [&["analyze game.txt --depth 1 --html old"], &FITTING[..]].concat() {
        scene.desk.write("old", "precious");
        finish(scene.command("", line).stdout(closed_pipe()), &[0]);
        assert!(fs::read(scene.desk.path("old")).unwrap() != b"precious", "{line}");
    }
}

#[test]
fn output_to_a_full_disk_is_a_failure_with_its_cause() {
    let scene = Scene::new();
    for line in [&PRINTING[..], &FITTING].concat() {
        let errors = finish(scene.command("", line).stdout(full_disk()), &[1]).errors;
        assert!(errors.contains("No space left on device"), "{line}: {errors}");
        scene.assert_unharmed(line);
    }
}

#[test]
fn messages_that_cannot_be_written_change_no_status() {
    let desk = Desk::new();
    for (line, status) in [("perft 2", 0), ("solve absent", 1), ("perft many", 2)] {
        finish(desk.command(line).stderr(closed_pipe()), &[status]);
        finish(desk.command(line).stderr(full_disk()), &[status]);
    }
}

#[test]
fn a_file_that_does_not_fit_leaves_the_old_one() {
    let scene = Scene::new();
    let others = [
        "analyze game.txt --depth 1 --html old",
        "train blank --out old",
        "train book --positions 2 --depth 1 --out new",
        "manual --out new",
        "check team21.c",
        "versus game.txt --peer outflank -- \"$OUTFLANK\"",
    ];
    for line in [&others[..], &FITTING].concat() {
        let errors = finish(&mut scene.cramped(0, line), &[1]).errors;
        assert!(errors.contains("cannot write"), "{line}: {errors}");
        scene.assert_unharmed(line);
    }
    let game = finish(&mut scene.cramped(0, "play <<END\nsave! old\nhint\nEND"), &[0]).out;
    assert!(game.contains("cannot write old") && game.contains("Hint: "), "{game}");
    scene.assert_unharmed("play");
}

#[test]
fn work_that_filled_the_disk_goes_on_once_there_is_room() {
    let scene = Scene::new();
    for line in [
        "match random random --games 100 --openings start --out new",
        "tournament random random --format round-robin --games 100 --openings start --out new",
        "merge event --out new",
    ] {
        let errors = finish(&mut scene.cramped(32, line), &[1]).errors;
        assert!(errors.contains("cannot write new/games.jsonl"), "{line}: {errors}");
        let kept = scene.desk.read("new/games.jsonl");
        assert!(kept.ends_with("}\n"), "{line}");
        scene.desk.run(line);
        assert!(scene.desk.read("new/games.jsonl").starts_with(&kept), "{line}");
        assert_eq!(scene.desk.games("new").len(), 100);
        scene.assert_unharmed(line);
    }
    let line = format!("{SELF_PLAY} --out new");
    assert!(finish(&mut scene.cramped(2, &line), &[1]).errors.contains("new/1.shard"));
    scene.desk.run(&line);
    let shard = |folder| fs::read(scene.desk.path(folder).join("1.shard")).unwrap();
    assert!(shard("new") == shard("shards"));
}

#[test]
fn a_compiler_without_room_is_not_the_teams_fault() {
    let scene = Scene::new();
    let compiler = "export CC=\"sh -c 'cat team21.c > /dev/full'\"";
    for line in ["check team21.c", "match team21.c random --out new"] {
        let printed = finish(&mut scene.command(compiler, line), &[1]);
        assert!(printed.errors.contains("has no room") && printed.out.is_empty(), "{line}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let scene = Scene::new();
    for line in [
        "solve absent",
        "solve game.txt --weights absent",
        "play --from absent",
        "analyze absent",
        "analyze game.txt --html absent/page.html",
        "convert absent --to obf",
        "gtp --weights absent",
        "nboard --weights absent",
        "match absent.c random",
        "match absent.py random",
        "match absent.so random",
        "match gtp:./absent random",
        "match outflank:weights=absent random",
        "match random random --openings absent",
        "tournament random absent.c",
        "merge absent --out new",
        "check absent.c",
        "versus absent --peer edax -- edax",
        "versus game.txt --peer edax -- ./absent",
        "manual --out old/absent",
        "train blank --out absent/new",
        "train selfplay --seed 1 --weights absent",
        "train book --out absent/new",
        "train fit absent --out old",
        "train calibrate absent --out old",
        "train ordering absent --out old",
    ] {
        let errors = finish(&mut scene.command("", line), &[1, 2]).errors;
        assert!(errors.contains("absent"), "{line}: {errors}");
        scene.assert_unharmed(line);
    }
}

/// Two ends of a stream that takes no more until it is read, so that no command ends by itself.
fn stalled_stream() -> (UnixStream, OwnedFd) {
    let (reader, mut writer) = UnixStream::pair().unwrap();
    writer.set_nonblocking(true).unwrap();
    while writer.write(&[b'\n'; 1024]).is_ok() {}
    writer.set_nonblocking(false).unwrap();
    (reader, writer.into())
}

#[test]
fn ctrl_c_ends_every_command_with_its_status() {
    let scene = Scene::new();
    let slow_or_waiting = [
        "solve start.txt --threads 1",
        "solve -",
        "analyze start.txt --time 1000 --threads 1 --html old",
        "convert - --to obf",
        "gtp",
        "nboard",
        "match random random --games 100000 --openings start -j 1 --out new",
        "versus start.txt --peer outflank -- \"$OUTFLANK\"",
        "manual --out .",
        "train blank --out outflank.1",
        "train selfplay --seed 1 --out new",
        "train book --depth 40 --out new.bin",
    ];
    for line in [&slow_or_waiting[..], &PRINTING, &FITTING].concat() {
        let ((mut reader, writer), (input, _open)) = (stalled_stream(), io::pipe().unwrap());
        let mut command = scene.command("", line);
        let child = command.stdin(input).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        drop(command);
        // Any moment has to do, and this one is usually in the middle of the work.
        thread::sleep(Duration::from_millis(300));
        signal(&child, "INT");
        io::copy(&mut reader, &mut io::sink()).unwrap();
        let run = child.wait_with_output().unwrap();
        let (status, errors) = (run.status, String::from_utf8_lossy(&run.stderr));
        assert!(status.code() == Some(130) || status.signal() == Some(2), "{line}: {status}");
        assert!(!errors.contains("panicked"), "{line}: {errors}");
        if let Ok(log) = fs::read_to_string(scene.desk.path("new/games.jsonl")) {
            assert_eq!(scene.desk.games("new").len(), log.lines().count(), "{line}");
        }
        scene.assert_unharmed(line);
    }
}

#[test]
fn under_nohup_a_hang_up_leaves_a_search_running() {
    let desk = Desk::new();
    desk.write("start.txt", "f5");
    let scene = Scene { desk, files: BTreeMap::new() };
    let line = "solve start.txt --time 1 --threads 1 > answer";
    let mut child = scene.command("trap '' HUP", line).spawn().unwrap();
    support::wait_until("the heading", || {
        fs::metadata(scene.desk.path("answer")).is_ok_and(|file| file.len() > 0)
    });
    signal(&child, "HUP");
    assert!(child.wait().unwrap().success());
}
