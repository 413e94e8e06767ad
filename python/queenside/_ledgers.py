"""The ledger of a count: the one that is given, or for a long count one in the user's state folder."""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Literal, SupportsIndex

from . import _core
from ._arguments import Settings, path_of, whole
from ._warning import warn

Path = str | os.PathLike[str]


def named(ledger: Path | Literal[False] | None) -> Path | None:
    return None if ledger is False or ledger is None else path_of(ledger, "ledger")


def plan_number(plan: SupportsIndex | None) -> int | None:
    return None if plan is None else whole(plan, "plan")


def job_of(puzzle: _core.Board, plan: SupportsIndex | None, ledger: Path | None, settings: Settings) -> _core.Job:
    """The job in the given plan, or in the one that the command would take."""
    return _core.Job(puzzle, plan_number(plan), ledger, settings)


@contextmanager
def open_ledger(path: Path, job: _core.Job) -> Iterator[_core.Ledger]:
    with closing(_core.Ledger(path, job)) as ledger:
        for warning in ledger.warnings():
            warn(warning)
        yield ledger


@contextmanager
def own_ledger(job: _core.Job, settings: Settings) -> Iterator[_core.Ledger | None]:
    """None if the job is short, or there is no place for it. If the block ends well, it goes unless it is evidence."""
    # Bad options are refused before a file is made.
    job.count_units([], settings)
    try:
        path = job.own_ledger(settings)
        ledger = None if path is None else _core.Ledger(path, job)
    except (OSError, ValueError) as error:
        warn(f"this count keeps no ledger: {error}")
        path = ledger = None
    if path is None or ledger is None:
        yield None
        return
    with closing(ledger):
        for warning in ledger.warnings():
            warn(warning)
        if ledger.is_finished():
            warn(f"nothing is counted now: the total comes from {path}; to count afresh, move it or give ledger=False")
        else:
            warn(f"this is a long count, so it keeps its work in {path}; the same count resumes from it")
        yield ledger
        try:
            remark = ledger.remove_unless_evidence()
        except OSError as error:
            # The total is right all the same.
            remark = str(error)
        if remark is not None:
            warn(remark)


@contextmanager
def temporary_ledger(job: _core.Job) -> Iterator[_core.Ledger]:
    """For a cluster's count that keeps no ledger. It stays only after a dispute, whose error names it."""
    folder = tempfile.mkdtemp(prefix="queenside-")
    is_disputed = False
    try:
        with open_ledger(os.path.join(folder, "ledger"), job) as ledger:
            yield ledger
    except _core.DisputeError:
        is_disputed = True
        raise
    finally:
        if not is_disputed:
            shutil.rmtree(folder, ignore_errors=True)


def total_of(ledger: _core.Ledger) -> int:
    total = ledger.total()
    for remark in ledger.remarks():
        warn(remark)
    return total


def count_without(
    ledger: Path | None, puzzle: _core.Board, plan: SupportsIndex | None, settings: Settings
) -> int | None:
    """The count of a puzzle that needs no ledger. One that is begun goes on all the same."""
    if (ledger is not None and os.path.exists(ledger)) or plan_number(plan) not in (None, 1):
        return None
    total = _core.count_if_few(puzzle, settings)
    if total is not None and ledger is not None:
        warn(f"the exact search counted this puzzle at once, so no ledger was written to {ledger}")
    return total
