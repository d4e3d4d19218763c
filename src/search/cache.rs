//! One thread's caches of exact bounds and of evaluations, small enough for the L2 cache.

use crate::{Board, Score, Square, host::Zeroed, simd::prefetch};

const INDEX_BITS: u32 = 15;
const DATA_MASK: u64 = (1 << INDEX_BITS) - 1;

const ESTIMATE_BITS: u32 = 13;

/// The memory of both caches.
pub struct Slots {
    /// The own discs, and the board's key with data in place of the bits that chose the slot. So a
    /// slot names its board exactly, in 16 bytes.
    bounds: [[u64; 2]; 1 << INDEX_BITS],
    /// The board's key, with its evaluation in place of the bits that chose the slot. No proof
    /// rests on one, so the key is enough.
    estimates: [u64; 1 << ESTIMATE_BITS],
}

#[allow(unsafe_code)]
// SAFETY: only integers.
unsafe impl Zeroed for Slots {}

/// What the cache knows about whether a score is above a threshold.
pub enum Verdict {
    Known(bool),
    /// Only a move that beat a lower threshold.
    Try(Square),
    Unknown,
}

/// It has no slots when memory is short.
pub struct Cache<'a>(pub Option<&'a mut Slots>);

#[inline(always)]
fn locate(board: Board) -> (usize, u64) {
    let key = board.key();
    ((key >> (64 - INDEX_BITS)) as usize, key << INDEX_BITS)
}

impl Cache<'_> {
    /// The board's evaluation, from `evaluate` unless it is remembered.
    #[inline(always)]
    pub fn estimate(&mut self, board: Board, evaluate: impl FnOnce() -> Score) -> Score {
        let (key, mut spare) = (board.key(), 0);
        let slot = match &mut self.0 {
            Some(slots) => &mut slots.estimates[(key >> (64 - ESTIMATE_BITS)) as usize],
            None => &mut spare,
        };
        let name = key << ESTIMATE_BITS;
        if (*slot ^ name) >> ESTIMATE_BITS != 0 {
            *slot = name | (evaluate() + Score::MAX.0).0 as u64;
        }
        Score((*slot ^ name) as i32) - Score::MAX.0
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        if let Some(slots) = &self.0 {
            prefetch(&slots.bounds[locate(board).0]);
        }
    }

    #[inline(always)]
    pub fn probe(&self, board: Board, threshold: i32) -> Verdict {
        let (index, check) = locate(board);
        let Some(slots) = &self.0 else { return Verdict::Unknown };
        let [own, tagged] = slots.bounds[index];
        if (own ^ board.own) | (tagged & !DATA_MASK ^ check) != 0 {
            return Verdict::Unknown;
        }
        // A zeroed slot says that the score is below 65, which is true of any board.
        let tested = 65 - (tagged & 0xff) as i32;
        match tagged >> 14 & 1 != 0 {
            true if tested >= threshold => Verdict::Known(true),
            true => Verdict::Try(Square::wrapping(tagged as u32 >> 8)),
            false if tested <= threshold => Verdict::Known(false),
            false => Verdict::Unknown,
        }
    }

    /// Records the move that beats `threshold`, or that none does.
    #[inline(always)]
    pub fn store(&mut self, board: Board, threshold: i32, winner: Option<Square>) {
        let (index, check) = locate(board);
        let winner = winner.map_or(0, |square| 64 | square.index() as u64);
        if let Some(slots) = &mut self.0 {
            slots.bounds[index] = [board.own, check | winner << 8 | (65 - threshold) as u64];
        }
    }
}
