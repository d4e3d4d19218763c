//! The course format's rules, for every size of field, on seeded random results.

use outflank::Color;
use outflank_cli::arena::{
    event::{Entrant, Event, Fixture, Format, Results, pools, standings::standings},
    openings::Openings,
    players::TimeControl,
    record::{GameRecord, Reason, Stage, Winner},
};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

fn course(teams: usize, seed: u64) -> Event {
    let entrant = |team: usize| Entrant {
        name: team.to_string(),
        spec: "random".into(),
        fingerprint: String::new(),
        clock: TimeControl::Game(180.0),
        resubmission: None,
    };
    let pools = pools::default_count(teams);
    Event {
        version: 1,
        format: Format::Course { pools, games: pools::default_games(teams, pools) },
        players: (0..teams).map(entrant).collect(),
        openings: Openings::load("start", 0).unwrap().summary,
        seed,
        megabytes: 100,
        shard: None,
    }
}

fn record(fixture: Fixture, black_discs: u8) -> GameRecord {
    let [black, white] = fixture.players.map(|team| team.to_string());
    GameRecord {
        version: 1,
        game: fixture.game,
        stage: fixture.stage,
        black,
        white,
        moves: Vec::new(),
        opening: 0,
        winner: [Winner::White, Winner::Draw, Winner::Black]
            [(black_discs.cmp(&32) as i8 + 1) as usize],
        reason: Reason::Discs,
        detail: None,
        black_discs,
        white_discs: 64 - black_discs,
        black_seconds: Default::default(),
        white_seconds: Default::default(),
        evaluations: Vec::new(),
    }
}

/// Games finish in any order, and one in five is drawn.
fn hold(teams: usize, seed: u64) -> Results {
    let mut random = SmallRng::seed_from_u64(seed);
    let mut results = Results::new(course(teams, seed), Vec::new()).unwrap();
    while let due @ [_, ..] = &results.due()[..] {
        let fixture = due[random.random_range(0..due.len())];
        results.add(record(fixture, random.random_range(30..=34)));
    }
    results
}

#[test]
fn pools_are_equal_in_games_and_blacks_and_everyone_in_one_meets() {
    for teams in 2..=100 {
        let event = course(teams, 3);
        let Format::Course { pools, games } = event.format else { unreachable!() };
        let schedule = event.schedule();
        for team in 0..teams {
            let as_side =
                |side: usize| schedule.iter().filter(|it| it.players[side] == team).count();
            assert_eq!([as_side(0), as_side(1)], [games / 2; 2], "{teams} teams");
        }
        for pool in pools::draw(teams, pools, 3) {
            for (a, b) in pool.iter().flat_map(|&a| pool.iter().map(move |&b| (a, b))) {
                let meet = schedule.iter().any(|it| it.players == [a, b] || it.players == [b, a]);
                assert_eq!(meet, a != b, "{teams} teams");
            }
        }
    }
    assert_eq!(course(14, 1).schedule().len(), 42);
}

#[test]
fn the_knockout_follows_the_handout() {
    let mut third_games = [0, 0];
    for (teams, seed) in
        (2..=34).flat_map(|teams| (0..4).map(move |seed| (teams, 9 * teams as u64 + seed)))
    {
        let results = hold(teams, seed);
        let knockout = results.knockout().unwrap();
        let rows = standings(&results);
        let row_of = |seed: usize| rows.iter().find(|row| row.seed == Some(seed + 1)).unwrap();
        assert!(
            (0..teams).map(|seed| (row_of(seed).half_points, row_of(seed).discs)).rev().is_sorted()
        );

        let first_round = &knockout.rounds[0];
        let mut entered: Vec<_> = first_round.iter().flat_map(|tie| tie.teams).flatten().collect();
        entered.sort_unstable();
        assert!(entered.into_iter().eq(0..teams));
        let byes = teams.next_power_of_two() - teams;
        assert!(first_round.iter().all(|tie| tie.played.is_empty() == (tie.teams[0] < Some(byes))));

        for (round, ties) in knockout.rounds.iter().rev().enumerate() {
            let stage = [Stage::Final, Stage::Semifinal, Stage::Quarterfinal, Stage::FirstRound]
                [round.min(3)];
            for tie in ties.iter().filter(|tie| !tie.played.is_empty()) {
                let [better, worse] =
                    [tie.teams.iter().min(), tie.teams.iter().max()].map(|it| it.unwrap().unwrap());
                let name = knockout.seeds[better].to_string();
                let games: Vec<&GameRecord> =
                    tie.played.iter().map(|game| &results.games[game]).collect();
                let color = |game: &GameRecord| {
                    if game.white == name { Color::White } else { Color::Black }
                };
                let points = |games: &[&GameRecord]| {
                    games.iter().map(|it| it.half_points(color(it))).sum::<usize>()
                };
                assert!(
                    games.iter().all(|game| game.stage == Some(stage)) && games[0].white == name
                );
                if round < 2 {
                    assert_eq!(games[1].black, name);
                    assert_eq!(games.len(), if points(&games[..2]) % 4 == 0 { 2 } else { 3 });
                    games.get(2).inspect(|game| third_games[color(game) as usize] += 1);
                } else {
                    assert_eq!(games.len(), 1);
                }
                let discs: i32 = games.iter().map(|game| game.margin(color(game))).sum();
                let goes_through = (points(&games), discs) >= (games.len(), 0);
                assert_eq!(tie.winner, Some(if goes_through { better } else { worse }));
            }
        }
        assert_eq!([rows[0].outcome.as_str(), &rows[1].outcome], ["Champion", "Runner-up"]);
        assert_eq!(rows[0].player, knockout.seeds[knockout.champion().unwrap()]);
        let reread = Results::new(results.event.clone(), results.games.values().cloned().collect());
        assert!(reread.unwrap().is_complete());
    }
    assert!(third_games.iter().all(|&count| count > 90), "the coin fell {third_games:?}");
}

#[test]
fn the_best_seeds_meet_last() {
    let mut results = Results::new(course(14, 1), Vec::new()).unwrap();
    // With every game drawn, the better seed always goes through.
    while let Some(&fixture) = results.due().first() {
        results.add(record(fixture, 32));
    }
    for ties in &results.knockout().unwrap().rounds[1..] {
        assert!(
            ties.iter().all(|tie| tie.teams.iter().flatten().sum::<usize>() == 2 * ties.len() - 1)
        );
    }
}
