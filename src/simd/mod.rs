//! The instruction sets, behind one trait. A back end supplies primitives, never an algorithm.
#![allow(dead_code)]

mod portable;

pub use portable::Portable;

/// A vector of 64-bit lanes.
pub trait Lanes: Copy {
    fn splat(value: u64) -> Self;
    fn load(values: &[u64]) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn shl(self, counts: Self) -> Self;
    fn shr(self, counts: Self) -> Self;
    fn fill_down(self, step: Self) -> Self;
    fn unless_meets(self, other: Self) -> Self;
    fn union(self) -> u64;
    fn not(self) -> Self {
        self.xor(Self::splat(!0))
    }
    fn and_not(self, other: Self) -> Self {
        self.and(other.not())
    }
}

pub trait Isa: Copy {
    type Quad: Lanes;
}
