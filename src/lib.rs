//! Outflank, an Othello engine.
//!
//! ```
//! use outflank::{Board, Engine, Limits, Settings};
//!
//! let mut engine = Engine::standard(Settings::default());
//! let report = engine.search(Board::START, &Limits { depth: Some(8), ..Limits::default() });
//! assert!(Board::START.moves().contains(report.best.unwrap()));
//! ```

#![cfg_attr(not(any(feature = "std", test)), no_std)]

pub mod bench;
mod board;
mod book;
mod clock;
mod engine;
pub mod eval;
pub mod ffi;
mod host;
mod limits;
mod score;
mod search;
mod simd;
mod variety;

pub use board::{
    Board, Color, IllegalMove, ParseSquareError, Position, Square, Squares, Symmetry, perft,
};
pub use book::{Book, BookError, Page};
pub use clock::Clock;
pub use engine::{Engine, Report, Settings, team_move};
pub use eval::Weights;
pub use host::{Host, ThreadEntry};
pub use limits::{Limits, Time};
pub use score::Score;
pub use search::{Line, ordering};
pub use simd::{Backend, UnknownBackend};
