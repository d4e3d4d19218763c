"""An Othello player for the C463 homework, whose moves come from the Outflank engine.

A board is a list of 8 rows of 8 ints: 0 is empty, 1 (``*``) moves first and -1 (``O``) second.
Keep ``libteamAB.so`` in the same folder as this file.

    import othello
    othello.init()
    othello.play_me(1)
    othello.play_other(2, 3, -1)
"""

from __future__ import annotations

import ctypes
import os
from pathlib import Path

Board = list[list[int]]

_STEPS = {
    "N": (-1, 0),
    "S": (1, 0),
    "E": (0, 1),
    "W": (0, -1),
    "NE": (-1, 1),
    "NW": (-1, -1),
    "SE": (1, 1),
    "SW": (1, -1),
}
_SYMBOLS = {0: " ", 1: "*", -1: "O"}
# The C framework's EMPTY, BLACK and WHITE.
_PIECES = {0: 0, 1: 2, -1: 1}
_LIBRARY = "libteamAB.so"
_LONGEST_CLOCK = 3600
_SOLVED_EMPTIES = 20

dim = 8
board: Board = []
directions = list(_STEPS)

#: About how long next_move thinks. Whatever it is, the engine answers within 30 seconds.
seconds_per_move = float(os.environ.get("OUTFLANK_SECONDS_PER_MOVE") or 2)


def _load_library() -> ctypes.CDLL:
    """Load the engine from beside this file or, in a checkout, from the build folder."""
    here = Path(__file__).resolve().parent
    for folder in (here, here.parent / "build"):
        if (folder / _LIBRARY).is_file():
            return ctypes.CDLL(str(folder / _LIBRARY))
    raise ImportError(f"{_LIBRARY} is not in {here}: run make, and use the folder build/python")


_team_move = _load_library().teamABMove
_team_move.argtypes = [ctypes.POINTER(ctypes.c_uint), ctypes.c_uint, ctypes.c_int]
_team_move.restype = ctypes.POINTER(ctypes.c_int * 2)
_free = ctypes.CDLL(None).free
_free.argtypes = [ctypes.c_void_p]
_free.restype = None


def init() -> None:
    """Set ``board`` to the start, in place, so that every reference to it stays good."""
    board[:] = [[0] * dim for _ in range(dim)]
    board[3][3] = board[4][4] = 1
    board[3][4] = board[4][3] = -1


def copy_board(b: Board) -> Board:
    """Return a board that shares nothing with ``b``."""
    return [list(row) for row in b]


def dir_move(dir: str) -> tuple[int, int]:
    """Return the row and column step of one of ``directions``."""
    if dir not in _STEPS:
        raise ValueError(f"{dir!r} is not one of the directions {' '.join(_STEPS)}")
    return _STEPS[dir]


def _on_board(i: int, j: int) -> bool:
    return 0 <= i < dim and 0 <= j < dim


def _outflanked(b: Board, i: int, j: int, who: int, dir: str) -> list[tuple[int, int]]:
    """List the opponent's discs between (i, j) and the next disc of ``who``."""
    down, right = dir_move(dir)
    run: list[tuple[int, int]] = []
    while _on_board(i, j) and _on_board(i + down, j + right):
        i, j = i + down, j + right
        if b[i][j] != -who:
            return run if b[i][j] == who else []
        run.append((i, j))
    return []


def find_opp_dir(b: Board, i: int, j: int, who: int, dir: str) -> int:
    """Count the discs that a move on (i, j) would flip in one direction; 0 if it is not empty."""
    run = _outflanked(b, i, j, who, dir)
    return len(run) if run and b[i][j] == 0 else 0


def reverse_line_dir(b: Board, i: int, j: int, who: int, dir: str) -> bool:
    """Flip what a disc on (i, j) outflanks in one direction, and say if there was anything."""
    run = _outflanked(b, i, j, who, dir)
    for row, column in run:
        b[row][column] = who
    return bool(run)


def move(b: Board, i: int, j: int, who: int) -> bool:
    """Play (i, j) on ``b`` and return True, or return False and change nothing if it is illegal."""
    if not any(find_opp_dir(b, i, j, who, dir) for dir in _STEPS):
        return False
    for dir in _STEPS:
        reverse_line_dir(b, i, j, who, dir)
    b[i][j] = who
    return True


def score(b: Board, who: int) -> int:
    """Return the discs of ``who`` minus the opponent's."""
    return who * sum(map(sum, b))


def _clock(empties: int) -> int:
    """Return the game clock on which the engine gives about ``seconds_per_move`` to this move."""
    if seconds_per_move <= 0:
        return 0
    # It shares its clock among the moves until it can solve the game, and holds a second back.
    shares = max(0, empties - _SOLVED_EMPTIES) // 2 + 2
    return round(min(seconds_per_move * shares, _LONGEST_CLOCK)) + 1


def next_move(b: Board, who: int) -> tuple[int, int]:
    """Return the row and column that ``who`` should play, or -1, -1 if it has no move."""
    if who not in (1, -1):
        raise ValueError(f"who is {who!r}, not 1 or -1")
    cells = [cell for row in b for cell in row]
    if [len(row) for row in b] != [dim] * dim or any(cell not in _PIECES for cell in cells):
        raise ValueError("the board is not 8 rows of 8 cells that are each 0, 1 or -1")
    clock = _clock(cells.count(0))
    pieces = (ctypes.c_uint * len(cells))(*(_PIECES[cell] for cell in cells))
    answer = _team_move(pieces, _PIECES[who], clock)
    if not answer:
        raise MemoryError
    i, j = answer.contents
    _free(answer)
    return i, j


def print_board(b: Board) -> None:
    """Print a ruled grid with the row and column numbers."""
    rule = "  " + "+---" * dim + "+"
    print(" " + "".join(f"{j:4}" for j in range(dim)))
    print(rule)
    for i, row in enumerate(b):
        print(i, "|", " | ".join(_SYMBOLS[cell] for cell in row), "|")
        print(rule)


def play_me(who: int) -> None:
    """Play ``next_move`` on ``board``, then print the board and the score."""
    i, j = next_move(board, who)
    if move(board, i, j, who):
        print("My next move is:", i, j)
    else:
        print("I have no move, pass")
    print_board(board)
    print("My score is:", score(board, who))


def play_other(i: int, j: int, who: int) -> None:
    """Play the opponent's move on ``board``, then print the board and the score."""
    if not move(board, i, j, who):
        print("Your move cannot be done, pass")
    print_board(board)
    print("Your score is:", score(board, who))


init()
