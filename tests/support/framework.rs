//! The C framework's functions, which `build.rs` compiles.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_uint, c_void};

use outflank::{
    Square,
    ffi::{BLACK, Cells, EMPTY, Move, Piece, WHITE},
};
use rand::RngExt;

/// A team's entry.
pub type Team = unsafe extern "C" fn(*const [Piece; 8], Piece, c_int) -> *mut Move;

#[link(name = "framework", kind = "static")]
unsafe extern "C" {
    pub fn team20Move(board: *const [Piece; 8], mine: Piece, seconds: c_int) -> *mut Move;
    pub fn team21Move(board: *const [Piece; 8], mine: Piece, seconds: c_int) -> *mut Move;
    pub safe fn initBoard(board: &mut Cells);
    pub safe fn opposite(side: Piece) -> Piece;
    pub safe fn isValidMove(board: &Cells, square: &Move, side: Piece) -> c_uint;
    pub safe fn moveWrapper(board: &mut Cells, square: &Move, side: Piece) -> c_uint;
    pub safe fn canMove(board: &Cells, side: Piece) -> c_uint;
    pub safe fn gameOver(board: &Cells) -> c_uint;
    pub safe fn score(board: &Cells, side: Piece) -> c_int;
}

unsafe extern "C" {
    fn free(memory: *mut c_void);
}

/// Asks a team for a move and frees the answer, as the framework does.
pub fn ask(team: Team, board: Option<&Cells>, side: Piece, seconds: c_int) -> Move {
    // SAFETY: the board is whole or null, and a team answers with a `position` from `malloc`.
    unsafe {
        let answer = team(board.map_or(std::ptr::null(), |rows| rows.as_ptr()), side, seconds);
        let square = *answer.as_ref().expect("a team never answers NULL");
        free(answer.cast());
        square
    }
}

/// The start in the course's code.
pub fn start() -> Cells {
    let mut board = Cells::default();
    initBoard(&mut board);
    board
}

/// Plays a game, telling both teams the same clock at every move. Gives the transcript, and
/// Black's and White's discs.
pub fn play(mut board: Cells, black: Team, white: Team, seconds: c_int) -> (String, [c_int; 2]) {
    let mut transcript = String::new();
    for (side, team) in [(BLACK, black), (WHITE, white)].into_iter().cycle() {
        if gameOver(&board) != 0 {
            break;
        }
        if canMove(&board, side) != 0 {
            let square = ask(team, Some(&board), side, seconds);
            assert!(moveWrapper(&mut board, &square, side) != 0, "{square:?} after {transcript}");
            transcript += &Square::at(square.x as usize, square.y as usize).unwrap().to_string();
        }
    }
    (transcript, [BLACK, WHITE].map(|side| score(&board, side)))
}

/// A board of any fullness and balance, which no game need reach.
pub fn random_cells(random: &mut impl RngExt) -> Cells {
    let (empty, black) = (random.random(), random.random());
    Cells::default().map(|row| {
        row.map(|_| match (random.random_bool(empty), random.random_bool(black)) {
            (true, _) => EMPTY,
            (_, true) => BLACK,
            _ => WHITE,
        })
    })
}
