//! The evaluation in floating point, and its gradient descent.
//!
//! An entry of a pattern table is not one weight for each phase but a few coefficients of smooth
//! functions of the phase, so every position teaches every phase.

use std::{ops::Range, sync::Arc};

use multiversion::multiversion;
use outflank::{
    Score, Squares, Symmetry,
    eval::{ENTRIES, Features, MOST_MOVES, Model, PATTERNS, PHASES, SHAPES},
};
use rand::rngs::SmallRng;

use super::samples::Sample;

const LANES: usize = 16;
/// The lane that counts a row's updates.
const VISITS: usize = LANES - 1;
const RATE: f32 = 0.4;
/// Larger errors, in discs, pull no harder.
const CLIP: f32 = 6.0;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; LANES]);

#[derive(Clone)]
pub struct Learner {
    /// The patterns' entries, then one for each number of moves.
    rows: Vec<Row>,
    /// The row of each entry: an entry and its mirror image share one.
    shared: Arc<[u32]>,
}

fn basis(empties: f32, odd: bool) -> [f32; LANES] {
    let hat = |centre: f32, width: f32| (1.0 - (empties - centre).abs() / width).max(0.0);
    let sign = if odd { 1.0 } else { -1.0 };
    std::array::from_fn(|lane| match lane {
        0 => 0.7,
        1..=3 => 0.7 * hat((lane - 1) as f32 * 30.0, 30.0),
        4..=10 => 0.6 * hat((lane - 4) as f32 * 9.0, 9.0),
        11..=14 => 0.3 * sign * hat((lane - 11) as f32 * 16.0, 16.0),
        _ => 0.0,
    })
}

fn dot(a: &[f32; LANES], b: &[f32; LANES]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn shared_rows() -> Arc<[u32]> {
    let mut shared: Vec<u32> = (0..ENTRIES as u32).collect();
    for shape in &SHAPES {
        let squares = &shape.squares[..shape.len];
        let set = Squares(squares.iter().map(|square| square.bit()).sum());
        for symmetry in Symmetry::ALL[1..]
            .iter()
            .filter(|it| set.into_iter().all(|square| set.contains(it.square(square))))
        {
            let places: Vec<usize> = squares
                .iter()
                .filter_map(|&from| squares.iter().position(|&to| to == symmetry.square(from)))
                .map(|digit| 3_usize.pow(digit as u32))
                .collect();
            for entry in 0..shape.entries() {
                let image: usize = places
                    .iter()
                    .enumerate()
                    .map(|(digit, place)| entry / 3_usize.pow(digit as u32) % 3 * place)
                    .sum();
                shared[shape.offset + entry] =
                    shared[shape.offset + entry].min((shape.offset + image) as u32);
            }
        }
    }
    shared.into()
}

impl Learner {
    pub fn new(_: &mut SmallRng) -> Self {
        Self { rows: vec![Row([0.0; LANES]); ENTRIES + MOST_MOVES + 1], shared: shared_rows() }
    }

    pub fn learn(&mut self, samples: &[Sample], progress: Range<f32>, _: &mut SmallRng) {
        descend(self, samples, progress);
    }

    pub fn average(learners: &mut [Self]) {
        let share = 1.0 / learners.len() as f32;
        for row in 0..learners[0].rows.len() {
            let mean = Row(std::array::from_fn(|lane| {
                learners.iter().map(|it| it.rows[row].0[lane]).sum::<f32>() * share
            }));
            learners.iter_mut().for_each(|learner| learner.rows[row] = mean);
        }
    }

    pub fn export(&self, model: &mut Model) {
        let units = |row: usize, basis: &[f32; LANES]| {
            (dot(&self.rows[row].0, basis) * Score::DISC as f32).round()
        };
        for phase in 0..PHASES {
            let basis = basis((phase / 2 * 6 + 2 + phase % 2) as f32, phase % 2 == 1);
            for (weight, &row) in model.patterns[phase * ENTRIES..].iter_mut().zip(&*self.shared) {
                *weight = units(row as usize, &basis) as i8;
            }
        }
        for (empties, weights) in model.mobility.iter_mut().enumerate() {
            for (moves, weight) in weights.iter_mut().enumerate() {
                *weight = units(ENTRIES + moves, &basis(empties as f32, empties % 2 == 1)) as i16;
            }
        }
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend(learner: &mut Learner, samples: &[Sample], progress: Range<f32>) {
    let bases: Vec<_> = (0..64).map(|empties| basis(empties as f32, empties % 2 == 1)).collect();
    for (done, sample) in samples.iter().enumerate() {
        let features = Features::new(sample.board);
        let mut rows = [ENTRIES + sample.board.moves().len().min(MOST_MOVES); PATTERNS + 1];
        for pattern in 0..PATTERNS {
            rows[pattern] = learner.shared
                [SHAPES[pattern / 4].offset + usize::from(features.0[pattern])]
                as usize;
        }
        let mut sum = [0.0; LANES];
        for &row in &rows {
            for lane in 0..LANES {
                sum[lane] += learner.rows[row].0[lane];
            }
        }
        let basis = &bases[sample.board.empties() as usize];
        let left = 1.0
            - progress.start
            - (progress.end - progress.start) * done as f32 / samples.len() as f32;
        let pull = (sample.value - dot(&sum, basis)).clamp(-CLIP, CLIP) * RATE * left;
        for &row in &rows {
            let row = &mut learner.rows[row].0;
            let step = pull / (row[VISITS] + 1000.0).sqrt();
            for lane in 0..LANES {
                row[lane] += step * basis[lane] + if lane == VISITS { 1.0 } else { 0.0 };
            }
        }
    }
}
