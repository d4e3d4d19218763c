//! The engine side of GTP and NBoard.
