//! The entry that the static and the shared library export.
#![allow(unsafe_code)]

use core::{ffi::c_int, sync::atomic::AtomicBool};
use std::panic::{self, UnwindSafe};

use super::{Cells, Move, Piece, SIZE, legal_move, read_board};
use crate::{Board, Host, Square, Weights, team_move};

/// Chooses a move for `mine`, who has `secondsleft` seconds for the rest of the game.
///
/// The result comes from malloc, and the caller frees it. Its x is the row and its y the column.
/// It is (-1, -1) for a null board, an unknown cell or side, or no legal move. A call keeps
/// nothing, and any number of threads may call at once.
///
/// # Safety
///
/// `board` is null or points to SIZE rows.
///
/// cbindgen:ptrs-as-arrays=[[board;]]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn teamABMove(
    board: *const [Piece; SIZE],
    mine: Piece,
    secondsleft: c_int,
) -> *mut Move {
    // SAFETY: `malloc` takes any size. It comes first, while there is the most memory to spare.
    let result = unsafe { libc::malloc(size_of::<Move>()) }.cast::<Move>();
    if result.is_null() {
        return result;
    }
    // SAFETY: the caller promises null or a whole board, and every bit pattern is a `Piece`.
    let cells = unsafe { board.cast::<Cells>().as_ref() };
    let square = cells.and_then(|cells| read_board(cells, mine)).and_then(|board| {
        let stop = AtomicBool::new(false);
        guarded(board, || team_move(Host::system(), Weights::embedded(), board, secondsleft, &stop))
    });
    // SAFETY: `result` is a fresh allocation of the right size and alignment.
    unsafe { result.write(square.into()) };
    result
}

/// The search's move, or another legal one if the search panics or errs.
fn guarded(board: Board, search: impl FnOnce() -> Option<Square> + UnwindSafe) -> Option<Square> {
    legal_move(board, panic::catch_unwind(search).ok().flatten())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_search_still_gives_a_legal_move() {
        let board = Board::START;
        let answers = [
            guarded(board, || panic!("a fault in the search")),
            guarded(board, || None),
            guarded(board, || Square::at(0, 0)),
        ];
        for answer in answers {
            assert!(board.moves().contains(answer.unwrap()));
        }
    }

    #[test]
    fn a_legal_answer_is_kept() {
        for square in Board::START.moves() {
            assert_eq!(guarded(Board::START, || Some(square)), Some(square));
        }
    }
}
