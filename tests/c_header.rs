//! The checked-in header is the one that cbindgen generates.

mod support;

use std::{env, fs};

use support::{Folder, project};

#[test]
fn the_header_is_current() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/teamAB.h"));
    let path = project("include/teamAB.h");
    if env::var_os("UPDATE_HEADER").is_some() {
        fs::write(&path, generated).unwrap();
    }
    assert_eq!(fs::read_to_string(path).unwrap(), generated, "run `make header`");
}

#[test]
fn the_header_declares_the_handouts_prototype() {
    let folder = Folder::new();
    folder.write("teamAB.h", include_str!(concat!(env!("OUT_DIR"), "/teamAB.h")));
    folder.write(
        "user.c",
        "#include \"teamAB.h\"\n#include \"reversi_functions.h\"\n#include \"teamAB.h\"\n\
         position* (*entry)(const enum piece[][SIZE], enum piece, int) = teamABMove;\n",
    );
    folder.build("gcc -c -std=c89 -Wall -Wextra -pedantic user.c");
}
