"""Hands units out through Dask, and records the answers. The driver alone writes the ledger."""

from __future__ import annotations

import os
import queue
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsIndex

from .. import _core
from .._arguments import Settings
from .._board import Board, as_puzzle
from .._jobs import count_without, job_of, open_ledger, total_of
from ._batches import Batch, Batches
from ._cards import have_a_card_each, suits_cards

if TYPE_CHECKING:
    from distributed import Client, Future

Answer = tuple[list[str], float]

# Dask gives up on a task once a few workers have died under it. It is submitted this often in all.
_ATTEMPTS = 5

# An adaptive cluster wants a thread for each five seconds of known work, so this much a thread lets it grow fourfold.
_QUEUED_SECONDS = 20

# The most batches that are out only for that purpose.
_MOST_SPARE = 2000

# A pace needs this share of the work, or about five minutes of it, as in a ledger's status.
_TRUSTED_SHARE, _TRUSTED_COST = 0.002, 300.0

# How often the workers are counted and progress is reported.
_TICK_SECONDS = 0.5


class ClusterError(RuntimeError):
    """The cluster cannot finish the count. What it did finish is in the ledger."""


class Progress(NamedTuple):
    """How far a count has come."""

    done: int
    units: int
    share: float
    """Of the work, from 0 to 1, by expected cost."""
    seconds_left: float | None
    """None until enough real work is done to tell."""
    threads: int
    """Those of all the workers that are there now. A worker that counts on its card has one."""


def count(
    client: Client,
    n: SupportsIndex | Board,
    *,
    ledger: str | os.PathLike[str] | None = None,
    plan: SupportsIndex | None = None,
    device: Literal["auto", "cpu", "cuda"] = "auto",
    unique: bool = False,
    progress: Callable[[Progress], object] | None = None,
    time_limit: float | None = None,
) -> int:
    """As `queenside.count`, on the workers of a Dask client. They may join and leave, and need no shared disk.

    With a `ledger`, the same call resumes, and so does `queens count --ledger`. For a new ledger of a large board,
    give `plan=2`.

    With `device="cuda"` each worker counts on the first card that it can see. "auto" does so for a large empty board,
    if each of the workers that are there at the start has a card of its own.
    """
    if not hasattr(client, "nthreads"):
        raise TypeError(f"client must be a Dask Client, not {type(client).__name__}")
    puzzle, limit = as_puzzle(n, unique), Settings(time_limit=time_limit).time_limit
    if device not in ("auto", "cpu", "cuda"):
        raise ValueError(
            'on a cluster the device is "auto", "cpu" or "cuda"; CUDA_VISIBLE_DEVICES gives a worker its card'
        )
    # The driver's own cards have no say.
    job = job_of(puzzle, plan, ledger, own := Settings(device="cuda" if device == "cuda" else "cpu"))
    if device == "cuda" and job.plan() != 2:
        raise ValueError("a card counts only empty boards, in plan 2")
    if (few := count_without(ledger, puzzle, plan, own)) is not None:
        return few
    if device == "auto":
        allows_cards = suits_cards(puzzle) and (job.plan() == 2 or (plan is None and ledger is None))
        if allows_cards and have_a_card_each(client):
            job = job_of(puzzle, 2, ledger, own)
        else:
            device = "cpu"
    with ExitStack() as stack:
        if ledger is None:
            ledger = os.path.join(stack.enter_context(tempfile.TemporaryDirectory()), "ledger")
        book = stack.enter_context(open_ledger(ledger, job))
        _Driver(client, puzzle, job, book, device).run(progress, limit)
        total = total_of(book)
    return job.unique(total, Settings()) if unique else total


def _make_task(header: str, puzzle: _core.Board, device: str) -> Callable[[list[int]], Answer]:
    n = puzzle.size()
    queens, blocked = (
        [f"{row},{column}" for row, column in squares] for squares in (puzzle.queens(), puzzle.blocked())
    )

    # A worker of an earlier release knows no devices, and can still count on its processor.
    options = {} if device == "cpu" else {"device": device}

    # A local function travels as code, so the scheduler needs no package, and a worker can say that it has none.
    def queenside_units(units: list[int]) -> Answer:
        from distributed import get_worker

        try:
            from queenside.cluster._worker import count_batch

            return count_batch(header, n, queens, blocked, units, **options)
        except ImportError as error:
            cause = f'lacks the package ({error}); install "queenside[cluster]" on every worker'
        except RuntimeError as error:
            cause = str(error)
        raise RuntimeError(f"the worker {get_worker().address} {cause}")

    return queenside_units


