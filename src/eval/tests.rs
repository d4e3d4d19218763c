use super::*;
use crate::{
    Backend, Board, Symmetry,
    board::tests::random_boards,
    simd::{Cpu, Isa, dispatch},
};

fn check_children<I: Isa>(isa: I, model: &Model, board: Board) {
    isa.call(
        isa,
        model,
        board,
        (),
        #[inline(always)]
        |isa, model, board: Board, ()| {
            let features = Features::new(board);
            assert_eq!(features.pass(), Features::new(board.pass()));
            for square in board.moves() {
                let (child, updated) =
                    (board.play(square).unwrap(), features.after(square, board.flips(square)));
                assert_eq!(updated, Features::new(child), "{board:?} {square}");
                assert_eq!(
                    model.evaluate(isa, child, child.moves().0, &updated),
                    model.value(child)
                );
            }
        },
    );
}

#[test]
fn incremental_features_and_values_equal_fresh_ones_on_every_back_end() {
    for backend in Backend::available() {
        let cpu = Cpu::choose(Some(backend));
        for board in random_boards(5).take(500) {
            dispatch!(cpu, isa => check_children(isa, Weights::embedded().0, board));
        }
    }
}

#[test]
fn the_evaluation_has_the_symmetry_of_the_board() {
    let model = Weights::embedded().0;
    for board in random_boards(6).take(500) {
        assert!(
            Symmetry::ALL.iter().all(|it| model.value(it.board(board)) == model.value(board)),
            "{board:?}"
        );
    }
}
