//! The training pipeline, from blank weights, on a small scale.

use std::{fs, path::Path};

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use outflank::{Board, Book, Weights, eval::Model};
use outflank_cli::{book_file, weights_file};
use tempfile::tempdir;

fn outflank(folder: &Path, arguments: &str) -> Assert {
    cargo_bin_cmd!("outflank")
        .current_dir(folder)
        .args(arguments.split(' '))
        .write_stdin("f5d6")
        .assert()
}

fn output(folder: &Path, arguments: &str) -> String {
    String::from_utf8(outflank(folder, arguments).success().get_output().stdout.clone()).unwrap()
}

fn failure(folder: &Path, arguments: &str) -> String {
    String::from_utf8(outflank(folder, arguments).code(1).get_output().stderr.clone()).unwrap()
}

/// The last two numbers of the table's row that starts with `name`.
fn last_two_numbers(table: &str, name: &str) -> (f64, f64) {
    let row = table.lines().find(|row| row.starts_with(name)).unwrap_or_else(|| panic!("{table}"));
    let mut numbers = row.split_whitespace().rev().map(|number| number.parse().unwrap());
    let after = numbers.next().unwrap();
    (numbers.next().unwrap(), after)
}

/// Writes the model with one row of its move ordering turned upside down.
fn spoil_ordering(model: &mut Model, series: usize, depth: usize, path: &Path) {
    model.ordering[series][depth].iter_mut().for_each(|weight| *weight = -*weight);
    weights_file::write(model, path).unwrap();
}

