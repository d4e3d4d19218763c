"""Times every interface and command, prints Markdown tables, and fails if a goal is missed.

`make benchmark` builds what this needs and runs it.
"""

import argparse
import tempfile
from pathlib import Path

import commands
import moves
from lab import Lab

TABLES = {
    "moves": moves.report,
    "fixed": commands.report_fixed,
    "growing": commands.report_growing,
}


def main() -> None:
    """Print the tables that the command line asks for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=TABLES, help="print one table")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="outflank-") as folder:
        lab = Lab(Path(folder))
        for name in [arguments.only] if arguments.only else TABLES:
            TABLES[name](lab)
    if lab.misses:
        raise SystemExit("\nMissed:\n" + "\n".join(lab.misses))
    print("\nEvery goal is met.")


if __name__ == "__main__":
    main()
