//! The entry of the one-file hand-in. `submission/wrapper.c` is its only caller, and its host.
#![allow(unsafe_code)]

mod runtime;
#[cfg(target_arch = "x86_64")]
mod win64;

use core::{
    ffi::{c_int, c_void},
    sync::atomic::AtomicBool,
};

use super::{Cells, Move, Piece, legal_move, read_board};
use crate::{Board, Engine, Host, Limits, Settings, Square, ThreadEntry, Weights, team_move};

/// The wrapper's `teamABTurn`. The 64-bit field leads, as 32-bit systems align it differently.
#[repr(C)]
struct Turn {
    nodes: u64,
    host: *const Host,
    /// The wrapper sets this to end the helpers after a panic.
    stop: *const AtomicBool,
    board: *const Cells,
    weights: *const u8,
    weight_bytes: usize,
    mine: Piece,
    seconds_left: c_int,
    /// 0 in a game. Otherwise a repeatable search to this depth, to compare with the library's.
    depth: u32,
    answer: Move,
}

/// Runs a helper thread's `entry` on `argument`; without one, plays the [`Turn`] at `argument`.
#[unsafe(no_mangle)]
unsafe extern "C" fn outflank_enter(entry: Option<ThreadEntry>, argument: *mut c_void) {
    // SAFETY: the wrapper passes what the engine gave to `spawn`, or a whole turn.
    unsafe {
        match entry {
            Some(entry) => _ = entry(argument),
            None => play(&mut *argument.cast()),
        }
    }
}

/// # Safety
/// The turn's pointers are valid, though its board may be null.
unsafe fn play(turn: &mut Turn) {
    // SAFETY: the caller's promise.
    let (host, stop, cells, weights) = unsafe {
        let weights = core::slice::from_raw_parts(turn.weights, turn.weight_bytes);
        (*turn.host, &*turn.stop, turn.board.as_ref(), weights)
    };
    let Some(board) = cells.and_then(|cells| read_board(cells, turn.mine)) else { return };
    // SAFETY: a reference is valid to write to. The wrapper reads this answer after a panic, which
    // the compiler cannot know.
    unsafe { core::ptr::write_volatile(&mut turn.answer, legal_move(board, None).into()) };

    let Ok(weights) = Weights::from_bytes(weights) else { panic!("the weights are damaged") };
    let found = match turn.depth {
        0 => team_move(host, weights, board, turn.seconds_left, stop),
        _ => measure(host, weights, board, turn),
    };
    turn.answer = legal_move(board, found).into();
}

fn measure(host: Host, weights: Weights, board: Board, turn: &mut Turn) -> Option<Square> {
    let limits = Limits { depth: Some(turn.depth), ..Limits::default() };
    let report = Engine::new(host, weights, Settings::default()).search(board, &limits);
    turn.nodes = report.nodes;
    report.best
}
