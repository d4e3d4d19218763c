//! How much value a game may give up so that games do not repeat.

use rand::RngExt;

use crate::{Board, Score};

/// Whether the game is in its first eight plies, where a search may take a move other than the best.
pub fn is_opening(board: Board) -> bool {
    board.empties() > 52
}

/// The lowest score that such a search may take: 1.25 discs below the best, and two thirds of any
/// further lead too, or games against a weak opponent would repeat.
pub fn floor(best: Score) -> Score {
    let allowance = Score::DISC * 5 / 4;
    best - allowance - (best.0 - allowance).max(0) * 2 / 3
}

/// Whether the game is in its first twelve plies, where the book may take a move other than the best.
pub fn is_early(board: Board) -> bool {
    board.empties() > 48
}

/// The lowest score that such a book move may have. The allowance is drawn at random, so a move is
/// the rarer the more it costs.
pub fn book_floor(best: Score, random: &mut impl RngExt) -> Score {
    let most = Score::DISC * 7 / 4 + (best.0 - 3 * Score::DISC).max(0) / 2;
    best - random.random_range(0..=most)
}
