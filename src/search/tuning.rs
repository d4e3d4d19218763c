//! The search's constants. The solver's are set by timing positions from our own games, and the
//! midgame's by matches.

use super::ordering::SCALE;
use crate::Score;

/// ProbCut's margins for each level of selectivity, in 16ths of a standard deviation, with the
/// share of a normal distribution that lies within them, in percent.
pub const LEVELS: [(i32, u8); 4] = [(18, 73), (24, 87), (32, 95), (42, 99)];
/// The level of searches that stop short of the end.
pub const MIDGAME_LEVEL: u8 = 0;
/// The level that cuts nothing.
pub const EXACT_LEVEL: u8 = LEVELS.len() as u8;

/// What one call of the routine for the last four moves counts as.
pub const LAST_MOVES_NODES: u64 = 6;
/// Nodes between looks at the clock and at the other threads.
pub const POLL_NODES: u64 = 1024;
/// Helper threads start once a search has taken this many nodes.
pub const SOLO_NODES: u64 = 20_000;
/// From this depth threads tell each other which midgame nodes they are in.
pub const TEAMWORK_DEPTH: u8 = 4;

/// From this many empties the evaluation helps to order the solver's moves.
pub const VALUED_EMPTIES: u32 = 11;
/// From this depth it helps to order the midgame's.
pub const VALUED_DEPTH: u8 = 3;
/// From this many empties a proof uses the shared table and other threads. At most 17.
pub const SHARED_EMPTIES: u32 = 13;
/// From this many a selective search to the end uses ProbCut, and so the shared table too.
pub const SELECTIVE_EMPTIES: u32 = 8;
/// From this many empties the solver looks a node's children up before it searches any.
pub const LOOKAHEAD_EMPTIES: u8 = 14;
/// From this depth the midgame does.
pub const LOOKAHEAD_DEPTH: u8 = 5;
/// A midgame probe is two plies deeper for each this many plies of the search that it replaces.
pub const PROBE_DIVISOR: u8 = 5;
/// No probe is made if the evaluation leads by less than this many eighths of the margin.
pub const PROBE_GATE: i32 = 3;
/// None is needed if it leads by this many eighths of its own margin.
pub const STATIC_CUT: i32 = 18;
/// The share of a node's own evaluation in its value one ply from the leaves, in 32nds.
pub const OWN_SHARE: i32 = 7;
/// The table's bound from a search at most this many plies too shallow can stand in for a deeper one.
pub const NEAR_PLIES: u8 = 2;
/// It has to clear the window by this much.
pub const NEAR_MARGIN: i32 = Score::DISC;

/// An evaluation this far below the bound is expected to fail, so ordering is not worth its cost.
pub const DOUBT: i32 = 6 * Score::DISC;
/// A shallow search separates the moves whose priority is within this of the highest.
pub const CONTENTION: i32 = 12 * SCALE;
/// How far below and above the bound that search looks.
pub const ORDERING_WINDOW: (i32, i32) = (8 * Score::DISC, 16 * Score::DISC);
/// Half the width of the root's first window, in score units.
pub const ASPIRATION: i32 = 12;

/// A fallible opponent is taken to search its moves this deep.
pub const SLIP_DEPTH: u8 = 2;
/// It is half as likely to play a move that looks this much worse.
pub const SLIP_HALVING: i32 = 2 * Score::DISC;

/// What a move's time is made of, in 64ths of its target. This much goes to any move.
pub const PLAIN_TIME: u32 = 12;
/// This much if all the nodes of an iteration go to moves other than the best.
pub const RIVALRY_TIME: u32 = 108;
/// This much if the best move has just changed, and half as much with each further iteration.
pub const CHANGE_TIME: u32 = 28;
/// This much once the search reaches the end of the game, so that it goes on to a proof.
pub const PROOF_TIME: u32 = 24;
/// Beyond this score the result is hardly in doubt, and a move gets half of its time.
pub const DECIDED: i32 = 8 * Score::DISC;

/// Whether a node's children are valued to order them.
#[inline(always)]
pub fn orders_by_value(empties: u32, depth: u8) -> bool {
    if u32::from(depth) >= empties { empties >= VALUED_EMPTIES } else { depth >= VALUED_DEPTH }
}

/// The depth of the searches that separate a node's leading moves.
#[inline(always)]
pub fn ordering_depth(empties: u32, depth: u8) -> u8 {
    if u32::from(depth) >= empties {
        depth.saturating_sub(11) / 3
    } else {
        depth.saturating_sub(11) / 4
    }
}

/// The depth of ProbCut's probe. It has the parity of `depth`.
#[inline(always)]
pub fn probe_depth(depth: u8, ending: bool) -> u8 {
    let pairs = if ending { depth.saturating_sub(4) / 6 } else { depth / PROBE_DIVISOR };
    2 * pairs.min(7) + depth % 2
}

/// The factor on the margin of a cut above the window, in eighths. One good move bears it out.
pub const MARGIN_ABOVE: i32 = 7;
/// The same below the window, where every move has to fail.
pub const MARGIN_BELOW: i32 = 9;

/// The factor on ProbCut's margins, in 64ths. The fewer the moves, the less sure the evaluation.
#[inline(always)]
pub fn volatility(moves: u64) -> i32 {
    const BY_MOVES: [u8; 65] = {
        let (mut factors, mut moves) = ([0; 65], 0);
        while moves <= 64 {
            factors[moves] = 36 + 240 / (if moves < 3 { 5 } else { moves as u8 + 2 });
            moves += 1;
        }
        factors
    };
    i32::from(BY_MOVES[moves.count_ones() as usize])
}

/// Stable discs are counted only if the opponent has this many discs more than it needs.
#[inline(always)]
pub fn stability_slack(empties: u32) -> u32 {
    empties * 3 / 2
}

/// Midgame searches stop this many plies short of the end. They are the cheapest way to a good
/// move, but the deepest of them do little for a proof.
pub fn last_plies(is_timed: bool) -> u32 {
    if is_timed { 4 } else { 9 }
}

/// The levels below the exact one that are worth searching first, as a bit set. A search that may
/// be cut short wants an early answer more than an early proof.
pub fn ladder(empties: u32, is_timed: bool) -> u8 {
    match empties {
        0..=16 => 0,
        17 => is_timed.into(),
        18..=26 => 0b0010 | u8::from(is_timed),
        27..=29 => 0b0101,
        _ => 0b1111,
    }
}
