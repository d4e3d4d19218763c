//! The course format's pools.
//!
//! A pool's teams sit in a ring, and in each round every team is Black against the one that sits a
//! given number of places on. So all play equally often with each colour, whatever the pools' sizes.

use super::Fixture;
use crate::arena::{lots::Lot, record::Stage};

/// Seven teams meet each other in six games, which fits an afternoon at the course's clock.
const LARGEST_POOL: usize = 7;

/// The default number of pools.
pub fn default_count(teams: usize) -> usize {
    teams.div_ceil(LARGEST_POOL)
}

/// The default number of games a team: enough to meet everyone in its pool, and for one small pool
/// to meet them with both colours.
pub fn default_games(teams: usize, pools: usize) -> usize {
    if teams < LARGEST_POOL && pools == 1 {
        return 2 * (teams - 1);
    }
    (teams.div_ceil(pools) - 1).next_multiple_of(2).max(LARGEST_POOL - 1)
}

/// Deals the teams into pools by lot. Sizes differ by one at most.
pub fn draw(teams: usize, pools: usize, seed: u64) -> Vec<Vec<usize>> {
    let order = Lot::Pools.shuffle(seed, teams);
    (0..pools).map(|pool| order.iter().copied().skip(pool).step_by(pools).collect()).collect()
}

/// `A`, `B` and so on, and a number after `Z`.
pub fn name(pool: usize) -> String {
    ('A'..='Z').nth(pool).map_or((pool + 1).to_string(), String::from)
}

/// `games` games for every team, half of them as Black.
pub fn fixtures(pools: &[Vec<usize>], games: usize) -> Vec<Fixture> {
    let rounds = (0..games / 2).flat_map(|round| pools.iter().map(move |ring| (round, ring)));
    let pairings = rounds.flat_map(|(round, ring)| {
        let places = round % (ring.len() - 1) + 1;
        (0..ring.len()).map(move |seat| [ring[seat], ring[(seat + places) % ring.len()]])
    });
    let fixture = |(players, game)| Fixture { game, stage: Some(Stage::Pool), players, opening: 0 };
    pairings.zip(1..).map(fixture).collect()
}
