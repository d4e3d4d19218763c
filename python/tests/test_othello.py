"""The homework's interface, as built into build/python."""

from __future__ import annotations

import contextlib
import io
import itertools
import random
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import othello
from othello import Board

SQUARES = list(itertools.product(range(8), repeat=2))


def board_with(discs: dict[tuple[int, int], int]) -> Board:
    return [[discs.get((i, j), 0) for j in range(8)] for i in range(8)]


def legal_moves(b: Board, who: int) -> list[tuple[int, int]]:
    return [(i, j) for i, j in SQUARES if othello.move(othello.copy_board(b), i, j, who)]


def count_games(b: Board, who: int, plies: int) -> int:
    if plies == 0:
        return 1
    children = ((othello.copy_board(b), i, j) for i, j in SQUARES)
    played = (child for child, i, j in children if othello.move(child, i, j, who))
    return sum(count_games(child, -who, plies - 1) for child in played)


class Case(unittest.TestCase):
    def setUp(self) -> None:
        othello.init()
        othello.seconds_per_move = 0


class Rules(Case):
    def test_init_resets_the_same_list_to_the_mirrored_start(self) -> None:
        held = othello.board
        self.assertTrue(othello.move(held, 5, 3, 1))
        othello.init()
        self.assertEqual(held, board_with({(3, 3): 1, (4, 4): 1, (3, 4): -1, (4, 3): -1}))

    def test_directions(self) -> None:
        self.assertEqual(othello.directions, ["N", "S", "E", "W", "NE", "NW", "SE", "SW"])
        for name in othello.directions:
            step = (("S" in name) - ("N" in name), ("E" in name) - ("W" in name))
            self.assertEqual(othello.dir_move(name), step)
        self.assertRaises(ValueError, othello.dir_move, "up")

    def test_move_counts_match_perft(self) -> None:
        counts = [count_games(othello.board, 1, plies) for plies in range(1, 6)]
        self.assertEqual(counts, [4, 12, 56, 244, 1396])

    def test_no_line_wraps_round_an_edge(self) -> None:
        self.assertFalse(othello.move(board_with({(7, 0): -1, (6, 0): 1}), 0, 0, 1))
        self.assertFalse(othello.move(board_with({(0, 7): -1, (0, 6): 1}), 0, 0, 1))
        self.assertFalse(othello.move(board_with({(0, 0): -1, (7, 0): 1}), 1, 0, 1))
        self.assertFalse(othello.move(board_with({(0, 0): -1, (1, 1): 1}), -1, -1, 1))

    def test_one_direction_is_counted_and_flipped(self) -> None:
        b = board_with({(0, 1): -1, (0, 2): -1, (0, 3): 1, (1, 0): -1, (2, 0): 1})
        self.assertEqual([othello.find_opp_dir(b, 0, 0, 1, d) for d in "ESN"], [2, 1, 0])
        self.assertEqual(othello.find_opp_dir(b, 0, 1, 1, "E"), 0)
        othello.reverse_line_dir(b, 0, 0, 1, "E")
        self.assertEqual((b[0][:4], b[1][0]), ([0, 1, 1, 1], -1))
        self.assertEqual((othello.score(b, 1), othello.score(b, -1)), (3, -3))

    def test_a_refused_move_changes_nothing(self) -> None:
        before = othello.copy_board(othello.board)
        for i, j in [(0, 0), (3, 3), (2, 3), (-1, -1), (8, 8), (-3, 3)]:
            self.assertIs(othello.move(othello.board, i, j, 1), False)
            self.assertEqual(othello.board, before)


class Engine(Case):
    def test_it_passes_only_when_it_must_and_beats_random_play(self) -> None:
        chance = random.Random(1)
        total = 0
        for engine in [1, -1] * 10:
            othello.init()
            b, who = othello.board, 1
            while legal_moves(b, 1) or legal_moves(b, -1):
                before, moves = othello.copy_board(b), legal_moves(b, who) or [(-1, -1)]
                choice = othello.next_move(b, who) if who == engine else chance.choice(moves)
                self.assertEqual(b, before)
                self.assertIn(choice, moves)
                othello.move(b, *choice, who)
                who = -who
            self.assertEqual(othello.next_move(b, engine), (-1, -1))
            total += othello.score(b, engine)
        self.assertGreater(total, 0)

    def test_a_bad_argument_is_named(self) -> None:
        self.assertRaisesRegex(ValueError, "who is 2", othello.next_move, othello.board, 2)
        self.assertRaisesRegex(ValueError, "8 rows", othello.next_move, othello.board[1:], 1)
        self.assertRaisesRegex(ValueError, "8 rows", othello.next_move, board_with({(0, 0): 2}), 1)

    def test_the_two_players_print_the_board_and_the_score(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as output:
            othello.play_other(5, 3, 1)
            othello.play_me(-1)
        lines = output.getvalue().splitlines()
        self.assertEqual(lines[0], "    0   1   2   3   4   5   6   7")
        self.assertEqual(lines[1], "  +---+---+---+---+---+---+---+---+")
        self.assertEqual(lines[8], "3 |   |   |   | * | O |   |   |   |")
        self.assertEqual((lines[18], lines[-1]), ("Your score is: 3", "My score is: 0"))


class Import(unittest.TestCase):
    def run_copy(self, names: list[str]) -> subprocess.CompletedProcess[str]:
        """Play a move from another working folder, with copies of the named files."""
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "my player")
            folder.mkdir()
            for name in names:
                shutil.copy(Path(othello.__file__).with_name(name), folder)
            program = (
                "import sys; sys.path.append(sys.argv[1]); import othello as o;"
                "o.seconds_per_move = 0; print(o.move(o.board, *o.next_move(o.board, 1), 1))"
            )
            command = [sys.executable, "-I", "-S", "-c", program, str(folder)]
            return subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False)

    def test_a_copy_of_the_folder_needs_only_the_standard_library(self) -> None:
        self.assertEqual(self.run_copy(["othello.py", "libteamAB.so"]).stdout, "True\n")

    def test_a_missing_library_is_named(self) -> None:
        self.assertIn("libteamAB.so is not in", self.run_copy(["othello.py"]).stderr)
