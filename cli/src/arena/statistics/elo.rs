//! An Elo difference with its 95% interval.

use std::fmt;

use super::{Pairs, boundary, elo_of};

/// With fewer pairs their variance is too rough a guess for the normal interval.
const PAIRS_FOR_NORMAL: u64 = 10;
/// An interval that reaches further towards a clean sweep is twice as long in Elo on that side.
const MOST_OF_THE_WAY: f64 = 0.6;

/// How much stronger a player is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Elo {
    /// The usual case, from the pairs' mean and variance.
    Normal {
        /// The Elo of the mean score.
        estimate: f64,
        /// The interval's ends.
        interval: [f64; 2],
    },
    /// The pairs are too few, too lopsided or too alike for that, and the interval is a cautious one.
    Bounded {
        /// The Elo of the mean score.
        estimate: f64,
        /// The interval's ends.
        interval: [f64; 2],
    },
    /// It won every game.
    AtLeast(f64),
    /// It lost every game.
    AtMost(f64),
}

impl Elo {
    /// `None` without a pair.
    pub fn of(pairs: Pairs) -> Option<Self> {
        let count = Some(pairs.count()).filter(|&count| count > 0)? as f64;
        let mean = pairs.mean_of(|score| score);
        if mean == 1.0 {
            return Some(Self::AtLeast(bound(mean, count, 0.0, 0.05)));
        } else if mean == 0.0 {
            return Some(Self::AtMost(bound(mean, count, 1.0, 0.05)));
        }
        let freedom = (count - 1.0).max(1.0);
        let variance_of_mean = pairs.mean_of(|score| (score - mean).powi(2)) / freedom;
        let error = student_t(freedom) * variance_of_mean.sqrt();
        let estimate = elo_of(mean);
        let is_normal = pairs.count() >= PAIRS_FOR_NORMAL && error > 0.0;
        Some(if is_normal && error < MOST_OF_THE_WAY * mean.min(1.0 - mean) {
            Self::Normal { estimate, interval: [mean - error, mean + error].map(elo_of) }
        } else {
            let interval = [0.0, 1.0].map(|end| bound(mean, count, end, 0.025));
            Self::Bounded { estimate, interval }
        })
    }

    /// The lower end, the estimate and the upper end, where each is finite.
    pub fn numbers(self) -> [Option<f64>; 3] {
        match self {
            Self::Normal { estimate, interval: [low, high] }
            | Self::Bounded { estimate, interval: [low, high] } => [low, estimate, high].map(Some),
            Self::AtLeast(low) => [Some(low), None, None],
            Self::AtMost(high) => [None, None, Some(high)],
        }
    }
}

/// The standard errors that hold 95% of Student's distribution, as a series in 1 / `freedom`.
fn student_t(freedom: f64) -> f64 {
    [2.556, 2.822, 2.372, 1.959_964].iter().fold(0.0, |sum, term| sum / freedom + term)
}

/// The Elo furthest towards the score `end` at which `mean` still has the chance `risk`, by
/// Hoeffding's bound. It assumes nothing about the variance, and is exact for a clean sweep.
fn bound(mean: f64, count: f64, end: f64, risk: f64) -> f64 {
    let term = |seen: f64, real: f64| if seen > 0.0 { seen * (seen / real).ln() } else { 0.0 };
    let divergence = |score: f64| term(mean, score) + term(1.0 - mean, 1.0 - score);
    elo_of(boundary(mean, end, |score| count * divergence(score) <= -risk.ln()))
}

impl fmt::Display for Elo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = |elo: f64| elo.round() as i64;
        match *self {
            Self::Normal { estimate, interval: [low, high] } => {
                write!(f, "{:+} ± {}", whole(estimate), whole((high - low) / 2.0).max(1))
            }
            Self::Bounded { estimate, interval: [low, high] } => {
                write!(f, "{:+} ({:+} to {:+})", whole(estimate), whole(low), whole(high))
            }
            Self::AtLeast(low) => write!(f, "> {:+}", whole(low)),
            Self::AtMost(high) => write!(f, "< {:+}", whole(high)),
        }
    }
}
