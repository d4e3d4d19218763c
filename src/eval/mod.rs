//! The evaluation, and everything else that training fits.

mod network;
mod patterns;
#[cfg(test)]
mod tests;
mod weights;

pub use network::NEXT_CORNER;
pub use patterns::{
    CORNER_SHAPES, EDGE_SHAPES, ENTRIES, Features, LOPSIDED_SHAPE, PATTERNS, SHAPES, Shape,
};
pub(crate) use weights::PROBE_DEPTHS;
pub use weights::{CHANNELS, Errors, MOST_MOVES, Model, Stage, Units, Weights, WeightsError};
