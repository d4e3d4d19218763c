//! One thread's cache of exact bounds near the end of the game, small enough for the L2 cache.

use crate::{Board, Square, simd::prefetch};

const INDEX_BITS: u32 = 15;
const DATA_MASK: u64 = (1 << INDEX_BITS) - 1;

/// The own discs, and the board's key with data in place of the bits that chose the slot. So a
/// slot names its board exactly, in 16 bytes.
pub type Slots = [[u64; 2]; 1 << INDEX_BITS];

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
    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        if let Some(slots) = &self.0 {
            prefetch(&slots[locate(board).0]);
        }
    }

    #[inline(always)]
    pub fn probe(&self, board: Board, threshold: i32) -> Verdict {
        let (index, check) = locate(board);
        let Some(slots) = &self.0 else { return Verdict::Unknown };
        let [own, tagged] = slots[index];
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
            slots[index] = [board.own, check | winner << 8 | (65 - threshold) as u64];
        }
    }
}
