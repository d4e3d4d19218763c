//! The commands that are not the arena's, the checker's or the trainer's.

pub mod bench;
pub mod completions;
pub mod engine_options;
pub mod games;
pub mod manual;
pub mod perft;
pub mod solve;
pub mod versus;
