//! The training pipeline, from blank weights, on a small scale.

use std::{fs, path::Path};

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};
use outflank::Weights;
use outflank_cli::weights_file;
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
    let costs = run(&format!("train ordering {update} --positions 1000 --depth 2 --exact 12"));
    let (least, cost) = last_two_numbers(&costs, "ahead       6");
    assert!((least..1.0).contains(&cost), "{costs}");
    let [blank, new] =
        ["blank.bin", "new.bin"].map(|name| weights_file::read(&folder.path().join(name)).unwrap());
    assert_ne!(new.errors.midgame[30], blank.errors.midgame[30]);
    assert_ne!(new.ordering[2][6], blank.ordering[2][6]);
    assert!(run("solve - --depth 4 --json --weights new.bin").contains(r#""depth":4"#));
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
fn the_embedded_weights_have_their_checksum() {
    let model = Weights::embedded().0;
    assert_eq!(model.checksum, weights_file::checksum(model));
}
