"""Every command on a small job, a usual one and ten times that."""

from __future__ import annotations

import json
import re
import shlex
import sys
from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from lab import Lab, combined, duration, print_heading, print_row

#: A figure is the median of this many runs.
ROUNDS = 3
LONGEST_START = 0.010
QUICK = "--depth 6 --threads 1"
PYTHON = shlex.quote(sys.executable)
SELF_PLAY = "outflank train selfplay --seed 1 --depth 2 --exact 10"
FITTING = "--threads 1 --out out"


def event(lab: Lab, games: int) -> str:
    """Make the folder of a match, whose games repeat after the first thousand."""
    lab.run("outflank match team20 team21 --games 1000 -j 1 --out played; mkdir -p event")
    settings = json.loads((lab.folder / "played/event.json").read_text())
    settings["format"]["games"] = games
    lab.write("event/event.json", json.dumps(settings))
    played = lab.run("cat played/games.jsonl").splitlines()
    records = ({**json.loads(played[n % len(played)]), "game": n + 1} for n in range(games))
    lab.write("event/games.jsonl", "".join(json.dumps(record) + "\n" for record in records))
    return "event"


def midgames(lab: Lab, count: int) -> str:
    """Write positions from move 20 to move 39 of such games."""
    games = lab.run(f"outflank convert {event(lab, count)}/games.jsonl --to transcript").split()
    return lab.write("midgames", "\n".join(g[: 40 + n % 20 * 2] for n, g in enumerate(games)))


def typing(lab: Lab, games: int) -> str:
    """Write the input of someone who tries every square in turn, and so finishes each game."""
    squares = "".join(f"{column}{row}\n" for row in range(1, 9) for column in "abcdefgh")
    return lab.write("typing", (squares * 12 + "new\n") * games)


def teams(lab: Lab, count: int) -> str:
    """Write copies of team 21, each under its own name."""
    names = [f"team{100 + number}" for number in range(count)]
    for suffix in ".c", ".h":
        text = lab.run(f'cat "$CHECKOUT/framework/team21{suffix}"')
        for name in names:
            lab.write(name + suffix, text.replace("team21", name))
    return " ".join(f"{name}.c" for name in names)


def long_team(lab: Lab, functions: int) -> str:
    """Write team 21 with this many more functions."""
    text = lab.run('cp "$CHECKOUT/framework/team21.h" .; cat "$CHECKOUT/framework/team21.c"')
    more = (f"int team21Part{n}(int x) {{ return x * {n} % 7; }}\n" for n in range(functions))
    return lab.write("team21.c", text + "".join(more))


def python_player(lab: Lab, _: int) -> str:
    """Write a homework player that makes its first legal move."""
    return lab.write(
        "first.py",
        "import othello\n"
        "def next_move(b, who):\n"
        "    squares = ((i, j) for i in range(8) for j in range(8) if b[i][j] == 0)\n"
        "    return next(s for s in squares if othello.move(b, *s, who))\n",
    )


def framework(lab: Lab, _: int) -> str:
    """Build the C framework with its two teams."""
    lab.run('cc -o reversi "$CHECKOUT"/framework/*.c')
    return "./reversi"


def shard(lab: Lab, games: int) -> str:
    """Make a shard of self-play."""
    lab.run(f"{SELF_PLAY} --games {games} --out shard{games}")
    return f"shard{games}/1.shard"


class Job(NamedTuple):
    """A row of the table. In its command N is the size, and INPUT what `prepare` returns."""

    name: str
    unit: str
    small: int
    usual: int
    command: str
    prepare: Callable[[Lab, int], str] = lambda _lab, _size: ""


