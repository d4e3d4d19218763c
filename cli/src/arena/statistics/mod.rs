//! What a run of games says about strength.
//!
//! The two games of an opening are not independent, so the unit of evidence is the pair.

mod elo;
mod sprt;

pub use elo::Elo;
pub use sprt::{Decision, Sprt};

/// How many pairs of games brought a player 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

impl Pairs {
    /// How many pairs there are.
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// Each kind of pair as a score from 0 to 1, with how often it occurred.
    fn scores(self) -> [(f64, f64); 5] {
        std::array::from_fn(|kind| (kind as f64 / 4.0, self.0[kind] as f64))
    }

    fn mean_of(self, value: impl Fn(f64) -> f64) -> f64 {
        let total: f64 = self.scores().iter().map(|&(score, count)| count * value(score)).sum();
        total / self.count() as f64
    }
}

/// The expected score of a player that is stronger by `elo`.
pub fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

/// The inverse of [`score_of`], for a score between 0 and 1.
pub fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Where `holds` stops being true, between a point `inside` and a point `outside`.
fn boundary(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..44 {
        let middle = (inside + outside) / 2.0;
        *(if holds(middle) { &mut inside } else { &mut outside }) = middle;
    }
    inside
}
