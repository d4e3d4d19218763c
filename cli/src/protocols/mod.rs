//! The engine side of GTP and NBoard.

pub mod gtp;
mod gtp_clock;
pub mod nboard;
mod pace;

pub use pace::{Pace, depth_limit, parse_seconds};
