"""The same endings through every interface that chooses a move."""

from __future__ import annotations

import os
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from statistics import mean

from lab import Cost, Lab, combined, print_heading, print_row

SIZES = (1, 10, 100)
#: Twenty squares are then empty. Every interface solves that, so all do the same work.
MOVES_PLAYED = 40
#: The interface that the others are set beside: the program, choosing a move in a game.
BASELINE = "`gtp`"
#: These have to reach this share of its speed.
LIBRARIES, LEAST_SPEED = ("Static library", "Shared library", "Hand-in"), 0.95

# The time is the longest that the C entry takes, and is never reached.
ENGINE = "--threads 1 --time 28"
PYTHON = shlex.quote(sys.executable)
#: Each interface's script, and the pattern of an answer in its output.
INTERFACES = {
    BASELINE: (f"METER outflank gtp {ENGINE} < gtp", r"= [a-h][1-8]"),
    "`solve`": (f"METER outflank solve obf {ENGINE}", "exact"),
    # The end of its input would cut NBoard's searches short, so that waits for the last answer.
    "`nboard`": (
        "rm -f finished; mkfifo finished; cat nboard finished |"
        f" METER outflank nboard {ENGINE} | {{ grep -m $(wc -l < obf) ===; : > finished; }}",
        "===",
    ),
    "Static library": ("METER ./static < obf", "move [a-h]"),
    "Shared library": ("METER ./shared < obf", "move [a-h]"),
    "Hand-in": ("METER ./hand-in < obf", "move [a-h]"),
    "Python": (f'METER {PYTHON} -B "$CHECKOUT/benchmark/mover.py" < obf', "move [a-h]"),
}


def build(lab: Lab) -> None:
    """Link the C caller three ways, with no optimisation, as the handout does."""
    caller = '-I"$CHECKOUT/framework" -I"$CHECKOUT/include" "$CHECKOUT/benchmark/mover.c"'
    lab.run(f'cc -o static {caller} "$CHECKOUT/build/libteamAB.a"')
    lab.run(f'cc -o shared {caller} "$CHECKOUT/build/libteamAB.so"')
    lab.run(f'cc -o hand-in {caller} "$CHECKOUT/build/submission/teamAB.c"')


def endings(lab: Lab) -> list[str]:
    """Return games of the engine against itself, cut where the side to move has a choice."""
    players = "outflank:depth=2 outflank:depth=3"
    lab.run(f"outflank match {players} --games {2 * max(SIZES)} -j 1 --out endings")
    games = lab.run("outflank convert endings/games.jsonl --to transcript").split()
    cut = [game[: 2 * MOVES_PLAYED] for game in games if len(game) > 2 * MOVES_PLAYED]
    name = lab.write("cut", "\n".join(cut))
    answers = lab.run(f"outflank solve {name} --depth 1 --all-moves --json").splitlines()
    return [game for game, answer in zip(cut, answers) if answer.count('"move"') > 2]


def write_inputs(lab: Lab, games: list[str]) -> None:
    """Write the endings in each interface's language."""
    lab.write("cut", "\n".join(games))
    positions = lab.run("outflank convert cut --to obf | tee obf").splitlines()
    records = lab.run("outflank convert cut --to ggf").splitlines()
    lab.write("nboard", "".join(f"set game {record}\ngo\n" for record in records))
    gtp = ""
    for record, position in zip(records, positions):
        plays = re.findall(r"\b([BW])\[([a-h][1-8])", record)
        gtp += "clear_board\n" + "".join(f"play {side} {square}\n" for side, square in plays)
        gtp += f"genmove {'B' if position[65] == 'X' else 'W'}\n"
    lab.write("gtp", gtp)


def race(lab: Lab, size: int) -> dict[str, Cost]:
    """Run all interfaces at once on one core, where a busy machine slows them alike."""

    def run(name: str) -> Cost:
        os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])
        script, answer = INTERFACES[name]
        cost, printed = lab.measure(script)
        if len(re.findall(answer, printed)) != size:
            raise SystemExit(f"{name} did not answer {size} positions:\n{printed}")
        return cost

    with ThreadPoolExecutor(len(INTERFACES)) as pool:
        return dict(zip(INTERFACES, pool.map(run, INTERFACES)))


def report(lab: Lab) -> None:
    """Print the table of interfaces."""
    build(lab)
    games = endings(lab)
    means = []
    for size in SIZES:
        # Endings differ widely in cost, so a smaller job is the mean of ten different ones.
        runs = []
        for start in range(0, max(SIZES), max(size, max(SIZES) // 10)):
            write_inputs(lab, games[start : start + size])
            runs.append(race(lab, size))
        means.append({name: combined(mean, [run[name] for run in runs]) for name in INTERFACES})
    sizes = [f"{size} ending{'s' * (size > 1)}" for size in SIZES]
    print_heading(["Interface"], [*sizes, "Growth", "MB", "Speed"])
    for name in INTERFACES:
        speed = means[-1][BASELINE].cpu / means[-1][name].cpu
        lab.expect(name not in LIBRARIES or speed >= LEAST_SPEED, f"{name}: too slow")
        print_row(name, *lab.growth(name, [costs[name] for costs in means]), f"{speed:.0%}")