MATCH = "outflank match --games N -j 1 --out out"
SERVER = "outflank {0} --depth 1 --threads 1"
JOBS = [
    Job("`solve --depth 6`", "positions", 1, 1000, f"outflank solve INPUT {QUICK}", midgames),
    Job("`play`", "games", 1, 20, "outflank play --seed 1 --threads 1 < INPUT", typing),
    Job(
        "`analyze --depth 6 --html`",
        "games",
        1,
        20,
        f"outflank analyze INPUT/games.jsonl {QUICK} --html out",
        event,
    ),
    Job(
        "`convert` from `games.jsonl`",
        "games",
        1,
        10_000,
        "outflank convert INPUT/games.jsonl --to pgn",
        event,
    ),
    Job(
        "*Python's `json.tool`, same file*",
        "games",
        1,
        10_000,
        f"{PYTHON} -m json.tool --json-lines --compact INPUT/games.jsonl",
        event,
    ),
    Job("`match`, C teams", "games", 2, 200, f"{MATCH} team20 team21"),
    Job(
        "*The framework, same teams*",
        "games",
        2,
        200,
        "sh -c 'for _ in $(seq N); do INPUT; done'",
        framework,
    ),
    Job(
        "`match`, Python player",
        "games",
        2,
        6,
        f"env PYTHON={PYTHON} {MATCH} INPUT random",
        python_player,
    ),
    Job("`match`, GTP engine", "games", 2, 20, f"{MATCH} 'gtp:{SERVER.format('gtp')}' random"),
    Job(
        "`match`, NBoard engine",
        "games",
        2,
        20,
        f"{MATCH} 'nboard:depth=1:{SERVER.format('nboard')}' random",
    ),
    Job("`tournament`, C teams", "teams", 2, 14, "outflank tournament -j 1 --out out INPUT", teams),
    Job("`merge`, with its report", "games", 2, 10_000, "outflank merge INPUT --out out", event),
    Job("`check`", "functions", 1, 100, "outflank check INPUT", long_team),
    Job("`openings --depth 6`", "openings", 1, 100, "outflank openings --depth 6 --count N"),
    Job("`train selfplay`", "games", 1, 200, f"{SELF_PLAY} --games N --out out"),
    Job("`train fit`", "games", 50, 200, f"outflank train fit INPUT --epochs 1 {FITTING}", shard),
    Job(
        "`train calibrate`",
        "games",
        50,
        200,
        f"outflank train calibrate INPUT --positions N --depth 4 --exact 14 {FITTING}",
        shard,
    ),
    Job(
        "`train ordering`",
        "games",
        50,
        200,
        f"outflank train ordering INPUT --positions N --depth 2 --exact 12 {FITTING}",
        shard,
    ),
    Job(
        "`train book`",
        "positions",
        1,
        200,
        f"outflank train book --positions N --depth 12 {FITTING}",
    ),
]

#: Commands that have one size, after a program that does nothing.
FIXED = [
    "true",
    "outflank --version",
    "outflank --help",
    "outflank completions bash",
    "outflank manual --out out",
    "outflank perft 10",
]


def report_fixed(lab: Lab) -> None:
    """Print the table of commands that have one size."""
    print_heading(["Command"], ["Wall", "CPU", "MB"])
    for command in FIXED:
        cost = combined(
            median, [lab.measure(f"rm -rf out; METER {command}")[0] for _ in range(7 * ROUNDS)]
        )
        lab.expect("--version" not in command or cost.wall < LONGEST_START, f"{command}: too slow")
        print_row(f"`{command}`", duration(cost.wall), duration(cost.cpu), f"{cost.megabytes:.0f}")


def report_growing(lab: Lab) -> None:
    """Print the table of commands whose job has a size."""
    print_heading(["Command", "Small, usual"], ["Small", "Usual", "Tenfold", "Growth", "MB"])
    for job in JOBS:
        costs = []
        for size in job.small, job.usual, 10 * job.usual:
            command = re.sub(r"\bN\b", str(size), job.command)
            script = "rm -rf out; METER " + command.replace("INPUT", job.prepare(lab, size))
            costs.append(
                combined(median, [lab.measure(f"{script} > /dev/null")[0] for _ in range(ROUNDS)])
            )
        print_row(job.name, f"{job.small}, {job.usual:,} {job.unit}", *lab.growth(job.name, costs))
