//! Outflank, an Othello engine.

#![cfg_attr(not(any(feature = "std", test)), no_std)]

#[allow(dead_code)]
mod board;
mod simd;

pub use board::{Board, Color, IllegalMove, ParseSquareError, Position, Square, Squares, Symmetry};
