//! The arena, as its users run it. These tests need `cc`, `python3` and `chromium`.

mod brackets;
mod builds;
mod engines;
mod matches;
mod misbehaving;
mod page;
mod processes;
mod resuming;
mod statistics;
mod support;
mod tournaments;
