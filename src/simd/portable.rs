//! Plain integer code, for any CPU.
use super::{Isa, Lanes};
#[derive(Clone, Copy)]
pub struct Portable;
impl Isa for Portable {
    type Quad = [u64; 4];
}
fn zip(a: [u64; 4], b: [u64; 4], f: impl Fn(u64, u64) -> u64) -> [u64; 4] {
    core::array::from_fn(|i| f(a[i], b[i]))
}
impl Lanes for [u64; 4] {
    fn splat(value: u64) -> Self {
        [value; 4]
    }
    fn load(v: &[u64]) -> Self {
        [v[0], v[1], v[2], v[3]]
    }
    fn and(self, o: Self) -> Self {
        zip(self, o, |a, b| a & b)
    }
    fn or(self, o: Self) -> Self {
        zip(self, o, |a, b| a | b)
    }
    fn xor(self, o: Self) -> Self {
        zip(self, o, |a, b| a ^ b)
    }
    fn add(self, o: Self) -> Self {
        zip(self, o, u64::wrapping_add)
    }
    fn shl(self, o: Self) -> Self {
        zip(self, o, |a, b| a << b)
    }
    fn shr(self, o: Self) -> Self {
        zip(self, o, |a, b| a >> b)
    }
    fn fill_down(self, o: Self) -> Self {
        zip(self, o, |a, _| !0 >> (a | 1).leading_zeros() & if a == 0 { 0 } else { !0 })
    }
    fn unless_meets(self, o: Self) -> Self {
        zip(self, o, |a, b| if a & b == 0 { a } else { 0 })
    }
    fn union(self) -> u64 {
        self[0] | self[1] | self[2] | self[3]
    }
}
