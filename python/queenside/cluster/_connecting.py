"""Connects the command to a scheduler, or starts a cluster on this machine."""

from __future__ import annotations

import logging
import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from ._cards import seeing_only
from ._driver import ClusterError

if TYPE_CHECKING:
    from distributed import Client

_LOOPBACK = "127.0.0.1"

_LOCAL_SETTINGS = {
    # Dask's watch on its own Python code would take a few percent of each core.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "500ms",
    # The scheduler and each worker always open an HTTP port, which TLS does not guard. So they serve nothing there.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
}

# Before this version, any user of the machine could reach the socket of a fork server (CVE-2022-42919).
_FIRST_PRIVATE_FORK_SERVER = (3, 10, 9)


def connect(address: str, stack: ExitStack) -> Client:
    from distributed import Client

    try:
        client = Client(address, timeout=os.environ.get("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", 10))
    except OSError as error:
        raise ClusterError(f"cannot reach the scheduler at {address}; is it running there?") from error
    stack.callback(client.close)
    return client


def start_local(workers: int | None, threads: int | None, cards: list[int], stack: ExitStack) -> Client:
    """With cards, it has a worker for each of them.

    Every user of the machine can reach loopback, and Dask runs whatever it is sent. So the cluster speaks only TLS,
    with a new key that no one else has.
    """
    with _ctrl_c_deferred():
        method = _prepare_processes()
        import dask.config
        from dask.system import CPU_COUNT
        from distributed import Client, LocalCluster
        from distributed.system import MEMORY_LIMIT

        # Workers import from their folders, which by default lie in one that another user may have made.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="queenside-", ignore_cleanup_errors=True))
        own_settings = {"temporary-directory": folder, "distributed.worker.multiprocessing-method": method}
        stack.enter_context(dask.config.set({**_LOCAL_SETTINGS, **own_settings}))
        workers = workers or max(1, CPU_COUNT // (threads or 8))
        cluster = LocalCluster(
            n_workers=0 if cards else workers,
            threads_per_worker=1 if cards else threads or max(1, CPU_COUNT // workers),
            memory_limit=MEMORY_LIMIT // len(cards) if cards else "auto",
            host=_LOOPBACK,
            security=True,
            dashboard_address=f"{_LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
            silence_logs=logging.CRITICAL,
        )
        # Workers that are in the middle of a unit are not waited for.
        stack.callback(cluster.close, timeout=5)
        for card in cards:
            ((name, worker),) = cluster.new_worker_spec().items()
            cluster.worker_spec[name] = {**worker, "options": {**worker["options"], "env": seeing_only(card)}}
            cluster.scale(len(cluster.worker_spec))
    client = Client(cluster)
    stack.callback(client.close)
    print(f"A local cluster is at {cluster.scheduler_address}", file=sys.stderr)
    return client


def _prepare_processes() -> str:
    """The way to start workers. A fork server imports Dask once for them all, while this process does too."""
    if sys.platform != "linux" or sys.version_info < _FIRST_PRIVATE_FORK_SERVER:
        return "spawn"
    from multiprocessing import forkserver, resource_tracker

    multiprocessing.set_forkserver_preload(["queenside.cluster._worker"])
    # Starting this later would undo the mask.
    resource_tracker.ensure_running()
    # The workers inherit it, and so leave Ctrl-C to the driver.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        forkserver.ensure_running()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
    return "forkserver"


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """A cluster that is half started cannot be closed, so a Ctrl-C takes effect after the block."""
    heard: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if heard:
            signal.raise_signal(signal.SIGINT)
