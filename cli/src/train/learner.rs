//! The evaluation's network in floating point, and its gradient descent.

use std::{array, slice};

use multiversion::multiversion;
use outflank::{
    Score, Square,
    eval::{
        CHANNELS, CORNER_SHAPES, EDGE_SHAPES, ENTRIES, Features, LOPSIDED_SHAPE, MOST_MOVES, Model,
        NEXT_CORNER, PATTERNS, SHAPES,
    },
};
use rand::{RngExt, rngs::SmallRng};
use rayon::prelude::*;

use super::{samples::Sample, vector::Vector};
use crate::weights_file;

/// The first step size of a table entry, before its visits shrink it.
const TABLE_RATE: f32 = 0.008;
/// The visits that an entry starts with, which keeps its first steps small.
const WARM_UP: f32 = 20_000.0;
/// The step size of the output weights.
const OUTPUT_RATE: f32 = 1e-3;
/// The step size of the biases.
const BIAS_RATE: f32 = 1e-5;
/// Larger errors, in discs, pull no harder.
const CLIP: f32 = 4.0;
/// A position that is judged this many discs from even pulls half as hard.
const LOPSIDED: f32 = 14.0;
/// The integer model's value of a hidden unit that is fully on.
const UNIT: f32 = 256.0;
/// The integer model's value of an output weight of one disc.
const OUTPUT_UNIT: f32 = 16.0;
/// The most that a byte holds.
const BYTE: f32 = 127.0;

// Where the vectors of one number of empties are. Of the three biases and the three output
// weights, the first serves the octants and the others the whole board.
const BIASES: usize = 0;
const OUTPUTS: usize = 3;
const TEMPO: usize = 6;
const STAGE_VECTORS: usize = 7;
const MOBILITY: usize = 64 * STAGE_VECTORS;
const TABLES: usize = MOBILITY + MOST_MOVES + 1;

/// Where a table entry's two halves are. An entry and its mirror image share them, exchanged.
#[derive(Clone, Copy)]
struct Entry {
    halves: [u32; 2],
    visits: f32,
}

#[derive(Clone)]
pub struct Learner {
    /// Every weight: the stages, then the numbers of moves, then the tables.
    vectors: Vec<Vector>,
    entries: Vec<Entry>,
}

/// The two octants of each placed pattern. Octant `2 * turn` has the corner of that rotation, and
/// the next one the other end of its edge.
const OCTANTS: [[usize; 2]; PATTERNS] = {
    let (mut octants, mut pattern) = ([[0; 2]; PATTERNS], 0);
    while pattern < PATTERNS {
        let (shape, turn) = (pattern / 4, pattern % 4);
        octants[pattern] = if shape < CORNER_SHAPES.end {
            [2 * turn, 2 * ((turn + 4 - NEXT_CORNER) % 4) + 1]
        } else if shape > LOPSIDED_SHAPE {
            [2 * turn + 1, 2 * turn]
        } else {
            [2 * turn, 2 * turn + 1]
        };
        pattern += 1;
    }
    octants
};

fn digits(entry: usize) -> impl Iterator<Item = usize> {
    (0..10).map(move |place| entry / 3_usize.pow(place) % 3)
}

/// The place value of each square's mirror image, if the shape is symmetric.
fn mirrored_places(shape: usize) -> Option<Vec<usize>> {
    let squares = &SHAPES[shape].squares[..SHAPES[shape].len];
    let mirror = |square: Square| match EDGE_SHAPES.contains(&shape) {
        true => Square::at(square.row(), 7 - square.column()),
        false => Square::at(square.column(), square.row()),
    };
    let place = |&square| {
        Some(3_usize.pow(squares.iter().position(|&other| Some(other) == mirror(square))? as u32))
    };
    squares.iter().map(place).collect()
}

impl Learner {
    /// Goes on from `model`, or starts at random if that is blank.
    pub fn new(model: &Model, random: &mut SmallRng) -> Self {
        let mut learner = Self::random(random);
        if model.stages.iter().any(|stage| stage.output != [0; _]) {
            learner.for_each_weight(&mut weights_file::copy(model), |weight, unit, integer| {
                *weight = f32::from(*integer) / unit
            });
        }
        learner
    }

