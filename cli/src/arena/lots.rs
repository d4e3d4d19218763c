//! Drawing lots. A stored event is resumed from its seed, so these results must never change, which
//! is more than a random number crate promises.

/// Lot number `index` of the series `seed`.
pub fn draw(seed: u64, index: u64) -> u64 {
    mix(mix(seed).wrapping_add(index))
}

/// A step of SplitMix64.
fn mix(state: u64) -> u64 {
    let bits = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// What a lot decides. Each purpose has a series of its own.
#[derive(Clone, Copy)]
pub enum Lot {
    /// The order of the openings.
    Openings = 1,
    /// Who is in which pool.
    Pools = 2,
    /// Who comes first among players that nothing else separates.
    TieBreak = 3,
    /// Who is Black in a third game.
    Coin = 4,
    /// The seed of a game's players.
    Game = 5,
}

impl Lot {
    /// This purpose's lot for `index`.
    pub fn draw(self, seed: u64, index: usize) -> u64 {
        draw(draw(seed, self as u64), index as u64)
    }

    /// `0..count` in a random order.
    pub fn shuffle(self, seed: u64, count: usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..count).collect();
        order.sort_by_cached_key(|&index| self.draw(seed, index));
        order
    }
}
