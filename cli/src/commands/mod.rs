//! The commands that use the engine directly.

pub mod games;
