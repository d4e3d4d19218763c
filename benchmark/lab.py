"""Running commands in a scratch folder, and measuring what they cost."""

from __future__ import annotations

import os
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parent.parent
#: Ten times the job may cost this many times as much. The margin is for noise.
MOST_GROWTH = 12


class Cost(NamedTuple):
    """Seconds, and the peak memory of the largest process."""

    wall: float
    cpu: float
    megabytes: float


def combined(average: Callable[[Sequence[float]], float], costs: Sequence[Cost]) -> Cost:
    """Return the average of each figure."""
    return Cost(*map(average, zip(*costs)))


class Lab:
    """A scratch folder. Commands name the checkout as $CHECKOUT, and find its outflank."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.misses: list[str] = []
        self.environment = {
            **os.environ,
            "CHECKOUT": str(CHECKOUT),
            "PATH": f"{CHECKOUT / 'build'}:{os.environ['PATH']}",
            "PYTHONPATH": str(CHECKOUT / "build/python"),
        }
        self.run('cc -O2 -o meter "$CHECKOUT/benchmark/meter.c"')

    def write(self, name: str, text: str) -> str:
        """Write a file, and return its name."""
        (self.folder / name).write_text(text)
        return name

    def run(self, script: str) -> str:
        """Return what a shell script prints. If it fails, the benchmark ends with its message."""
        done = subprocess.run(
            ["sh", "-ec", script],
            cwd=self.folder,
            env=self.environment,
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise SystemExit(f"{script}\nfailed:\n{done.stdout[-500:]}{done.stderr}")
        return done.stdout

    def measure(self, template: str) -> tuple[Cost, str]:
        """Run a script, and return the cost of its command that follows METER, and the output."""
        with tempfile.NamedTemporaryFile("r", dir=self.folder) as report:
            printed = self.run(template.replace("METER", f"./meter {shlex.quote(report.name)}"))
            wall, cpu, kilobytes = map(float, report.read().split())
        return Cost(wall, cpu, kilobytes / 1024), printed

    def expect(self, is_met: bool, miss: str) -> None:
        """Note a goal that is not met."""
        if not is_met:
            self.misses.append(miss)

    def growth(self, name: str, costs: Sequence[Cost]) -> list[str]:
        """Return the cells for a small, a usual and a tenfold job, and judge the last."""
        _, usual, tenfold = costs
        self.expect(tenfold.cpu <= MOST_GROWTH * usual.cpu, f"{name}: time outgrows the job")
        self.expect(tenfold.megabytes <= 10 * usual.megabytes, f"{name}: memory outgrows the job")
        return [
            *(duration(cost.cpu) for cost in costs),
            f"{tenfold.cpu / usual.cpu:.1f}",
            f"{usual.megabytes:.0f}, {tenfold.megabytes:.0f}",
        ]


def duration(seconds: float) -> str:
    """Return a time to about three figures."""
    return f"{seconds:.2f} s" if seconds >= 0.9995 else f"{1000 * seconds:.3g} ms"


def print_row(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(words: Sequence[str], figures: Sequence[str]) -> None:
    """Start a Markdown table whose columns hold words and then figures."""
    print()
    print_row(*words, *figures)
    print("|" + "---|" * len(words) + "--:|" * len(figures))
