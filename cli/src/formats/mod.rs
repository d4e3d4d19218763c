//! Readers and writers of positions and games.
