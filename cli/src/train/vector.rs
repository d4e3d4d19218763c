//! Arithmetic on the hidden units of one octant, in a form that the compiler vectorises.

use outflank::eval::CHANNELS;

/// One number for each hidden unit of an octant.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub struct Vector(pub [f32; CHANNELS]);

impl Vector {
    #[inline(always)]
    fn zip(mut self, other: Self, operation: impl Fn(f32, f32) -> f32) -> Self {
        for channel in 0..CHANNELS {
            self.0[channel] = operation(self.0[channel], other.0[channel]);
        }
        self
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, other: Self, factor: f32) {
        *self = self.zip(other, |a, b| a + b * factor);
    }

    #[inline(always)]
    pub fn limit(&mut self, limit: f32) {
        *self = self
            .zip(*self, |a, _| if a > limit { limit } else { a })
            .zip(*self, |a, _| if a < -limit { -limit } else { a });
    }

    /// The activations and their slopes.
    #[inline(always)]
    pub fn activate(self) -> (Self, Self) {
        let on = self.zip(self, |a, _| a.clamp(0.0, 1.0));
        (on.times(on), on.zip(on, |a, _| if a < 1.0 { 2.0 * a } else { 0.0 }))
    }

    #[inline(always)]
    pub fn total(mut self) -> f32 {
        for width in [8, 4, 2, 1] {
            for channel in 0..width {
                self.0[channel] += self.0[channel + width];
            }
        }
        self.0[0]
    }
}
