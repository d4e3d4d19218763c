//! The text of the C framework, for programs that compile teams against it.

macro_rules! carried {
    ($name:literal) => {
        ($name, include_str!(concat!("../../framework/", $name)))
    };
}

/// The name and text of the header that every team includes.
pub const HEADER: (&str, &str) = carried!("reversi_functions.h");

/// The name and text of the file with `main`.
pub const MAIN: (&str, &str) = carried!("reversi.c");

/// The names and texts of all the files but [`MAIN`].
pub const FILES: [(&str, &str); 7] = [
    HEADER,
    carried!("reversi_functions.c"),
    carried!("reversi.h"),
    carried!("team20.h"),
    carried!("team20.c"),
    carried!("team21.h"),
    carried!("team21.c"),
];
