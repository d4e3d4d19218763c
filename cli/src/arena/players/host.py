"""Serves a Python homework module to the arena, which runs: host.py MODULE.py SEED.

The protocol is that of hosted.rs. A module that does not load leaves its error on standard error.
"""

# Whatever a player raises, `SystemExit` included, is its fault and has to be reported.
# ruff: noqa: BLE001

from __future__ import annotations

import builtins
import importlib.machinery
import importlib.util
import json
import operator
import os
import random
import reprlib
import sys
import time
import traceback
from collections.abc import Callable
from typing import Any


def load(path: str) -> Callable[..., Any]:
    folder, file = os.path.split(path)
    name = os.path.splitext(file)[0]
    os.chdir(folder)
    sys.argv = [path]
    sys.path[0] = folder
    loader = importlib.machinery.SourceFileLoader(name, path)
    spec = importlib.util.spec_from_file_location(name, path, loader=loader)
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules.setdefault(name, module)
    try:
        loader.exec_module(module)
    except BaseException as error:
        frames = error.__traceback__
        while frames and frames.tb_frame.f_code.co_filename != path:
            frames = frames.tb_next
        message = "".join(traceback.format_exception(type(error), error, frames))
        sys.exit(message.replace(folder + os.sep, ""))
    next_move: Callable[..., Any] | None = getattr(module, "next_move", None)
    if not callable(next_move):
        sys.exit(f"{file} has no function next_move(b, who)")
    return next_move


def describe(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"called exit({error.code!r})"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = f"{os.path.basename(frame.filename)}, line {frame.lineno}"
    return f"raised {type(error).__name__} in {place}: {error}".rstrip(": ")


def read_move(move: Any) -> dict[str, Any]:  # noqa: ANN401 (a player may return anything)
    try:
        row, column = map(operator.index, move)
    except (TypeError, ValueError):
        return {"illegal": f"returned {reprlib.repr(move)}, not a row and a column"}
    if (row, column) == (-1, -1):
        return {"illegal": "passed although it had a move"}
    return {"square": [max(-(2**31), min(number, 2**31)) for number in (row, column)]}


def reply_to(request: dict[str, Any], next_move: Callable[..., Any]) -> dict[str, Any]:
    cells = [(request["black"] >> at & 1) - (request["white"] >> at & 1) for at in range(64)]
    board = [cells[at : at + 8] for at in range(0, 64, 8)]
    start = time.monotonic()
    try:
        answer = read_move(next_move(board, 1 if request["black_moves"] else -1))
    except BaseException as error:
        answer = {"crash": describe(error)[:200].encode(errors="replace").decode()}
    return {"seconds": time.monotonic() - start, "answer": answer}


def main() -> None:
    path, seed = sys.argv[1:]
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    # At the end of its file `input` would raise an error. This is a user who presses Enter.
    builtins.input = lambda *prompt: ""
    random.seed(int(seed))
    next_move = load(path)
    original = os.getpid()
    print("ready", file=replies, flush=True)
    for line in requests:
        reply = reply_to(json.loads(line), next_move)
        if os.getpid() != original:
            os._exit(0)
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