#[test]
fn the_whole_pipeline_lowers_the_error_and_repeats_exactly() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| output(folder.path(), arguments);
    run("train blank --out blank.bin");
    for seed in [1, 2] {
        run(&format!(
            "train selfplay --seed {seed} --games 600 --depth 1 --exact 8 --weights blank.bin"
        ));
    }
    let shards = "selfplay/1.shard selfplay/2.shard";
    let fit = |out| {
        run(&format!("train fit {shards} --weights blank.bin --outcome 100 --epochs 2 --out {out}"))
    };
    let (before, after) = last_two_numbers(&fit("new.bin"), "1-10");
    assert!(after < 0.7 * before, "{before} to {after}");
    fit("again.bin");
    let bytes = |name| fs::read(folder.path().join(name)).unwrap();
    assert!(bytes("new.bin") == bytes("again.bin"));

    let update = format!("{shards} --weights new.bin --out new.bin");
    run(&format!("train calibrate {update} --positions 200 --depth 4 --exact 14"));
    // So few games cannot be sure to beat the untrained ordering, so one row is spoiled.
    let path = folder.path().join("new.bin");
    let mut spoiled = weights_file::read(&path).unwrap();
    spoil_ordering(&mut spoiled, 2, 6, &path);
    let costs = run(&format!("train ordering {update} --positions 1000 --depth 2 --exact 12"));
    let (least, cost) = last_two_numbers(&costs, "ahead       6");
    assert!((least..0.9).contains(&cost), "{costs}");
    let [blank, new] =
        ["blank.bin", "new.bin"].map(|name| weights_file::read(&folder.path().join(name)).unwrap());
    assert_ne!(new.errors.midgame[30], blank.errors.midgame[30]);
    assert_ne!(new.ordering[2][6], spoiled.ordering[2][6]);
    assert!(run("solve - --depth 4 --json --weights new.bin").contains(r#""depth":4"#));
}

#[test]
fn an_ordering_row_that_gains_nothing_stays_as_it_was() {
    let folder = tempdir().unwrap();
    output(folder.path(), "train selfplay --seed 1 --games 1500 --depth 1 --exact 6");
    let mut old = weights_file::copy(Weights::embedded().0);
    // The first midgame row is spoiled, so that it gains and the rows after it could follow it.
    spoil_ordering(&mut old, 4, 1, &folder.path().join("w.bin"));
    let fit = "train ordering selfplay/1.shard --weights w.bin --out w.bin --depth 4 --exact 12";
    let costs = output(folder.path(), fit);
    let new = weights_file::read(&folder.path().join("w.bin")).unwrap();
    let cost = |depth| last_two_numbers(&costs, &format!("midgame     {depth}")).1;
    assert!(cost(1) < 1.0 && new.ordering[4][1] != old.ordering[4][1], "{costs}");
    let kept: Vec<usize> = (2..=4).filter(|&depth| cost(depth) > 1.0).collect();
    assert!(!kept.is_empty(), "{costs}");
    assert!(kept.iter().all(|&depth| new.ordering[4][depth] == old.ordering[4][depth]), "{costs}");
}

#[test]
fn a_killed_shard_resumes_to_the_same_games() {
    let folder = tempdir().unwrap();
    let play =
        |out: &str| format!("train selfplay --seed 3 --games 20 --depth 2 --exact 8 --out {out}");
    output(folder.path(), &play("whole"));
    let whole = fs::read(folder.path().join("whole/3.shard")).unwrap();
    fs::create_dir(folder.path().join("torn")).unwrap();
    let torn = folder.path().join("torn/3.shard");
    for length in [0, 10, 32, 33, 1000, whole.len() - 1, whole.len()] {
        fs::write(&torn, &whole[..length]).unwrap();
        output(folder.path(), &play("torn"));
        assert!(fs::read(&torn).unwrap() == whole, "cut at {length}");
    }
    assert!(
        failure(folder.path(), &play("torn").replace("depth 2", "depth 3"))
            .contains("other weights or options")
    );
    assert!(fs::read(&torn).unwrap() == whole);

    let mut damaged = whole;
    damaged[33] = 0;
    fs::write(&torn, damaged).unwrap();
    assert!(
        failure(folder.path(), "train calibrate torn/3.shard --out x.bin")
            .contains("byte 32 is damaged")
    );
    fs::write(&torn, "f5d6").unwrap();
    assert!(
        failure(folder.path(), "train fit torn/3.shard --out x.bin")
            .contains("not a self-play shard")
    );
    assert!(!folder.path().join("x.bin").exists());
}

#[test]
fn wrong_weights_are_refused_with_the_cause() {
    let folder = tempdir().unwrap();
    let good = Weights::embedded().0.as_bytes();
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not an Outflank weights file"),
        (changed(0), "not an Outflank weights file"),
        (changed(8), "format version 3"),
        (changed(5_000_000), "checksum"),
        (good[..1000].to_vec(), "damaged"),
        ([good, b"\n"].concat(), "damaged"),
    ] {
        fs::write(folder.path().join("w.bin"), bytes).unwrap();
        let message = failure(folder.path(), "solve - --depth 1 --weights w.bin");
        assert!(message.contains("w.bin") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_book_resumes_to_the_same_file_on_any_threads() {
    let folder = tempdir().unwrap();
    let grow = |options| output(folder.path(), &format!("train book --depth 4 {options}"));
    assert!(grow("--out whole.bin --positions 60 --threads 1").contains("60 positions"));
    grow("--out parts.bin --positions 10 --threads 2");
    grow("--out parts.bin --positions 60 --threads 2");
    grow("--out parts.bin --positions 5");
    let [whole, parts] = ["whole.bin", "parts.bin"].map(|name| folder.path().join(name));
    assert!(fs::read(&whole).unwrap() == fs::read(parts).unwrap());
    let book = book_file::load(&whole).unwrap();
    assert_eq!(book.pages().len(), 60);
    assert!(book.page(Board::START).unwrap().sight > 4);
    output(
        folder.path(),
        "match a=outflank:book=whole.bin b=outflank:book=none --games 2 --clock 0.5 --openings start",
    );
}

#[test]
fn a_wrong_book_is_refused_with_the_cause_and_left_alone() {
    let folder = tempdir().unwrap();
    let good = book_file::bytes(Book::embedded().pages());
    assert!(good == include_bytes!("../../weights/book.bin"));
    let changed = |at: usize| [&good[..at], &[good[at] ^ 2], &good[at + 1..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "not an Outflank book"),
        (changed(0), "not an Outflank book"),
        (changed(8), "format version 3"),
        (changed(1000), "checksum"),
        (good[..1000].to_vec(), "damaged"),
    ] {
        fs::write(folder.path().join("b.bin"), &bytes).unwrap();
        for command in ["gtp --book b.bin", "train book --out b.bin"] {
            let message = failure(folder.path(), command);
            assert!(message.contains("b.bin") && message.contains(cause), "{message}");
        }
        assert!(fs::read(folder.path().join("b.bin")).unwrap() == bytes);
    }
}

#[test]
fn the_embedded_weights_have_their_checksum() {
    let model = Weights::embedded().0;
    assert_eq!(model.checksum, weights_file::checksum(model));
}