    fn random(random: &mut SmallRng) -> Self {
        let mut vectors = vec![Vector::default(); TABLES];
        for stage in vectors[..MOBILITY].chunks_mut(STAGE_VECTORS) {
            for layer in 0..3 {
                stage[BIASES + layer] = Vector([0.3; CHANNELS]);
                let size = if layer == 0 { 3.0 } else { 1.5 };
                stage[OUTPUTS + layer] =
                    Vector(array::from_fn(
                        |channel| if channel >> layer & 1 == 0 { size } else { -size },
                    ));
            }
        }
        let mut entries: Vec<Entry> = Vec::with_capacity(ENTRIES);
        for (shape, places) in
            (0..=LOPSIDED_SHAPE).map(|shape| (SHAPES[shape], mirrored_places(shape)))
        {
            // Random values for each square, not each entry, so that rare entries start out smooth.
            let noise: [[Vector; 3]; 10] = array::from_fn(|_| {
                array::from_fn(|_| Vector(array::from_fn(|_| random.random_range(-0.015..0.015))))
            });
            let mut add = |entry| {
                let squares = digits(entry).zip(&noise).take(shape.len);
                vectors.push(
                    squares.fold(Vector::default(), |sum, (digit, noise)| sum.plus(noise[digit])),
                );
                vectors.len() as u32 - 1
            };
            for entry in 0..shape.entries() {
                let image = places.as_ref().map(|places| {
                    digits(entry).zip(places).map(|(digit, place)| digit * place).sum()
                });
                let halves = match image {
                    Some(image) if image == entry => [add(entry); 2],
                    Some(image) if image < entry => {
                        let Entry { halves: [low, high], .. } = entries[shape.offset + image];
                        [high, low]
                    }
                    _ => [add(entry), add(image.unwrap_or(shape.entries() - 1 - entry))],
                };
                entries.push(Entry { halves, visits: 0.0 });
            }
        }
        Self { vectors, entries }
    }

    /// One step for each sample. Their size goes from the first of `rates` to the second.
    pub fn learn(&mut self, samples: &[Sample], rates: [f32; 2]) {
        descend(&mut self.vectors, &mut self.entries, samples, rates);
    }

    pub fn average(learners: &mut [Self]) {
        let share = 1.0 / learners.len() as f32;
        let Some((first, others)) = learners.split_first_mut() else { return };
        first.vectors.par_iter_mut().enumerate().for_each(|(index, own)| {
            let sum = others.iter().fold(*own, |sum, other| sum.plus(other.vectors[index]));
            *own = sum.times(Vector([share; CHANNELS]));
        });
        others.par_iter_mut().for_each(|other| other.vectors.copy_from_slice(&first.vectors));
    }

    pub fn export(mut self, model: &mut Model) {
        self.for_each_weight(model, |weight, unit, integer| {
            *integer = (*weight * unit).round() as i16
        });
    }

    /// Visits each weight with the integer model's value of 1.0, and its integer.
    fn for_each_weight(&mut self, model: &mut Model, visit: impl Fn(&mut f32, f32, &mut i16)) {
        let mut units = |halves: [usize; 2], unit: f32, integers: &mut [i16]| {
            for (lane, integer) in integers.iter_mut().enumerate() {
                visit(&mut self.vectors[halves[lane / CHANNELS]].0[lane % CHANNELS], unit, integer);
            }
        };
        for (empties, (stage, tempo)) in model.stages.iter_mut().zip(&mut model.tempo).enumerate() {
            // Games have at most 60 empties, but other boards may have more.
            let first = empties.clamp(1, 60) * STAGE_VECTORS;
            let (bias, output) = (first + BIASES, first + OUTPUTS);
            units([bias; 2], UNIT, &mut stage.bias);
            units([bias + 1, bias + 2], UNIT, &mut stage.board_bias);
            units([output; 2], OUTPUT_UNIT, &mut stage.output);
            units([output + 1, output + 2], OUTPUT_UNIT, &mut stage.board_output);
            units([first + TEMPO; 2], Score::DISC as f32, slice::from_mut(tempo));
        }
        for (moves, integers) in model.mobility.iter_mut().enumerate() {
            units([MOBILITY + moves; 2], UNIT, integers);
        }
        for (bytes, entry) in model.patterns.iter_mut().zip(&self.entries) {
            let mut integers = bytes.map(i16::from);
            units(entry.halves.map(|half| half as usize), UNIT, &mut integers);
            *bytes = integers.map(|integer| integer as i8);
        }
    }
}

