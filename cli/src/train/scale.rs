//! Bringing the evaluation to the scale of perfect play.
//!
//! A fit is cautious, in proportion to its own error. A search removes much of that error but keeps
//! the caution, so its scores fall short by about a tenth. Deeper searches show by how much.

use outflank::eval::Model;

/// The values of one position in score units: by depth from 0, and exact if it was solved.
pub struct Measured {
    pub empties: u32,
    pub by_depth: Vec<f64>,
    pub exact: Option<f64>,
}

/// A line needs this many searches, or it is that of two empties fewer.
const FEWEST_SEARCHES: usize = 100;

/// A correction of the evaluation at one number of empties.
#[derive(Clone, Copy)]
struct Line {
    gain: f64,
    offset: f64,
}

/// Turns a value between the side to move and the side that moves `depth` plies later.
fn sign(depth: usize) -> f64 {
    if depth.is_multiple_of(2) { 1.0 } else { -1.0 }
}

/// What a search would have found with its leaves corrected.
fn corrected(lines: &[Line; 64], position: &Measured, depth: usize) -> f64 {
    let Line { gain, offset } = lines[position.empties as usize - depth];
    gain * position.by_depth[depth] + sign(depth) * offset
}

/// What a search whose leaves have `empties` made of the position, and a better value, both for the
/// side that moves at those leaves. The lines for fewer empties are known.
fn point(lines: &[Line; 64], position: &Measured, empties: usize) -> Option<(f64, f64)> {
    let depth = (position.empties as usize).checked_sub(empties)?;
    let deepest = position.by_depth.len() - 1;
    let found = position.by_depth.get(depth).filter(|_| depth >= deepest / 2)?;
    let by_search = || (depth + 2 <= deepest).then(|| corrected(lines, position, deepest));
    Some((sign(depth) * found, sign(depth) * position.exact.or_else(by_search)?))
}

/// Corrects the model, backwards from the end of the game, and the measured values with it.
pub fn calibrate(model: &mut Model, measured: &mut [Measured]) {
    let mut lines = [Line { gain: 1.0, offset: 0.0 }; 64];
    for empties in 2..64 {
        let points: Vec<_> =
            measured.iter().filter_map(|position| point(&lines, position, empties)).collect();
        lines[empties] = least_squares(&points).unwrap_or(lines[empties - 2]);
    }
    for position in measured {
        position.by_depth =
            (0..position.by_depth.len()).map(|depth| corrected(&lines, position, depth)).collect();
    }
    for ((stage, tempo), Line { gain, offset }) in
        model.stages.iter_mut().zip(&mut model.tempo).zip(lines)
    {
        for weight in stage.output.iter_mut().chain(&mut stage.board_output) {
            // A weight times a hidden unit has to fit in 16 bits.
            *weight = (f64::from(*weight) * gain).round().clamp(-128.0, 128.0) as i16;
        }
        *tempo = (f64::from(*tempo) * gain + offset).round() as i16;
    }
}

fn least_squares(points: &[(f64, f64)]) -> Option<Line> {
    let mean = |term: &dyn Fn(f64, f64) -> f64| {
        points.iter().map(|&(x, y)| term(x, y)).sum::<f64>() / points.len() as f64
    };
    let (mean_x, mean_y) = (mean(&|x, _| x), mean(&|_, y| y));
    let gain = mean(&|x, y| (x - mean_x) * (y - mean_y)) / mean(&|x, _| (x - mean_x).powi(2));
    (points.len() >= FEWEST_SEARCHES && gain > 0.0)
        .then_some(Line { gain, offset: mean_y - gain * mean_x })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn searches_come_to_agree_with_perfect_play_beyond_the_solved_positions() {
        // Every search finds 80% of the truth, less a disc for the side to move at its leaves.
        let truths = || (10..=50).flat_map(|empties| (-20..=20).map(move |at| (empties, 8 * at)));
        let mut measured: Vec<_> = truths()
            .map(|(empties, truth)| {
                let truth = f64::from(truth);
                let by_depth = (0..=8).map(|depth| 0.8 * truth - 8.0 * (-1_f64).powi(depth));
                let exact = (empties <= 20).then_some(truth);
                Measured { empties, by_depth: by_depth.collect(), exact }
            })
            .collect();
        let mut model = Model::zeroed();
        model.stages[35].output[0] = 40;
        calibrate(&mut model, &mut measured);
        assert_eq!((model.stages[35].output[0], model.tempo[35]), (50, 10));
        for (position, (_, truth)) in measured.iter().zip(truths()) {
            assert!((position.by_depth[5] - f64::from(truth)).abs() < 0.01);
        }
    }
}
