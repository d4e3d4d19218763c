//! The transposition table that all threads share.

use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::*, fence};

use super::Draft;
use crate::{
    Board, Host, Score, Square,
    host::{Block, Zeroed},
    simd::prefetch,
};

/// What a search found out about a position.
#[derive(Clone, Copy)]
pub struct Entry {
    pub lower: Score,
    pub upper: Score,
    pub draft: Draft,
    pub best: Option<Square>,
}

impl Entry {
    /// The score to return for this window, if the entry settles it.
    #[inline(always)]
    pub fn answer(&self, alpha: Score, beta: Score, draft: Draft) -> Option<Score> {
        if !self.draft.covers(draft) {
            None
        } else if self.lower >= beta || self.lower == self.upper {
            Some(self.lower)
        } else {
            (self.upper <= alpha).then_some(self.upper)
        }
    }

    /// The high bytes rank entries for replacement: age, then depth, then selectivity.
    #[inline(always)]
    fn pack(self, generation: u8) -> u64 {
        let [lower, upper] = [self.lower, self.upper].map(|score| u64::from(score.0 as u16));
        let best = self.best.map_or(64, |square| square.index() as u8);
        let rest = u32::from_le_bytes([best, self.draft.level, self.draft.depth, generation]);
        lower | upper << 16 | u64::from(rest) << 32
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let [.., best, level, depth, _] = data.to_le_bytes();
        let [lower, upper] = [data, data >> 16].map(|bits| Score((bits as i16).into()));
        Self { lower, upper, draft: Draft { depth, level }, best: Square::new(best.into()) }
    }
}

/// A whole board is the key, so that no collision can spoil an exact score.
struct Slot {
    own: AtomicU64,
    opponent: AtomicU64,
    data: AtomicU64,
}

impl Slot {
    #[inline(always)]
    fn holds(&self, board: Board) -> bool {
        (self.own.load(Relaxed) ^ board.own) | (self.opponent.load(Relaxed) ^ board.opponent) == 0
    }

    #[inline(always)]
    fn write(&self, own: u64, opponent: u64, data: u64) {
        self.own.store(own, Relaxed);
        self.opponent.store(opponent, Relaxed);
        self.data.store(data, Relaxed);
    }
}

/// One cache line, under a sequence lock that nobody waits for: a reader that meets a writer
/// misses, and a second writer gives up.
#[repr(align(64))]
struct Bucket {
    /// Odd during a write.
    sequence: AtomicU32,
    /// The bucket is empty unless this is the table's epoch.
    epoch: AtomicU64,
    slots: [Slot; 2],
}

#[allow(unsafe_code)]
// SAFETY: only integers, aligned to 64.
unsafe impl Zeroed for Bucket {}

pub struct Table {
    buckets: Block<Bucket>,
    /// How many buckets are in use. A small search stays in the CPU's caches, and touches few pages.
    active: usize,
    epoch: u64,
    generation: u8,
}

impl Table {
    pub fn new(host: Host, bytes: usize) -> Self {
        let buckets = Block::at_most(host, (bytes / size_of::<Bucket>()).min(u32::MAX as usize));
        Self { buckets, active: 0, epoch: 0, generation: 0 }
    }

    pub fn clear(&mut self) {
        self.active = 0;
    }

    /// Starts a search that could use `bytes`. Growing forgets all entries.
    pub fn begin_search(&mut self, bytes: usize) {
        let wanted = (bytes / size_of::<Bucket>()).min(self.buckets.len());
        if wanted > self.active {
            self.active = wanted;
            self.epoch += 1;
        }
        self.generation = self.generation.wrapping_add(1);
    }

    #[inline(always)]
    fn bucket(&self, board: Board) -> Option<&Bucket> {
        self.buckets.get((((board.key() >> 32) * self.active as u64) >> 32) as usize)
    }

    #[inline(always)]
    pub fn prefetch(&self, board: Board) {
        if let Some(bucket) = self.bucket(board) {
            prefetch(bucket);
        }
    }

    #[inline(always)]
    pub fn probe(&self, board: Board) -> Option<Entry> {
        let bucket = self.bucket(board)?;
        let sequence = bucket.sequence.load(Acquire);
        let slot = &bucket.slots[usize::from(bucket.slots[1].holds(board))];
        if !slot.holds(board) || bucket.epoch.load(Relaxed) != self.epoch {
            return None;
        }
        let data = slot.data.load(Relaxed);
        fence(Acquire);
        (sequence & !1 == bucket.sequence.load(Relaxed)).then(|| Entry::unpack(data))
    }

    #[inline(always)]
    pub fn store(&self, board: Board, mut entry: Entry) {
        let Some(bucket) = self.bucket(board) else { return };
        let sequence = bucket.sequence.fetch_or(1, Acquire);
        if sequence & 1 != 0 {
            return;
        }
        fence(Release);
        if bucket.epoch.load(Relaxed) != self.epoch {
            bucket.epoch.store(self.epoch, Relaxed);
            bucket.slots.iter().for_each(|slot| slot.write(0, 0, 0));
        }
        let slot = if let Some(slot) = bucket.slots.iter().find(|slot| slot.holds(board)) {
            entry = merge(Entry::unpack(slot.data.load(Relaxed)), entry);
            slot
        } else {
            &bucket.slots[usize::from(self.worth(&bucket.slots[1]) < self.worth(&bucket.slots[0]))]
        };
        slot.write(board.own, board.opponent, entry.pack(self.generation));
        bucket.sequence.store(sequence.wrapping_add(2), Release);
    }

    #[inline(always)]
    fn worth(&self, slot: &Slot) -> u32 {
        let [.., level, depth, generation] = slot.data.load(Relaxed).to_le_bytes();
        u32::from_le_bytes([level, depth, (generation == self.generation).into(), 0])
    }
}

/// What to keep of two entries for one position.
#[inline(always)]
fn merge(old: Entry, new: Entry) -> Entry {
    let best = new.best.or(old.best);
    let (lower, upper) = (old.lower.max(new.lower), old.upper.min(new.upper));
    if new.draft == old.draft && lower <= upper {
        Entry { lower, upper, best, ..new }
    } else if new.draft >= old.draft {
        Entry { best, ..new }
    } else {
        Entry { best: old.best.or(new.best), ..old }
    }
}
