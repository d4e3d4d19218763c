//! Calls a C team as the course's framework does. This runs only in the team's own process.

#![allow(unsafe_code)]

use std::{ffi::c_int, path::Path, time::Duration};

use anyhow::Result;
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};
use outflank::{Color, Position, Squares};

use super::hosted::Answer;

type Row = [c_int; 8];
/// The result is a `position`: a row, then a column.
type Entry = unsafe extern "C" fn(*mut Row, c_int, c_int) -> *mut [c_int; 2];

/// Spare rows on each side of the board take the writes of a loop that runs off its edge.
const SPARE_ROWS: usize = 32;

pub struct LoadedTeam {
    entry: Entry,
}

impl LoadedTeam {
    /// The libraries stay loaded until the process ends.
    pub fn load(path: &Path, entry: &str, framework: Option<&Path>, seed: u64) -> Result<Self> {
        // SAFETY: nothing can vouch for a team's code, which is why it has this process to itself.
        // Its entry has the handout's type.
        unsafe {
            libc::srand(seed as libc::c_uint);
            if let Some(framework) = framework {
                Library::open(Some(framework), RTLD_NOW | RTLD_GLOBAL)?.into_raw();
            }
            let library = Library::open(Some(path), RTLD_NOW)?;
            let entry = *library.get::<Entry>(entry.as_bytes())?;
            library.into_raw();
            Ok(Self { entry })
        }
    }

    pub fn call(&self, position: Position, left: Duration) -> Answer {
        let piece = |color| if color == Color::Black { 2 } else { 1 };
        let mut rows = [[0; 8]; 8 + 2 * SPARE_ROWS];
        for square in Squares(!0) {
            rows[SPARE_ROWS + square.row()][square.column()] = position.at(square).map_or(0, piece);
        }
        let seconds = c_int::try_from(left.as_secs()).unwrap_or(c_int::MAX);
        // SAFETY: as in `load`. The handout has the caller read the result and free it.
        unsafe {
            let board = rows.as_mut_ptr().add(SPARE_ROWS);
            let result = (self.entry)(board, piece(position.side), seconds);
            if result.is_null() {
                return Answer::Illegal("returned NULL".into());
            }
            let [row, column] = result.read_unaligned();
            libc::free(result.cast());
            Answer::Square(row.into(), column.into())
        }
    }
}