/// How much a position's error matters. All share the tables, so these should serve the positions
/// that decide games: close ones, after the opening and before the solver takes over.
/// The estimate tells which are close, because choosing by the label would shrink every value.
#[inline(always)]
fn importance(empties: u32, estimate: f32) -> f32 {
    let empties = empties as f32;
    let (ending, opening) = ((empties - 5.5) / 7.5, (53.0 - empties) / 23.0);
    ending.clamp(0.2, 1.0) * opening.clamp(0.3, 1.0) / (1.0 + (estimate / LOPSIDED).powi(2))
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+bmi1+popcnt", "x86_64+avx2+bmi1+popcnt"))]
fn descend(vectors: &mut [Vector], entries: &mut [Entry], samples: &[Sample], rates: [f32; 2]) {
    for (done, sample) in samples.iter().enumerate() {
        let features = Features::new(sample.board);
        let (mut halves, mut visits) = ([[0; 2]; PATTERNS], [0.0; PATTERNS]);
        for pattern in 0..PATTERNS {
            let entry = &mut entries[SHAPES[pattern / 4].offset + usize::from(features.0[pattern])];
            entry.visits += 1.0;
            (halves[pattern], visits[pattern]) = (entry.halves, entry.visits);
        }
        let mobility = MOBILITY + sample.board.moves().len().min(MOST_MOVES);
        let mut octants = [vectors[mobility]; 8];
        for (halves, targets) in halves.iter().zip(&OCTANTS) {
            for half in 0..2 {
                octants[targets[half]] =
                    octants[targets[half]].plus(vectors[halves[half] as usize]);
            }
        }

        let stage =
            &mut vectors[sample.board.empties() as usize * STAGE_VECTORS..][..STAGE_VECTORS];
        let (mut whole, mut activity, mut slopes) =
            (Vector::default(), [Vector::default(); 3], [Vector::default(); 3]);
        // From here on, `octants` holds the output's slope with respect to each.
        for octant in &mut octants {
            whole.add_scaled(*octant, 0.5);
            let (on, slope) = octant.plus(stage[BIASES]).activate();
            *octant = slope.times(stage[OUTPUTS]);
            (activity[0], slopes[0]) = (activity[0].plus(on), slopes[0].plus(*octant));
        }
        let mut output = activity[0].times(stage[OUTPUTS]);
        for layer in 1..3 {
            let (on, slope) = whole.plus(stage[BIASES + layer]).activate();
            (activity[layer], slopes[layer]) = (on, slope.times(stage[OUTPUTS + layer]));
            output = output.plus(on.times(stage[OUTPUTS + layer]));
        }
        for octant in &mut octants {
            octant.add_scaled(slopes[1].plus(slopes[2]), 0.5);
        }

        let rate = rates[0] + (rates[1] - rates[0]) * done as f32 / samples.len() as f32;
        let estimate = output.total() + stage[TEMPO].0[0];
        let pull = (sample.value - estimate).clamp(-CLIP, CLIP)
            * rate
            * importance(sample.board.empties(), estimate);
        stage[TEMPO].0[0] += 8.0 * OUTPUT_RATE * pull;
        for layer in 0..3 {
            stage[BIASES + layer].add_scaled(slopes[layer], BIAS_RATE * pull);
            stage[OUTPUTS + layer].add_scaled(
                activity[layer],
                if layer == 0 { 1.0 } else { 4.0 } * OUTPUT_RATE * pull,
            );
            stage[OUTPUTS + layer].limit(BYTE / OUTPUT_UNIT);
        }
        vectors[mobility].add_scaled(slopes[0], BIAS_RATE * pull);
        vectors[mobility].add_scaled(slopes[1].plus(slopes[2]), 4.0 * BIAS_RATE * pull);
        // As in Adagrad, an entry takes smaller steps the more often it is seen.
        let mut steps = visits;
        for step in &mut steps {
            *step = TABLE_RATE * pull / (*step + WARM_UP).sqrt();
        }
        for ((halves, targets), step) in halves.iter().zip(&OCTANTS).zip(steps) {
            for half in 0..2 {
                let vector = &mut vectors[halves[half] as usize];
                vector.add_scaled(octants[targets[half]], step);
                vector.limit(BYTE / UNIT);
            }
        }
    }
}
