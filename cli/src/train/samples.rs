//! Labelled positions from self-play games.

use std::path::PathBuf;

use anyhow::Result;
use outflank::{Board, eval::Model};
use rand::{RngExt, rngs::SmallRng, seq::SliceRandom};

use super::shard::{self, Block, Turn};

/// One game in this many is kept out of the fit.
const VALIDATION_SHARE: u32 = 50;

/// A position and its value in discs for the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    pub board: Board,
    pub value: f32,
}

/// Which games to read. A game's moves decide, so a repeated game stays on one side.
#[derive(Clone, Copy, PartialEq)]
pub enum Split {
    Training,
    Validation,
}

fn split(game: &[Turn]) -> Split {
    let moves: Vec<u8> = game.iter().map(|turn| turn.step.square.index() as u8).collect();
    if crc32fast::hash(&moves).is_multiple_of(VALIDATION_SHARE) {
        Split::Validation
    } else {
        Split::Training
    }
}

/// Adds a block's samples, labelled backwards from the end of each game.
///
/// A proven value stands. Any other is mixed with the label of the next position, which counts for
/// `outcome_weight`: at 1 the label is the game's outcome, and at 0 the search's own value.
/// Where a game strays from the search, the cost of that mistake is taken out first.
pub fn read(
    block: &Block,
    wanted: Split,
    outcome_weight: f32,
    samples: &mut Vec<Sample>,
) -> Result<()> {
    block.for_each_game(|game| {
        if split(game) != wanted {
            return;
        }
        // The next position's label and searched value, for the side that moves before it.
        let (mut later, mut later_searched) = (0.0, 0.0);
        for &Turn { board, after_pass, step } in game.iter().rev() {
            let searched = step.value.discs() as f32;
            let surprise = later - if step.strayed { later_searched } else { searched };
            let value = if step.exact { searched } else { searched + outcome_weight * surprise };
            samples.push(Sample { board, value });
            if after_pass {
                samples.push(Sample { board: board.pass(), value: -value });
            }
            (later, later_searched) =
                if after_pass { (value, searched) } else { (-value, -searched) };
        }
    })
}

/// Up to `count` positions, at most one from each game, whose empties `choose` draws.
pub fn positions(
    shards: &[PathBuf],
    model: &Model,
    count: usize,
    random: &mut SmallRng,
    empties: impl Fn(&mut SmallRng) -> u32,
) -> Result<Vec<Board>> {
    let mut blocks = shard::blocks(shards)?;
    blocks.shuffle(random);
    let mut boards = Vec::new();
    for block in &blocks {
        block.for_each_game(|game| {
            let wanted = empties(random);
            let turn = game.iter().find(|turn| turn.board.empties() == wanted);
            // Decided games say little about searches that matter.
            let turn = turn.filter(|turn| {
                model.value(turn.board).discs().abs() < random.random_range(16.0..64.0)
            });
            boards.extend(turn.map(|turn| turn.board));
        })?;
        if boards.len() >= count {
            break;
        }
    }
    boards.truncate(count);
    Ok(boards)
}
