//! The search against plain minimax, and its promises about limits and chance.

use std::{collections::HashSet, sync::atomic::AtomicBool, time::Duration};

use outflank::{bench::position, *};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

/// Alpha-beta with no table, no evaluation and no other cut.
fn minimax(board: Board, mut alpha: i32, beta: i32) -> i32 {
    if board.moves().is_empty() {
        return if board.is_over() {
            board.final_margin()
        } else {
            -minimax(board.pass(), -beta, -alpha)
        };
    }
    let mut children: Vec<_> = board.moves().filter_map(|square| board.play(square)).collect();
    children.sort_by_cached_key(|child| child.moves().len());
    for child in children {
        alpha = alpha.max(-minimax(child, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn value(board: Board) -> Score {
    Score::from_discs(minimax(board, -64, 64))
}

fn value_of_move(board: Board, square: Square) -> Score {
    -value(board.play(square).unwrap())
}

fn random_ending(random: &mut SmallRng, empties: u32) -> Board {
    let mut board = Board::START;
    while board.empties() > empties && !board.is_over() {
        let chosen = board.moves().nth(random.random_range(0..board.moves().len().max(1)));
        board = chosen.and_then(|square| board.play(square)).unwrap_or(board.pass());
    }
    board
}

fn parse(discs: &str) -> Board {
    let set = |letter| {
        Squares(discs.bytes().rev().fold(0, |set, disc| set << 1 | u64::from(disc == letter)))
    };
    Board::new(set(b'X'), set(b'O')).unwrap()
}

fn engine() -> Engine<'static> {
    Engine::standard(Settings::default())
}

#[test]
fn endings_agree_with_minimax_on_any_threads_and_table() {
    let mut engines = [(1, 1 << 24), (2, 1 << 24), (8, 1 << 24), (1, 256), (8, 256), (1, 0)].map(
        |(threads, table_bytes)| {
            Engine::standard(Settings { threads, table_bytes, ..Settings::default() })
        },
    );
    let mut random = SmallRng::seed_from_u64(1);
    for empties in (0..120).map(|round| round % 13).chain([14, 14, 15, 15, 16, 16]) {
        let board = random_ending(&mut random, empties);
        let expected = value(board);
        let mut best_moves = HashSet::new();
        for engine in &mut engines {
            let report = engine.search(board, &Limits::default());
            assert_eq!((report.score, report.exact), (expected, true), "{board:?}");
            assert_eq!(report.best.is_none(), board.moves().is_empty());
            best_moves.extend(report.best);
        }
        assert!(
            best_moves.into_iter().all(|best| value_of_move(board, best) == expected),
            "{board:?}"
        );
    }
}

#[test]
fn larger_endings_get_one_score_whatever_the_threads_and_history() {
    let mut alone = engine();
    let mut teams = [(2, 1 << 24), (8, 1 << 24), (8, 1 << 14)].map(|(threads, table_bytes)| {
        Engine::standard(Settings { threads, table_bytes, ..Settings::default() })
    });
    for board in (0..6).map(|seed| position(100 + seed, 20)) {
        alone.clear();
        let expected = alone.search(board, &Limits::default());
        for team in &mut teams {
            team.search(board, &Limits { nodes: Some(100_000), ..Limits::default() });
            assert_eq!(team.search(board, &Limits::default()).score, expected.score);
            assert_eq!(team.search(board, &Limits::default()).score, expected.score);
        }
    }
}

#[test]
fn unreachable_boards_are_solved_too() {
    let mut random = SmallRng::seed_from_u64(2);
    let mut engine = engine();
    for _ in 0..300 {
        let empty = (0..10).fold(0, |set, _| set | 1 << random.random_range(0..64));
        let own =
            random.random::<u64>() & (random.random::<u64>() | random.random::<u64>()) & !empty;
        let board = Board::new(Squares(own), Squares(!own & !empty)).unwrap();
        assert_eq!(engine.search(board, &Limits::default()).score, value(board), "{board:?}");
    }
}

#[test]
fn any_board_gets_a_legal_move_on_any_clock() {
    let mut random = SmallRng::seed_from_u64(3);
    let many_moves = parse("---------OOOOOO--OXXXXO--OX--XO--OX--XO--OXXXXO--OOOOOO---------");
    let two_discs = Board::new(Squares(1), Squares(2)).unwrap();
    let boards = (0..300).map(|round| {
        let taken =
            (0..round % 4).fold(random.random::<u64>(), |set, _| set & random.random::<u64>());
        let own = taken & random.random::<u64>();
        Board::new(Squares(own), Squares(taken & !own)).unwrap()
    });
    for (round, board) in [many_moves, two_discs].into_iter().chain(boards).enumerate() {
        for seconds in [i32::MIN, 0, 1, 2].into_iter().take(if round < 20 { 4 } else { 3 }) {
            let best = team_move(
                Host::system(),
                Weights::embedded(),
                board,
                seconds,
                &AtomicBool::new(false),
            );
            assert!(
                best.map_or(board.moves().is_empty(), |best| board.moves().contains(best)),
                "{board:?}"
            );
        }
    }
}

#[test]
fn every_move_gets_its_value() {
    let all = Limits { lines: 64, ..Limits::default() };
    let report = engine()
        .search(parse("-OOOOOOOOOOOXOOOXOOOOOOOXXOXOXOOXXOXXOXOXXXXOXXXXXXOXXX-XXOO-XX-"), &all);
    let score = |name: &str| {
        report.lines().iter().find(|line| line.square.to_string() == name).unwrap().score
    };
    assert_eq!((score("e8"), score("a1")), (Score::from_discs(6), Score::from_discs(-14)));

    for board in (0..20).map(|seed| position(seed, 11)) {
        let report = engine().search(board, &all);
        assert_eq!(report.lines().len(), board.moves().len());
        assert!(report.lines().is_sorted_by_key(|line| -line.score));
        assert!(report.lines().iter().all(|line| line.score == value_of_move(board, line.square)));
    }
}

#[test]
fn an_outcome_has_the_sign_of_the_value() {
    for board in (0..60).map(|seed| position(seed, 11)).filter(|board| !board.is_over()) {
        let report = engine().search(board, &Limits { outcome_only: true, ..Limits::default() });
        let sign = value(board).0.signum();
        assert_eq!((report.score, report.exact), (Score::from_discs(2 * sign), sign == 0));
        assert!(report.best.is_none_or(|best| value_of_move(board, best).0.signum() == sign));
    }
}

#[test]
fn only_a_finished_proof_is_exact() {
    let board = position(7, 21);
    let mut seen = Vec::new();
    let solved =
        engine().search_with(board, &Limits::default(), &AtomicBool::new(false), &mut |report| {
            seen.push(*report)
        });
    assert!(solved.exact && seen.iter().rev().skip(1).all(|report| !report.exact));
    for limits in [
        Limits { nodes: Some(solved.nodes * 9 / 10), ..Limits::default() },
        Limits { depth: Some(12), ..Limits::default() },
        Limits { time: Some(Time::fixed(Duration::ZERO)), ..Limits::default() },
    ] {
        let report = engine().search(board, &limits);
        assert!(!report.exact && board.moves().contains(report.best.unwrap()), "{limits:?}");
    }
    let stopped =
        engine().search_with(board, &Limits::default(), &AtomicBool::new(true), &mut |_| {});
    assert!(!stopped.exact && board.moves().contains(stopped.best.unwrap()));
}

#[test]
fn a_game_varies_among_the_best_moves_and_no_others() {
    let mut engine = engine();
    let mut ties = 0;
    for board in (0..80).map(|seed| position(seed, 8)).filter(|&board| value(board) > Score(0)) {
        let limits = Limits { vary: true, ..Limits::default() };
        let chosen: HashSet<_> =
            (0..100).filter_map(|_| engine.search(board, &limits).best).collect();
        let best: HashSet<_> =
            board.moves().filter(|&it| value_of_move(board, it) == value(board)).collect();
        ties += usize::from(best.len() > 1);
        assert_eq!(chosen, best);
    }
    assert!(ties > 0);

    let limits = Limits::for_game(Board::START, Clock::Ticks(0));
    let openings: HashSet<_> =
        (0..100).map(|_| engine.search(Board::START, &limits).best).collect();
    assert_eq!(openings.len(), 4);
}

#[test]
fn a_proven_loss_or_draw_gives_up_nothing_and_leaves_room_for_a_slip() {
    let (mut engine, mut random) = (engine(), SmallRng::seed_from_u64(4));
    let mut choices = 0;
    for board in (0..3000).map(|_| random_ending(&mut random, 6)) {
        let proven = value(board);
        if proven > Score(0) || board.moves().is_empty() {
            continue;
        }
        let allows_slip = |square| {
            let child = board.play(square).unwrap();
            child.moves().any(|reply| -value_of_move(child, reply).0.signum() > proven.0.signum())
        };
        let chosen =
            engine.search(board, &Limits { vary: true, ..Limits::default() }).best.unwrap();
        assert_eq!(value_of_move(board, chosen), proven);
        let best = board.moves().filter(|&square| value_of_move(board, square) == proven);
        let slips: HashSet<bool> = best.map(allows_slip).collect();
        assert_eq!(allows_slip(chosen), slips.contains(&true), "{board:?}");
        choices += usize::from(slips.len() == 2);
    }
    assert!(choices > 0);
}

#[test]
fn excluded_moves_are_left_out_unless_none_is_left() {
    for board in (0..20).map(|seed| position(seed, 10)).filter(|board| board.moves().len() > 1) {
        let search = |excluded| engine().search(board, &Limits { excluded, ..Limits::default() });
        let best = search(board.moves()).best.unwrap();
        assert_eq!(value_of_move(board, best), value(board));
        let second = search(Squares(best.bit()));
        let others = board.moves().filter(|&square| square != best);
        assert_ne!(second.best, Some(best));
        assert_eq!(Some(second.score), others.map(|square| value_of_move(board, square)).max());
    }
}

#[test]
fn no_fall_of_the_ticks_empties_the_clock() {
    for seconds in (2..400).chain([100_000, i32::MAX]) {
        for board in (2..=60).map(|empties| position(1, empties)) {
            let Some(time) = Limits::for_game(board, Clock::Ticks(seconds)).time else { continue };
            assert!(time.target <= time.limit && time.limit < Duration::from_secs(30));
            // Half a second to spare for a busy machine, and a second left after the worst charge.
            assert!((time.limit.as_secs_f64() + 0.5).ceil() < f64::from(seconds));
        }
    }
    for seconds in [i32::MIN, -1, 0] {
        assert_eq!(Limits::for_game(Board::START, Clock::Ticks(seconds)).depth, Some(1));
    }
}

#[test]
fn twenty_games_against_one_fixed_opponent_have_many_openings() {
    let first = |board: Board| board.moves().next();
    let greedy = |board: Board| board.moves().min_by_key(|&square| 64 - board.flips(square).len());
    let mut engine = engine();
    let limits = Limits { depth: Some(10), vary: true, ..Limits::default() };
    for (opponent, our_parity) in [first, greedy].into_iter().flat_map(|it| [(it, 0), (it, 1)]) {
        let mut play = |board: Board, ply: usize| {
            let chosen = if ply % 2 == our_parity {
                engine.search(board, &limits).best
            } else {
                opponent(board)
            };
            board.play(chosen.unwrap()).unwrap()
        };
        let openings: HashSet<_> = (0..20).map(|_| (0..8).fold(Board::START, &mut play)).collect();
        // White has one choice fewer, and few of its first moves are sound.
        assert!(openings.len() >= [10, 6][our_parity], "{}", openings.len());
    }
}