class _Driver:
    def __init__(self, client: Client, puzzle: _core.Board, job: _core.Job, book: _core.Ledger, device: str) -> None:
        costs, missing = job.costs(), book.missing()
        self._client, self._book, self._task = client, book, _make_task(job.header(), puzzle, device)
        self._is_on_cards = device != "cpu"
        self._batches = Batches(missing, costs, job.batch_end if self._is_on_cards else None)
        self._running: dict[Future[Answer], Batch] = {}
        self._cost_out = 0.0
        self._ended: queue.SimpleQueue[Future[Answer]] = queue.SimpleQueue()
        self._units, self._done = len(costs), len(costs) - len(missing)
        self._cost = sum(costs)
        self._costs, self._is_puzzle = costs, not puzzle.is_empty()
        self._cost_left, self._cost_timed = sum(costs[unit] for unit in missing), 0.0

    def run(self, progress: Callable[[Progress], object] | None, time_limit: float | None) -> None:
        began, next_tick, threads = time.monotonic(), 0.0, 0
        try:
            while self._batches or self._running:
                seconds = time.monotonic() - began
                if time_limit is not None and seconds > time_limit:
                    raise TimeoutError("the time limit passed before the end")
                if seconds >= next_tick:
                    next_tick, threads = seconds + _TICK_SECONDS, self._count_threads()
                    if progress:
                        progress(self._progress(seconds, threads))
                self._submit(threads)
                self._collect()
            if progress:
                progress(self._progress(time.monotonic() - began, threads))
        finally:
            for future in self._running:
                future.release()

    def _progress(self, seconds: float, threads: int) -> Progress:
        left = self._cost_left if self._done < self._units else 0.0
        is_trusted = self._cost_timed >= min(_TRUSTED_SHARE * self._cost, _TRUSTED_COST)
        seconds_left = seconds * left / self._cost_timed if is_trusted else (None if left else 0.0)
        return Progress(self._done, self._units, max(0.0, 1 - left / self._cost), seconds_left, threads)

    def _count_threads(self) -> int:
        if self._client.status != "running":
            raise ClusterError("the connection to the scheduler is lost")
        try:
            threads: Any = self._client.nthreads()
        except (OSError, AttributeError, CancelledError) as error:
            raise ClusterError("the connection to the scheduler is lost") from error
        return len(threads) if self._is_on_cards else int(sum(threads.values()))

    def _submit(self, threads: int) -> None:
        batches: list[Batch] = []
        # One batch waits for each that runs, and more while they are short of the work that makes a cluster grow.
        least, wanted_cost = 2 * threads + 4, self._batches.cost_of(_QUEUED_SECONDS * max(threads, 1))
        while self._batches and (out := len(self._running) + len(batches)) < least + _MOST_SPARE:
            if out >= least and self._cost_out >= wanted_cost:
                break
            batches.append(self._batches.take(threads))
            self._cost_out += batches[-1].cost
        if batches:
            keys = [f"queenside_units-{uuid.uuid4().hex}" for _ in batches]
            futures = self._client.map(self._task, [batch.units for batch in batches], key=keys, pure=False)
            for future, batch in zip(futures, batches, strict=True):
                self._running[future] = batch
                future.add_done_callback(self._ended.put)

    def _collect(self) -> None:
        ended = []
        with suppress(queue.Empty):
            ended.append(self._ended.get(timeout=_TICK_SECONDS))
            while True:
                ended.append(self._ended.get_nowait())
        # Answers are recorded before any failure is raised.
        for future in sorted(ended, key=lambda future: future.status != "finished"):
            self._settle(future, self._running.pop(future))

    def _settle(self, future: Future[Answer], batch: Batch) -> None:
        from distributed import KilledWorker

        self._cost_out -= batch.cost
        try:
            if future.status in ("lost", "pending"):
                raise CancelledError
            lines, seconds = future.result()
        except (KilledWorker, CancelledError, OSError) as error:
            if batch.attempt == _ATTEMPTS:
                raise ClusterError(
                    f"unit {batch.units[0]} was lost {_ATTEMPTS} times; do workers run out of memory or time?"
                ) from error
            self._batches.put_back(batch)
        except Exception as error:
            raise ClusterError(str(error)) from error
        else:
            self._book.append(lines)
            self._batches.learn(batch, seconds)
            self._done += len(lines)
            self._cost_left -= batch.cost
            # The first units of an empty board have no room for queens, and end at once whatever their cost.
            worked = (unit for unit, line in zip(batch.units, lines, strict=True) if " value=0 " not in line)
            self._cost_timed += batch.cost if self._is_puzzle else sum(self._costs[unit] for unit in worked)
        finally:
            future.release()
