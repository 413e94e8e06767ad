"""What runs on a worker. Each task uses one thread, so Dask's own count of threads holds, or has the worker's card."""

import threading
from functools import lru_cache

from distributed import get_worker

from .. import _core
from .._arguments import Settings
from .._devices import first_card

# Dask starts to spill at this share of a worker's memory limit, and pauses soon after.
_USABLE_SHARE = 0.6

_preparing = threading.Lock()


def fast_card(threads: int) -> str | None:
    """The UUID of this worker's card, if that is faster than so many threads."""
    card = first_card()
    return card.uuid if card and card.threads and card.threads > threads else None


@lru_cache(maxsize=4)
def _prepare(
    address: str, plan: int, n: int, queens: tuple[str, ...], blocked: tuple[str, ...], device: str
) -> tuple[_core.Job, Settings, threading.Semaphore]:
    """The job, and the memory and the turns of its tasks on the worker at `address`."""
    worker, job = get_worker(), _core.Job(_core.Board(n, list(queens), list(blocked)), plan, None, Settings())
    threads, limit = worker.state.nthreads, worker.memory_manager.memory_limit
    on_card = device == "cuda" or (device == "auto" and fast_card(threads) is not None)
    device, threads = ("cuda:0", 1) if on_card else ("cpu", threads)
    if not limit:
        return job, Settings(1, device=device), threading.Semaphore(threads)
    room = int(limit * _USABLE_SHARE) - worker.monitor.get_process_memory()
    at_once = min(threads, room // job.least_memory())
    if at_once < 1:
        needed = (limit * _USABLE_SHARE - room + job.least_memory()) / _USABLE_SHARE
        raise RuntimeError(f"has a memory limit of {limit >> 20} MiB, but this job needs {int(needed) >> 20} MiB")
    return job, Settings(1, device=device, memory=room // at_once), threading.Semaphore(at_once)


def count_batch(
    header: str, n: int, queens: list[str], blocked: list[str], units: list[int], device: str = "cpu"
) -> tuple[list[str], float]:
    """The ledger's lines for some units, and their time."""
    # The header carries the plan, so that a driver and a worker of different releases can still talk.
    with _preparing:
        job, settings, turns = _prepare(
            get_worker().address, 2 if " plan=2 " in header else 1, n, tuple(queens), tuple(blocked), device
        )
    if job.header() != header:
        raise RuntimeError(
            f"has another plan, in queenside {_core.VERSION}; install the driver's version on every worker"
        )
    with turns:
        try:
            return job.count_units(units, settings)
        except (ValueError, OSError) as error:
            raise RuntimeError(f"cannot count: {error}") from error
