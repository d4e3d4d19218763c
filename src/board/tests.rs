//! Every back end against a plain reference.

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{stability::stable_opponent_discs, *};
use crate::simd::{Backend, Cpu, Isa, Lanes, dispatch};

/// Walks each direction square by square.
fn reference_flips(board: Board, square: Square) -> u64 {
    let mut flips = 0;
    for (down, right) in (0..9).map(|index| (index / 3 - 1, index % 3 - 1)) {
        let step = |from: &Square| {
            Square::at(
                from.row().wrapping_add_signed(down),
                from.column().wrapping_add_signed(right),
            )
        };
        let mut run = 0;
        for next in core::iter::successors(step(&square), step).take(7) {
            if !board.opponent().contains(next) {
                flips |= if board.own().contains(next) { run } else { 0 };
                break;
            }
            run |= next.bit();
        }
    }
    flips
}

/// Boards of any density, most of them unreachable.
pub fn random_boards(seed: u64) -> impl Iterator<Item = Board> {
    let mut random = SmallRng::seed_from_u64(seed);
    core::iter::repeat_with(move || {
        let mut bits = || match random.random_range(0..4_u32) {
            0 => random.random::<u64>() & random.random::<u64>(),
            1 => random.random(),
            2 => random.random::<u64>() | random.random::<u64>(),
            _ => random.random::<u64>() | random.random::<u64>() | random.random::<u64>(),
        };
        let (taken, own) = (bits(), !bits());
        Board { own: taken & own, opponent: taken & !own }
    })
}

fn check_rules<I: Isa>(isa: I, board: Board) {
    let mut legal = 0;
    for square in board.empty() {
        let flips = reference_flips(board, square);
        assert_eq!(rules::flips::<I>(board, square), flips, "{board:?} {square}");
        legal |= if flips == 0 { 0 } else { square.bit() };
    }
    assert_eq!(rules::moves::<I>(board), legal, "{board:?}");

    let (own, opponent) = (I::Wide::splat(board.own), I::Wide::splat(board.opponent));
    let (mut left, mut lanes) = (board.empty().0, [0; 8]);
    while left != 0 {
        let squares = Squares(left).take(I::Wide::COUNT);
        rules::batch_flips(own, opponent, isa.take_squares(&mut left)).store(&mut lanes);
        assert!(squares.zip(lanes).all(|(square, flips)| flips == reference_flips(board, square)));
    }
    rules::batch_moves(own, opponent).store(&mut lanes);
    assert!(lanes[..I::Wide::COUNT].iter().all(|&moves| moves == legal), "{board:?}");
    own.count_ones().times(-3).store(&mut lanes);
    assert_eq!(lanes[0] as i32, -3 * board.own.count_ones() as i32);
}

#[test]
fn every_back_end_agrees_with_the_reference() {
    for backend in Backend::available() {
        let cpu = Cpu::choose(Some(backend));
        random_boards(1)
            .take(3000)
            .for_each(|board| dispatch!(cpu, isa => check_rules(isa, board)));
    }
}

#[test]
fn perft_counts_are_the_known_ones() {
    let counts =
        [1, 4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284, 212_258_800];
    for (rank, backend) in Backend::available().enumerate() {
        for (depth, &count) in counts.iter().enumerate().take(if rank == 0 { 12 } else { 11 }) {
            assert_eq!(
                perft(Board::START, depth as u32, Some(backend)),
                count,
                "{backend} {depth}"
            );
        }
    }
}

#[test]
fn stable_discs_survive_random_play() {
    let mut random = SmallRng::seed_from_u64(2);
    let mut found = 0;
    for start in random_boards(3).take(3000) {
        let stable = stable_opponent_discs::<Portable>(start, 64);
        found += stable.count_ones();
        for backend in Backend::available() {
            fn on<I: Isa>(_: I, board: Board) -> u64 {
                stable_opponent_discs::<I>(board, 64)
            }
            assert_eq!(dispatch!(Cpu::choose(Some(backend)), isa => on(isa, start)), stable);
        }
        let mut board = start;
        while !board.is_over() {
            let chosen = board.moves().nth(random.random_range(0..board.moves().len().max(1)));
            assert_eq!(chosen.map_or(0, |square| board.flips(square).0) & stable, 0, "{start:?}");
            board = chosen.and_then(|square| board.play(square)).unwrap_or(board.pass());
        }
    }
    assert!(found > 3000);
}

#[test]
fn symmetries_keep_the_rules_and_share_a_canonical_board() {
    for board in random_boards(4).take(200) {
        for symmetry in Symmetry::ALL {
            let moves = board.moves().fold(0, |set, square| set | symmetry.square(square).bit());
            assert_eq!(symmetry.board(board).moves().0, moves);
            assert_eq!(symmetry.board(board).canonical(), board.canonical());
        }
    }
}

fn after(moves: &str) -> Position {
    let squares = (0..moves.len()).step_by(2).map(|at| moves[at..at + 2].parse().unwrap());
    squares.fold(Position::START, |position, square| position.play(square).unwrap())
}

#[test]
fn black_must_pass() {
    let position = after("f5f6d3g5h5h4f7h6");
    assert!(position.side == Color::Black && position.must_pass());
    let replies: Vec<_> = position.pass().board.moves().map(|square| square.to_string()).collect();
    assert_eq!(replies, ["c5", "e7"]);
}

#[test]
fn a_wipe_out_takes_the_empties() {
    let position = after("f5d6c5f6e7f4g5e6e3");
    assert_eq!(position.seen_by(Color::Black).final_margin(), 64);
    assert_eq!(position.play("a1".parse().unwrap()), Err(IllegalMove::GameOver));
}
