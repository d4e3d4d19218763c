//! The course format's knockout. It has no state: the seeds and the games so far give the bracket.

use std::{cmp::Ordering, collections::BTreeMap};

use outflank::Color;

use super::Fixture;
use crate::arena::{
    lots::Lot,
    record::{GameRecord, Stage},
};

/// A bracket, from its first round to the final.
pub struct Knockout {
    /// The teams, best first.
    pub seeds: Vec<usize>,
    /// Each round's ties, from the top of the bracket down.
    pub rounds: Vec<Vec<Tie>>,
}

/// One meeting in a bracket. Teams are indexes into [`Knockout::seeds`], so less is better.
pub struct Tie {
    /// Its round.
    pub stage: Stage,
    /// `None` is a bye in the first round, and a team not yet known after that.
    pub teams: [Option<usize>; 2],
    /// The numbers of its finished games.
    pub played: Vec<usize>,
    /// Each team's wins in them, doubled, plus its draws.
    pub half_points: [usize; 2],
    /// Each team's discs less the other's.
    pub margins: [i32; 2],
    /// Games that can be played now.
    pub due: Vec<Fixture>,
    /// Who goes through.
    pub winner: Option<usize>,
}

impl Knockout {
    /// Games are numbered from `first_game`. A third game keeps its number if it is not needed.
    pub fn new(
        seeds: Vec<usize>,
        first_game: usize,
        seed: u64,
        games: &BTreeMap<usize, GameRecord>,
    ) -> Self {
        let mut field: Vec<Option<usize>> = bracket_order(seeds.len().next_power_of_two())
            .into_iter()
            .map(|team| (team < seeds.len()).then_some(team))
            .collect();
        let (mut rounds, mut next_game) = (Vec::<Vec<Tie>>::new(), first_game);
        while field.len() > 1 {
            let (stage, length) = match field.len() {
                2 => (Stage::Final, 3),
                4 => (Stage::Semifinal, 3),
                8 => (Stage::Quarterfinal, 1),
                _ => (Stage::FirstRound, 1),
            };
            let mut ties: Vec<Tie> =
                field.chunks(2).map(|two| Tie::new(stage, [two[0], two[1]])).collect();
            for tie in &mut ties {
                match tie.teams {
                    [team, None] if rounds.is_empty() => tie.winner = team,
                    _ => {
                        tie.follow(next_game..next_game + length, &seeds, seed, games);
                        next_game += length;
                    }
                }
            }
            field = ties.iter().map(|tie| tie.winner).collect();
            rounds.push(ties);
        }
        Self { seeds, rounds }
    }

    /// The games that can be played now.
    pub fn due(&self) -> Vec<Fixture> {
        self.rounds.iter().flatten().flat_map(|tie| tie.due.iter().copied()).collect()
    }

    /// How many rounds `team` has come through, byes included.
    pub fn rounds_won(&self, team: usize) -> usize {
        self.rounds.iter().flatten().filter(|tie| tie.winner == Some(team)).count()
    }

    /// The round in which `team` went out, if it has.
    pub fn exit(&self, team: usize) -> Option<Stage> {
        let is_lost = |tie: &&Tie| {
            tie.teams.contains(&Some(team)) && tie.winner.is_some_and(|winner| winner != team)
        };
        self.rounds.iter().flatten().find(is_lost).map(|tie| tie.stage)
    }

    /// The winner of the final.
    pub fn champion(&self) -> Option<usize> {
        self.rounds.last()?[0].winner
    }
}

impl Tie {
    fn new(stage: Stage, teams: [Option<usize>; 2]) -> Self {
        let (played, due) = Default::default();
        Self { stage, teams, played, half_points: [0; 2], margins: [0; 2], due, winner: None }
    }

    /// Counts the tie's finished games, and finds what is due or who has won.
    fn follow(
        &mut self,
        numbers: std::ops::Range<usize>,
        seeds: &[usize],
        seed: u64,
        games: &BTreeMap<usize, GameRecord>,
    ) {
        let [Some(top), Some(bottom)] = self.teams else { return };
        let better = usize::from(bottom < top);
        for (index, game) in numbers.enumerate() {
            let white = match index {
                0 => better,
                1 => 1 - better,
                _ if !self.due.is_empty() || self.half_points.contains(&4) => break,
                _ => (Lot::Coin.draw(seed, game) % 2) as usize,
            };
            let Some(record) = games.get(&game) else {
                let players = [1 - white, white].map(|side| seeds[[top, bottom][side]]);
                self.due.push(Fixture { game, stage: Some(self.stage), players, opening: 0 });
                continue;
            };
            self.played.push(game);
            for (side, color) in [(1 - white, Color::Black), (white, Color::White)] {
                self.half_points[side] += record.half_points(color);
                self.margins[side] += record.margin(color);
            }
        }
        let record = |side: usize| (self.half_points[side], self.margins[side]);
        self.winner = self.due.is_empty().then(|| match record(0).cmp(&record(1)) {
            Ordering::Greater => top,
            Ordering::Less => bottom,
            Ordering::Equal => top.min(bottom),
        });
    }
}

/// The seeds from the top of a bracket down, so that the best meet last: 0 7 3 4 1 6 2 5.
fn bracket_order(size: usize) -> Vec<usize> {
    if size == 1 {
        return vec![0];
    }
    bracket_order(size / 2).into_iter().flat_map(|seed| [seed, size - 1 - seed]).collect()
}
