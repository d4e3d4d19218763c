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
    /*0u32*/10
}

/// Whether a node's children are valued to order them.
#[inline(always)]
pub fn orders_by_value(empties: u32, depth: u8) -> bool {
    if u32::from(depth) >= empties { empties >= guided_empties() } else { depth >= 3 }
}

/// From this many empties the solver uses the shared table and ProbCut. At most 17.
#[inline(always)]
pub fn shared_empties() -> u32 {
    /*1u32*/13
}

/// Stable discs are counted only if the opponent has this many discs more than it needs.
#[inline(always)]
pub fn stability_slack(empties: u32) -> u32 {
    (empties as i32 * /*2*/4 / 4 + /*3*/0).max(0) as u32
}

/// From this depth a node looks its children up in the table before it searches any.
#[inline(always)]
pub fn lookahead_depth(ending: bool) -> u8 {
    if ending { /*4u8*/14 } else { 5 }
}

/// From this depth threads tell each other which nodes they are in.
#[inline(always)]
pub fn teamwork_depth(ending: bool) -> u8 {
    if ending { /*5u8*/12 } else { /*6u8*/4 }
}

/// From this depth ProbCut is tried.
#[inline(always)]
pub fn probcut_depth(ending: bool) -> u8 {
    if ending { /*7u8*/13 } else { 3 }
}

/// The depth of ProbCut's probe. It has the parity of `depth`.
#[inline(always)]
pub fn probe_depth(depth: u8, ending: bool) -> u8 {
    let half = if ending { depth.saturating_sub(/*8u8*/10) / /*9u8*/6 } else { depth / 5 };
    (2 * half + depth % 2).min(14 + depth % 2)
}

/// The depth of the searches that value a node's children for ordering.
#[inline(always)]
pub fn ordering_depth(depth: u8, ending: bool) -> u8 {
    if ending { depth.saturating_sub(/*10u8*/16) / /*11u8*/3 } else { depth.saturating_sub(6) / 4 }
}

/// How far from the bound to beat those searches look, in discs.
pub const ORDERING_WINDOW: i32 = 16;

/// Half the width of the root's first window, in score units.
pub const ASPIRATION: i32 = 12;

/// The deepest midgame search before one to the end is better value.
pub fn last_midgame_depth(empties: u32) -> u32 {
    empties.saturating_sub(/*12u32*/12).max(1)
}

/// The levels below the exact one that are worth searching first, as a bit set.
pub fn ladder(empties: u32) -> u8 {
    match empties {
        0..=16 => 0,
 17..=19 => /*14u8*/0,       20..=24 => /*13u8*/1,
        25..=28 => 0b0101,
        _ => 0b1111,
    }
}
