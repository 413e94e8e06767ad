"""Grading a function, as `queens grade` does, but in this process."""

from __future__ import annotations

import contextlib
import inspect
import json
import os
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice
from typing import SupportsIndex

from . import _core
from ._arguments import seconds, whole

_SIZES = range(1, 10)
_TIME_LIMIT = 5.0
_MOST_SIZES = 1_000_000


@dataclass(frozen=True)
class Mark:
    """What `grade` finds of a function. It is true for a pass, and prints as a line of `queens grade`."""

    first_wrong_n: int | None
    mistake: str | None
    """Its name in the lesson, if the answers betray one."""
    detail: str

    def __bool__(self) -> bool:
        return self.first_wrong_n is None

    def __repr__(self) -> str:
        return f"pass: {self.detail}" if self else f"fail at N = {self.first_wrong_n}: {self.detail}"


class _Late(BaseException):
    """Ends a call at its time limit. A student's `except Exception` does not catch it."""


def _within(limit: float, work: Callable[[], str]) -> str:
    """Python has no other way to interrupt a call on every system and thread."""
    # Here, so that no other user of the package loads it.
    import ctypes

    thread, ended = ctypes.c_ulong(threading.get_ident()), threading.Event()

    def interrupt() -> None:
        # Again and again, for code that catches everything.
        wait = limit
        while not ended.wait(wait):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_Late))
            wait = 0.1

    watcher = threading.Thread(target=interrupt, daemon=True)
    try:
        try:
            watcher.start()
            return work()
        finally:
            ended.set()
            watcher.join()
    except _Late:
        ended.set()
        return json.dumps({"stopped": f"no answer in {limit:g} s"})


def examine(
    function: Callable[[int], object],
    n: SupportsIndex | Iterable[SupportsIndex] | None,
    all: bool,
    unique: bool,
    time_limit: float | None,
) -> Mark:
    given = _SIZES if n is None else n if isinstance(n, Iterable) else [n]
    sizes = sorted({whole(size, "n") for size in islice(given, _MOST_SIZES + 1)})
    limit = _TIME_LIMIT if time_limit is None else seconds(time_limit, "time_limit")
    code = getattr(inspect.unwrap(function), "__code__", None)
    path, reply = getattr(code, "co_filename", ""), _core.caller().reply

    def ask(size: int) -> str:
        return _within(limit, lambda: reply(function, size, path, (Exception, SystemExit)))

    with open(os.devnull, "w", encoding="utf-8") as null, contextlib.redirect_stdout(null):
        flaw = _core.examine(ask, sizes, all, unique)
    if flaw:
        return Mark(*flaw)
    is_range = len(sizes) > 1 and sizes[-1] - sizes[0] == len(sizes) - 1
    return Mark(None, None, f"N = {sizes[0]} to {sizes[-1]}" if is_range else f"N = {', '.join(map(str, sizes))}")
