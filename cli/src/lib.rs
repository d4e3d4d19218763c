//! The parts of the `outflank` program. They are a library so that tests can reach them.

pub mod arena;
pub mod book_file;
pub mod check;
pub mod commands;
pub mod files;
pub mod formats;
pub mod protocols;
mod signals;
pub mod streams;
mod system;
pub mod train;
pub mod weights_file;
