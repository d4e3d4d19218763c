//! Each player's totals, and their order.

use std::cmp::Reverse;

use outflank::Color;

use super::{Format, Results, pools};
use crate::arena::{
    lots::Lot,
    record::{GameRecord, Stage, Usage},
    statistics::Pairs,
};

/// What the homework's champion gets besides its wins.
const CHAMPION_POINTS: usize = 5;

/// One player's totals over the scheduled games. A knockout adds only to `seed` and `outcome`.
#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Whose they are.
    pub player: usize,
    /// From 1. Players that only a lot separates share a rank, except as seeds.
    pub rank: usize,
    /// Games won.
    pub wins: usize,
    /// Games drawn.
    pub draws: usize,
    /// Games lost, forfeits included.
    pub losses: usize,
    /// Games lost by a fault.
    pub forfeits: usize,
    /// Twice the points.
    pub half_points: usize,
    /// Own discs less the opponents'.
    pub discs: i64,
    /// The time used.
    pub seconds: Usage,
    /// Its pairs of games. The course format has none.
    pub pairs: Pairs,
    /// Its pool.
    pub pool: Option<usize>,
    /// From 1, once the pools are over.
    pub seed: Option<usize>,
    /// Whether it is out under the homework's rules.
    pub is_disqualified: bool,
    /// Whether it has won the event.
    pub is_champion: bool,
    /// How its event ended, where there is something to say.
    pub outcome: String,
}

impl Row {
    /// Games played.
    pub fn games(&self) -> usize {
        self.wins + self.draws + self.losses
    }

    /// The share of the games won, with a draw as half.
    pub fn percent(&self) -> f64 {
        50.0 * (2 * self.wins + self.draws) as f64 / self.games().max(1) as f64
    }

    /// Its points.
    pub fn points(&self) -> f64 {
        self.half_points as f64 / 2.0
    }

    fn merit(&self) -> impl Ord + use<> {
        (self.is_disqualified, Reverse(self.half_points), Reverse(self.discs))
    }
}

/// Totals in the order of the command line, before any rule of the homework's.
pub fn totals(results: &Results) -> Vec<Row> {
    let event = &results.event;
    let mut rows: Vec<Row> =
        (0..event.players.len()).map(|player| Row { player, ..Row::default() }).collect();
    for record in results.scheduled() {
        for color in [Color::Black, Color::White] {
            let row = &mut rows[results.player(record, color)];
            count(row, record.half_points(color));
            row.forfeits += usize::from(record.forfeiting_side() == Some(color));
            row.discs += i64::from(record.margin(color));
            row.seconds.wall += record.usage(color).wall;
            row.seconds.cpu += record.usage(color).cpu;
        }
        let is_first_of_pair = !event.is_course() && record.game % 2 == 1;
        if is_first_of_pair && let Some(([first, second], half_points)) = results.pair(record.game)
        {
            rows[first].pairs.0[half_points] += 1;
            rows[second].pairs.0[4 - half_points] += 1;
        }
    }
    if let Format::Course { pools, .. } = event.format {
        for (pool, teams) in pools::draw(rows.len(), pools, event.seed).into_iter().enumerate() {
            teams.into_iter().for_each(|team| rows[team].pool = Some(pool));
        }
    }
    rows
}

fn count(row: &mut Row, half_points: usize) {
    *[&mut row.losses, &mut row.draws, &mut row.wins][half_points] += 1;
    row.half_points += half_points;
}

/// The order after the scheduled games: by points, then discs, then lot.
pub fn table(results: &Results) -> Vec<Row> {
    let mut rows = totals(results);
    if results.event.is_homework() {
        apply_homework_rules(results, &mut rows);
    }
    rows.sort_by_key(|row| (row.merit(), Lot::TieBreak.draw(results.event.seed, row.player)));
    for index in 0..rows.len() {
        let is_level = index > 0 && rows[index].merit() == rows[index - 1].merit();
        rows[index].rank = if is_level { rows[index - 1].rank } else { index + 1 };
    }
    rows
}

/// One fault loses a player all its games, whenever they were played, and only a win scores.
fn apply_homework_rules(results: &Results, rows: &mut [Row]) {
    for row in rows.iter_mut() {
        let &mut Row { player, forfeits, seconds, .. } = row;
        *row = Row { player, forfeits, seconds, is_disqualified: forfeits > 0, ..Row::default() };
    }
    for record in results.scheduled() {
        for color in [Color::Black, Color::White] {
            let [own, other] = [color, color.opposite()].map(|side| results.player(record, side));
            let half_points = awarded(record, color, [&rows[own], &rows[other]]);
            count(&mut rows[own], half_points);
            if !rows[own].is_disqualified && !rows[other].is_disqualified {
                rows[own].discs += i64::from(record.margin(color));
            }
        }
    }
    rows.iter_mut().for_each(|row| row.half_points = 2 * row.wins);
}

/// The half points that `record` counts for `color`, whose row comes first in `rows`.
pub fn awarded(record: &GameRecord, color: Color, rows: [&Row; 2]) -> usize {
    match rows.map(|row| row.is_disqualified) {
        [true, _] => 0,
        [false, true] => 2,
        [false, false] => record.half_points(color),
    }
}

/// The standings of the whole event, best first.
pub fn standings(results: &Results) -> Vec<Row> {
    let mut rows = table(results);
    if let Some(knockout) = results.knockout() {
        for (team, row) in rows.iter_mut().enumerate() {
            row.seed = Some(team + 1);
            row.is_champion = knockout.champion() == Some(team);
            row.outcome = match knockout.exit(team) {
                Some(Stage::Final) => "Runner-up".into(),
                stage => stage.map_or_default(|stage| stage.to_string()),
            };
        }
        // Those still in come first, then the others by how far they came.
        let rounds = |team| knockout.exit(team).map_or(usize::MAX, |_| knockout.rounds_won(team));
        rows.sort_by_cached_key(|row| Reverse(row.seed.map(|seed| rounds(seed - 1))));
        rows.iter_mut().zip(1..).for_each(|(row, rank)| row.rank = rank);
    } else if results.is_complete() && !results.event.is_match() {
        for row in rows.iter_mut().filter(|row| row.rank == 1 && !row.is_disqualified) {
            row.is_champion = true;
            row.half_points += if results.event.is_homework() { 2 * CHAMPION_POINTS } else { 0 };
        }
    }
    for row in &mut rows {
        if row.is_champion || row.is_disqualified {
            row.outcome = if row.is_champion { "Champion" } else { "Disqualified" }.into();
        }
    }
    rows
}
