"""Asks the Python module for a move in each OBF line of standard input."""

import sys

import othello

CELLS = {"X": 1, "O": -1, "-": 0}

othello.seconds_per_move = 90
for line in sys.stdin:
    cells = [CELLS[letter] for letter in line[:64]]
    board = [cells[start : start + 8] for start in range(0, 64, 8)]
    row, column = othello.next_move(board, CELLS[line[65]])
    print(f"move {'abcdefgh'[column]}{row + 1}")
