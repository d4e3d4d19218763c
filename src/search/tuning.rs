//! The search's constants. The solver's are set by timing positions from our own games, and the
//! midgame's by matches.

/// ProbCut's margins for each level of selectivity, in 16ths of a standard deviation, with the
/// share of a normal distribution that lies within them, in percent.
pub const LEVELS: [(i32, u8); 4] = [(18, 73), (24, 87), (32, 95), (42, 99)];
/// The level of searches that stop short of the end.
pub const MIDGAME_LEVEL: u8 = 0;
/// The level that cuts nothing.
pub const EXACT_LEVEL: u8 = LEVELS.len() as u8;

/// What one call of the routine for the last moves counts as.
pub const LAST_MOVES_NODES: u64 = 6;
/// Nodes between looks at the clock and at the other threads.
pub const POLL_NODES: u64 = 1024;
/// Helper threads start once a search has taken this many nodes.
pub const SOLO_NODES: u64 = 20_000;

/// From this many empties the evaluation helps to order the solver's moves.
#[inline(always)]
pub fn guided_empties() -> u32 {
    11
}

/// Whether a node's children are valued to order them.
#[inline(always)]
pub fn orders_by_value(empties: u32, depth: u8) -> bool {
    if u32::from(depth) >= empties { empties >= guided_empties() } else { depth >= 3 }
}

/// From this many empties the solver uses the shared table and ProbCut. At most 17.
#[inline(always)]
pub fn shared_empties() -> u32 {
    13
}

/// Stable discs are counted only if the opponent has this many discs more than it needs.
#[inline(always)]
pub fn stability_slack(empties: u32) -> u32 {
    (empties as i32 * 6 / 4 + 0).max(0) as u32
}

/// From this depth a node looks its children up in the table before it searches any.
#[inline(always)]
pub fn lookahead_depth(ending: bool) -> u8 {
    if ending { 14 } else { 5 }
}

/// From this depth threads tell each other which nodes they are in.
#[inline(always)]
pub fn teamwork_depth(ending: bool) -> u8 {
    if ending { 12 } else { 4 }
}

/// From this depth ProbCut is tried.
#[inline(always)]
pub fn probcut_depth(ending: bool) -> u8 {
    if ending { 13 } else { 3 }
}

/// The depth of ProbCut's probe. It has the parity of `depth`.
#[inline(always)]
pub fn probe_depth(depth: u8, ending: bool) -> u8 {
    let half = if ending { depth.saturating_sub(4) / 6 } else { depth / 5 };
    (2 * half + depth % 2).min(14 + depth % 2)
}

/// The depth of the searches that value a node's children for ordering.
#[inline(always)]
pub fn ordering_depth(empties: u32, depth: u8) -> u8 {
    if u32::from(depth) >= empties {
        depth.saturating_sub(11) / 3
    } else {
        depth.saturating_sub(6) / 4
    }
}

/// How far below and above the bound to beat those searches look, in score units.
#[inline(always)]
pub fn ordering_window() -> (i32, i32) {
    (8 * 8, 16 * 8)
}

/// Those searches are made if a move's evaluation is less than this below the bound.
#[inline(always)]
pub fn searched_doubt() -> i32 {
    6 * 8
}

/// They are made for the moves whose priority is within this of the highest.
#[inline(always)]
pub fn contention() -> i32 {
    12 * 4096
}

/// The solver evaluates a node's moves if its own evaluation is less than this below the bound.
#[inline(always)]
pub fn doubt() -> i32 {
    6 * 8
}

/// Half the width of the root's first window, in score units.
pub const ASPIRATION: i32 = 12;

/// The deepest midgame search before one to the end is better value.
pub fn last_midgame_depth(empties: u32) -> u32 {
    empties.saturating_sub(9).max(1)
}

/// The levels below the exact one that are worth searching first, as a bit set.
pub fn ladder(empties: u32) -> u8 {
    match empties {
        0..=16 => 0,
        17..=19 => 0,
        20..=24 => 1,
        25..=28 => 0b0101,
        _ => 0b1111,
    }
}
