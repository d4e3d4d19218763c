//! The generalised sequential probability ratio test, over pairs and in logistic Elo.

use serde::{Deserialize, Serialize};

use super::{Pairs, boundary, score_of};

/// Stands in for the count of a kind of pair that has not occurred, which keeps it possible.
const UNSEEN: f64 = 1e-3;

/// A test between two hypotheses about the first player's lead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1, which is greater.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
}

/// The hypothesis that a test accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The lead is nearer `elo0`, or below it.
    H0,
    /// The lead is nearer `elo1`, or above it.
    H1,
}

impl Sprt {
    /// The log-likelihood ratios at which H0 and H1 are accepted.
    pub fn bounds(self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// The log-likelihood ratio of H1 to H0.
    pub fn ratio(self, pairs: Pairs) -> f64 {
        likelihood(pairs, score_of(self.elo1)) - likelihood(pairs, score_of(self.elo0))
    }

    /// What the test accepts after these pairs, if anything.
    pub fn decide(self, pairs: Pairs) -> Option<Decision> {
        let ([lower, upper], ratio) = (self.bounds(), self.ratio(pairs));
        (ratio <= lower).then_some(Decision::H0).or((ratio >= upper).then_some(Decision::H1))
    }
}

/// The log-likelihood, less a constant, of the likeliest distribution whose mean is `mean`. That
/// one divides each observed frequency by `1 + tilt * (score - mean)`, for the tilt that fits.
fn likelihood(pairs: Pairs, mean: f64) -> f64 {
    let terms = pairs.scores().map(|(score, count)| (score - mean, count.max(UNSEEN)));
    let tilt = boundary(-1.0 / (1.0 - mean), 1.0 / mean, |tilt| {
        let mut excess = 0.0;
        for &(offset, count) in &terms {
            excess += count * offset / (1.0 + tilt * offset);
        }
        excess > 0.0
    });
    -terms.iter().map(|&(offset, count)| count * (tilt * offset).ln_1p()).sum::<f64>()
}
