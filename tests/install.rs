//! What `make install` puts in place, used as a package manager would leave it.

mod support;

use std::fs;

use support::{Folder, installed, make, make_command, verdict};

const PREFIX: &str = "/opt/outflank";

/// Runs `make install` or `make uninstall` into the folder's `stage`.
fn staged(target: &str, folder: &Folder, stage: &str) {
    let destination = format!("DESTDIR={}", folder.path(stage).display());
    make(&[target, &destination, &format!("PREFIX={PREFIX}")]);
}

#[test]
fn a_c_program_links_either_library_through_pkg_config() {
    let folder = Folder::new();
    staged("install", &folder, "stage");
    if !installed(&["pkg-config"]) {
        return;
    }
    folder.edit("reversi.h", "MAXTIME 180", "MAXTIME 3");
    folder.edit("reversi.c", "team20", "teamAB");
    let paths = format!("PKG_CONFIG_SYSROOT_DIR=stage PKG_CONFIG_PATH=stage{PREFIX}/lib/pkgconfig");
    let pkg_config = |options| folder.run(&format!("env {paths} pkg-config {options} outflank"));
    assert_eq!(pkg_config("--modversion").trim(), env!("CARGO_PKG_VERSION"));
    let loader = format!("env LD_LIBRARY_PATH=stage{PREFIX}/lib");
    for (options, link, runner) in
        [("--cflags --libs", "", loader.as_str()), ("--cflags --libs --static", "-static", "")]
    {
        let flags = pkg_config(options);
        folder
            .run(&format!("gcc {link} -o reversi reversi.c reversi_functions.c team21.c {flags}"));
        verdict(&folder.run(&format!("{runner} ./reversi")));
    }
}

#[test]
fn the_program_comes_with_its_pages_and_completions_and_uninstall_removes_all() {
    let folder = Folder::new();
    staged("install", &folder, "a stage");
    fs::rename(folder.path("a stage"), folder.path("moved")).unwrap();
    let root = format!("moved{PREFIX}");
    assert_eq!(folder.run(&format!("{root}/bin/outflank perft 3")), "56\n");
    let shared = |name: &str| fs::read_to_string(folder.path(&format!("{root}/share/{name}")));
    assert!(shared("man/man1/outflank.1").unwrap().contains("outflank\\-match(1)"));
    assert!(shared("man/man1/outflank-match.1").unwrap().contains("\\-\\-sprt"));
    for script in [
        "bash-completion/completions/outflank",
        "zsh/site-functions/_outflank",
        "fish/vendor_completions.d/outflank.fish",
    ] {
        let text = shared(script).unwrap();
        assert!(text.contains("all-moves") && !text.contains("warden"), "{script}");
    }

    folder.write(&format!("{root}/bin/other"), "");
    fs::rename(folder.path("moved"), folder.path("a stage")).unwrap();
    staged("uninstall", &folder, "a stage");
    fs::rename(folder.path("a stage"), folder.path("moved")).unwrap();
    assert_eq!(folder.run("find moved -type f"), format!("{root}/bin/other\n"));
}

#[test]
fn a_prefix_that_is_not_absolute_is_refused() {
    let output = make_command(&["--dry-run", "install", "PREFIX=~/.local"]).output().unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("absolute path"));
}
