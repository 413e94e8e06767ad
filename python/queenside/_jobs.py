"""Counting, listing and solving. Each takes a size, or a `Board` to complete."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Literal, SupportsIndex

from . import _core
from ._arguments import Settings, name_of, seed_or_fresh, whole
from ._board import Board, as_puzzle
from ._memory import fewest_solutions, refuse_past_room

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray

Symmetry = Literal["half", "quarter"]

_ONLY_APPROXIMATE = range(33, 129)


def _turn(symmetry: Symmetry | None, unique: bool) -> str | None:
    if symmetry is not None and unique:
        raise ValueError("give symmetry or unique, not both")
    return None if symmetry is None else name_of(symmetry, "symmetry")


def job_of(
    puzzle: _core.Board, plan: SupportsIndex | None, ledger: str | os.PathLike[str] | None, settings: Settings
) -> _core.Job:
    """The job in the given plan, or in the one that the command would take."""
    return _core.Job(puzzle, None if plan is None else whole(plan, "plan"), ledger, settings)


def open_ledger(path: str | os.PathLike[str], job: _core.Job) -> closing[_core.Ledger]:
    ledger = _core.Ledger(path, job)
    for warning in ledger.warnings():
        warnings.warn(warning, stacklevel=3)
    return closing(ledger)


def total_of(ledger: _core.Ledger) -> int:
    total, doubt = ledger.total(), ledger.doubt()
    if doubt:
        warnings.warn(doubt, stacklevel=3)
    return total


def count_without(
    ledger: str | os.PathLike[str] | None, puzzle: _core.Board, plan: SupportsIndex | None, settings: Settings
) -> int | None:
    """The count of a puzzle that needs no ledger. One that is begun goes on all the same."""
    if (ledger is not None and os.path.exists(ledger)) or (plan is not None and whole(plan, "plan") != 1):
        return None
    total = _core.count_if_few(puzzle, settings)
    if total is not None and ledger is not None:
        warnings.warn(
            f"the exact search counted this puzzle at once, so no ledger was written to {ledger}", stacklevel=3
        )
    return total


def count(
    n: SupportsIndex | Board,
    *,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    threads: SupportsIndex | None = None,
    engine: Literal["auto", "stars", "join", "walk", "backtrack"] = "auto",
    device: str = "auto",
    plan: SupportsIndex | None = None,
    memory: SupportsIndex | None = None,
    ledger: str | os.PathLike[str] | None = None,
    progress: Callable[[float], object] | None = None,
    time_limit: float | None = None,
) -> int:
    """The number of solutions of size `n`, up to 32, or of completions of a puzzle.

    `unique` counts up to rotation and reflection, and `symmetry` only what a "half" or a "quarter" turn leaves as it
    is. `threads` is all cores by default, and `memory` caps their bytes. `ledger` is the file of
    `queens count --ledger`, with which the same call resumes. `progress` is called with the share that is done, from
    0 to 1. After `time_limit` seconds, TimeoutError is raised.

    `device` is "cpu", "cuda" for every NVIDIA card, some cards as in "cuda:0,2", or "auto" for the cards where they
    are the faster. A card that fails raises OSError.

    `plan` is 1, or for an empty board 2, which is the faster for large ones. By default a ledger keeps its own,
    a new ledger has plan 1 unless `device` names cards, and a count without one takes the fastest.
    """
    puzzle = as_puzzle(n, unique)
    settings = Settings(threads, engine=engine, device=device, memory=memory, time_limit=time_limit, progress=progress)
    if (turn := _turn(symmetry, unique)) is not None:
        if (ledger, plan, engine, device) != (None, None, "auto", "auto"):
            raise ValueError("symmetry has a search of its own, which takes no ledger, plan, engine or device")
        return _core.count_symmetric(puzzle, turn, settings)
    if puzzle.is_empty() and puzzle.size() in _ONLY_APPROXIMATE:
        raise ValueError(f"size {puzzle.size()} is too large to count: the limit is 32; approximate_count goes to 128")
    if ledger is None and plan is None:
        return _core.count(puzzle, bool(unique), settings)
    quiet = Settings(threads, engine=engine, device=device, memory=memory)
    if ledger is not None and (few := count_without(ledger, puzzle, plan, quiet)) is not None:
        return few
    job = job_of(puzzle, plan, ledger, quiet)
    if ledger is None:
        total = job.count(settings)
    else:
        # Bad options are refused before a file is made.
        job.count_units([], quiet)
        with open_ledger(ledger, job) as book:
            book.count_missing(settings)
            total = total_of(book)
    return job.unique(total, Settings(threads, time_limit=time_limit)) if unique else total


def solutions(
    n: SupportsIndex | Board,
    *,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    threads: SupportsIndex | None = None,
    time_limit: float | None = None,
) -> Iterator[list[int]]:
    """Every solution of size `n`, up to 32, or every completion of a puzzle: lazily, in the order of `queens list`.

    `unique` keeps the least of each class under rotation and reflection, and `symmetry` those that a "half" or a
    "quarter" turn leaves as they are. Once `time_limit` seconds have passed since this call, the iterator raises
    TimeoutError.
    """
    settings = Settings(threads, time_limit=time_limit)
    return _core.Solutions(as_puzzle(n, unique), bool(unique), _turn(symmetry, unique), settings)


def solutions_array(
    n: SupportsIndex | Board,
    *,
    unique: bool = False,
    symmetry: Symmetry | None = None,
    limit: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    time_limit: float | None = None,
) -> NDArray[numpy.int32]:
    """As `solutions`, or the first `limit` of them, as one NumPy array with a row for each. It needs NumPy."""
    import numpy

    puzzle, most = as_puzzle(n, unique), 2**63 - 1 if limit is None else whole(limit, "limit")
    settings, size = Settings(threads, time_limit=time_limit), puzzle.size()
    source = _core.Solutions(puzzle, bool(unique), _turn(symmetry, unique), settings)
    if puzzle.is_empty() and symmetry is None:
        refuse_past_room(min(most, fewest_solutions(size) // (8 if unique else 1)), 4 * size)
    rows, columns = 0, bytearray()
    while rows < most:
        taken, chunk = source.packed(min(most - rows, 1 + (1 << 20) // (size + 1)))
        if taken == 0:
            break
        rows += taken
        refuse_past_room(rows, 4 * size)
        columns += chunk
    return numpy.frombuffer(columns, numpy.int32).reshape(rows, size)


def solve(
    n: SupportsIndex | Board,
    *,
    random: bool = False,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = None,
    time_limit: float | None = None,
) -> Board | None:
    """One solution of size `n`, up to 100,000,000, or one completion of a puzzle; None if there is provably none.

    With `random` or a `seed` it is a random one, and a seed gives the board that `queens solve --random --seed` does.
    Some are likelier than others; `sample` draws them evenly. After `time_limit` seconds, TimeoutError is raised.
    """
    checked_seed = seed_or_fresh(seed) if random or seed is not None else None
    solution = _core.solve(as_puzzle(n), checked_seed, Settings(threads, time_limit=time_limit))
    return None if solution is None else Board._wrap(solution)
