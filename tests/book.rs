//! The embedded book, and how games use it.

use std::{collections::HashSet, time::Duration};

use outflank::*;

fn for_clock(board: Board, seconds: i32) -> Limits {
    Limits::for_game(board, Clock::Ticks(seconds))
}

fn engine() -> Engine<'static> {
    Engine::standard(Settings::default())
}

#[test]
fn every_page_has_the_value_of_its_best_move() {
    let book = Book::embedded();
    assert!(book.pages().len() > 1000);
    assert!(Book::HEADER_BYTES + book.pages().len() * Page::BYTES <= 500_000);
    assert!(book.pages().is_sorted_by(|one, next| one.board < next.board));
    for page in book.pages() {
        assert_eq!(page.board, page.board.canonical());
        let values = page.board.moves().filter_map(|square| book.value(page.board, square));
        assert_eq!(values.max(), Some(page.value), "{page:?}");
        assert_eq!(page.beyond().and_then(|board| book.page(board)), None);
    }
}

#[test]
fn every_image_of_a_position_has_the_same_moves() {
    let book = Book::embedded();
    for (page, symmetry) in book.pages().zip(Symmetry::ALL.into_iter().cycle()) {
        for square in page.board.moves() {
            let image = book.value(symmetry.board(page.board), symmetry.square(square));
            assert_eq!(image, book.value(page.board, square));
        }
    }
}

#[test]
fn book_lines_are_instant_sound_and_varied_from_both_starts() {
    let mut engine = engine();
    for start in [Board::START, Board::START.pass()] {
        let mut openings = HashSet::new();
        for _ in 0..100 {
            let (mut board, mut moves) = (start, Vec::new());
            loop {
                let limits = Limits { nodes: Some(1), ..for_clock(board, 3) };
                let report = engine.search(board, &limits);
                if report.nodes > 0 {
                    break;
                }
                let best = Book::embedded().page(board).unwrap().value.discs();
                let allowed =
                    if board.empties() > 48 { 1.75_f64.max(best / 2.0 + 0.25) } else { 0.0 };
                assert!(best - report.score.discs() <= allowed && !report.exact, "{report:?}");
                moves.extend(report.best.filter(|_| moves.len() < 12));
                board = board.play(report.best.unwrap()).unwrap();
            }
            assert!(board.empties() <= 57, "{board:?}");
            openings.insert(moves);
        }
        assert!(openings.len() >= 50, "{}", openings.len());
    }
}

#[test]
fn only_a_game_at_full_depth_uses_the_book() {
    let game = Limits { nodes: Some(1000), ..for_clock(Board::START, 180) };
    assert_eq!(engine().search(Board::START, &game).nodes, 0);
    assert!(engine().with_book(Book::NONE).search(Board::START, &game).nodes > 0);
    for limits in [Limits { vary: false, ..game }, Limits { depth: Some(4), ..game }] {
        assert!(engine().search(Board::START, &limits).nodes > 0);
    }
}

#[test]
fn a_long_clock_searches_where_the_book_saw_little() {
    let is_shallow = |page: &Page| page.board.empties() <= 48 && page.sight == page.depth;
    let board = Book::embedded().pages().find(is_shallow).unwrap().board;
    let nodes = |milliseconds| {
        let time = Some(Time::fixed(Duration::from_millis(milliseconds)));
        let limits = Limits { time, vary: true, ..Limits::default() };
        engine().search_with(board, &limits, &true.into(), &mut |_| {}).nodes
    };
    assert!(nodes(1) == 0 && nodes(5000) > 0);
}
