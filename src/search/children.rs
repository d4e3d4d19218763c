//! A node's children, made in vector batches and handed out best first.

use super::Node;
use crate::{
    Board, Square, Squares,
    board::rules,
    simd::{Isa, Lanes},
};

const TAKEN: i32 = i32::MIN;

/// Up to `N` children, in the order of their squares. `N` is a power of two from 8 to 64.
#[repr(C, align(64))]
pub struct Children<const N: usize> {
    pub squares: [u64; N],
    pub flips: [u64; N],
    /// Each child's legal moves.
    pub replies: [u64; N],
    /// A priority above the child's index, so that one maximum finds both.
    keys: [i32; N],
    pub count: usize,
}

impl<const N: usize> Children<N> {
    pub const EMPTY: Self =
        Self { squares: [0; N], flips: [0; N], replies: [0; N], keys: [0; N], count: 0 };

    /// Plays all of `moves`, which are legal and at least one.
    #[inline(always)]
    pub fn expand<I: Isa>(&mut self, isa: I, board: Board, mut moves: u64) {
        self.count = moves.count_ones() as usize;
        let (own, opponent) = (I::Wide::splat(board.own), I::Wide::splat(board.opponent));
        for first in 0..N / I::Wide::COUNT {
            let first = first * I::Wide::COUNT;
            let squares = isa.take_squares(&mut moves);
            let flips = rules::batch_flips(own, opponent, squares);
            let mover = own.or(flips).or(I::Wide::splat(1).shl(squares));
            squares.store(&mut self.squares[first..]);
            flips.store(&mut self.flips[first..]);
            rules::batch_moves(opponent.xor(flips), mover).store(&mut self.replies[first..]);
            if first + I::Wide::COUNT >= self.count {
                break;
            }
        }
    }

    /// The index of the child that plays `square`, one of `moves`.
    #[inline(always)]
    pub fn index_of(moves: u64, square: Square) -> usize {
        (moves & (square.bit() - 1)).count_ones() as usize
    }

    #[inline(always)]
    pub fn square(&self, index: usize) -> Square {
        Square::wrapping(self.squares[index % N] as u32)
    }

    #[inline(always)]
    pub fn board(&self, parent: Board, index: usize) -> Board {
        parent.after(self.square(index), self.flips[index % N])
    }

    #[inline(always)]
    pub fn node(&self, parent: &Node, index: usize) -> Node {
        let features = parent.features.after(self.square(index), Squares(self.flips[index % N]));
        Node {
            board: self.board(parent.board, index),
            moves: self.replies[index % N],
            features,
            estimate: None,
        }
    }

    /// The number of groups of eight to look at. It is constant for the small sizes.
    #[inline(always)]
    pub fn groups(&self) -> usize {
        if N <= 8 { 1 } else { self.count.div_ceil(8).min(N / 8) }
    }

    /// Sets the priorities of one group of eight, which have 25 significant bits.
    #[inline(always)]
    pub fn prioritise(&mut self, group: usize, priorities: [i32; 8]) {
        let keys = &mut self.keys.as_chunks_mut::<8>().0[group];
        for (lane, key) in keys.iter_mut().enumerate() {
            let index = (8 * group + lane) as i32;
            *key =
                if index < self.count as i32 { priorities[lane] << 7 | 64 | index } else { TAKEN };
        }
    }

    /// The priority of a child that has not been taken.
    #[inline(always)]
    pub fn priority(&self, index: usize) -> i32 {
        self.keys[index % N] >> 7
    }

    /// Leaves a child out of `take_best`.
    #[inline(always)]
    pub fn take(&mut self, index: usize) {
        self.keys[index % N] = TAKEN;
    }

    /// Takes the child of the highest priority.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<usize> {
        let mut best = TAKEN;
        for keys in &self.keys.as_chunks::<8>().0[..self.groups()] {
            for &key in keys {
                best = best.max(key);
            }
        }
        if best == TAKEN {
            return None;
        }
        let index = best as usize % 64;
        self.take(index);
        Some(index)
    }
}
