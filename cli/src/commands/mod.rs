//! The commands that use the engine directly.

pub mod bench;
pub mod engine_options;
pub mod games;
pub mod perft;
pub mod solve;
pub mod versus;
