//! A fixed piece of work. Its node count is the search's signature: it is the same on every back
//! end, and a pure speed-up leaves it alone.

use crate::{Board, Limits};

/// A position with this many empties, or a finished game. Both sides keep the other short of
/// moves, with some noise, so that it looks like real play. It depends on nothing that is trained.
pub fn position(seed: u64, empties: u32) -> Board {
    let mut board = Board::START;
    while board.empties() > empties && !board.is_over() {
        let noise = |child: Board| (child.key() ^ seed).wrapping_mul(0x2545_f491_4f6c_dd1d) >> 62;
        let children = board.moves().filter_map(|square| board.play(square));
        board = children
            .min_by_key(|&child| child.moves().len() as u64 + noise(child))
            .unwrap_or(board.pass());
    }
    board
}

/// Midgame searches to a fixed depth.
pub fn midgames() -> impl Iterator<Item = (Board, Limits)> {
    let limits = Limits { depth: Some(20), ..Limits::default() };
    (0..12).map(move |seed| (position(seed, 50 - 2 * seed as u32), limits))
}

/// Exact solves.
pub fn endings() -> impl Iterator<Item = (Board, Limits)> {
    (0..12).map(|seed| (position(seed, 15 + seed as u32 / 2), Limits::default()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, Engine, Settings};

    /// A commit that changes the search or the weights gives the new count.
    const SIGNATURE: u64 = 6_220_228;

    #[test]
    fn every_back_end_searches_the_same_nodes() {
        for backend in Backend::available() {
            let mut engine =
                Engine::standard(Settings { backend: Some(backend), ..Settings::default() });
            let nodes = midgames().chain(endings()).map(|(board, limits)| {
                engine.clear();
                engine.search(board, &limits).nodes
            });
            assert_eq!(nodes.sum::<u64>(), SIGNATURE, "{backend}");
        }
    }
}
