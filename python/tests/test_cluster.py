"""Every cluster here is made of real processes, on loopback."""

import json
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest
import queenside
from distributed import Client
from queenside import cluster
from queenside.cluster._batches import Batches

DRIVER = [sys.executable, "-m", "queenside.cluster"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


def lines_in(path):
    return path.read_bytes().count(b"\n") if path.exists() else 0


@pytest.fixture
def scheduler(spawn, tmp_path, wait_until):
    """The address of a scheduler that gives up on a task at the first death."""
    info = tmp_path / "scheduler.json"
    options = ["--host", "127.0.0.1", "--port", "0", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", info]
    environment = {**os.environ, "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
    spawn(sys.executable, "-m", "distributed.cli.dask_scheduler", *options, env=environment, **QUIET)
    wait_until(lambda: info.exists() and info.read_text().endswith("}"))
    return json.loads(info.read_text())["address"]


@pytest.fixture
def add_worker(spawn, scheduler):
    def add(*options):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-nanny", "--nthreads", "1"]
        return spawn(sys.executable, "-m", "distributed.cli.dask_worker", scheduler, *local, *options, **QUIET)

    return add


def test_the_total_survives_a_killed_worker_and_a_killed_driver(
    spawn, scheduler, add_worker, tmp_path, wait_until, queens
):
    ledger = tmp_path / "q.ledger"
    command = [*DRIVER, 20, "--ledger", ledger, "--scheduler", scheduler]
    subprocess.run([queens, "count", "20", "--ledger", ledger, "--shard", "0/50"], check=True)
    workers = [add_worker(), add_worker()]
    with Client(scheduler) as client:
        client.wait_for_workers(2)
    driver = spawn(*command)
    wait_until(lambda: lines_in(ledger) > 60)
    workers[0].kill()
    at_death = lines_in(ledger)
    wait_until(lambda: lines_in(ledger) > at_death)
    driver.kill()
    driver.wait()
    assert subprocess.run([queens, "ledger", "status", ledger]).returncode == 3

    add_worker()
    out, err = spawn(*command).communicate(timeout=300)
    assert out == "39029188884\n" and "100.00% of the work" in err
    assert subprocess.check_output([queens, "ledger", "status", ledger], text=True) == out


def test_a_task_that_dask_gives_up_on_is_submitted_again_within_a_bound(scheduler, add_worker, monkeypatch, tmp_path):
    make_task, deaths = cluster._driver._make_task, tmp_path / "deaths"

    def make_deadly_task(*args):
        task = make_task(*args)

        def deadly(units):
            if 0 in units and not deaths.exists():
                deaths.touch()
                os.kill(os.getpid(), signal.SIGKILL)
            return task(units)

        return deadly

    monkeypatch.setattr(cluster._driver, "_make_task", make_deadly_task)
    for _ in range(3):
        add_worker()
    with Client(scheduler) as client:
        assert cluster.count(client, 13) == 73712 and deaths.exists()
        deaths.unlink()
        monkeypatch.setattr(cluster._driver, "_ATTEMPTS", 1)
        with pytest.raises(cluster.ClusterError, match="was lost"):
            cluster.count(client, 13)


def test_a_client_counts_puzzles_and_unfit_workers_say_why(scheduler, add_worker):
    def change_plan():
        from queenside import _core

        _core.Job.header = lambda _: "queenside-ledger 1 plan=2"

    def remove_package():
        sys.modules["queenside.cluster._worker"] = None

    add_worker("--memory-limit", "1GiB")
    with Client(scheduler) as client:
        puzzle, seen = queenside.Board(14, queens=["c5"], blocked=[(0, 0)]), []
        assert cluster.count(client, puzzle, progress=seen.append) == queenside.count(puzzle)
        assert seen[-1].done == seen[-1].units
        assert cluster.count(client, 12, unique=True) == 1787
        for damage, cause in [
            (lambda dask_worker: setattr(dask_worker.memory_manager, "memory_limit", 150 << 20), "memory limit"),
            (lambda dask_worker: setattr(dask_worker.memory_manager, "memory_limit", None), None),
            (change_plan, "another plan"),
            (remove_package, "lacks the package"),
        ]:
            client.run(damage)
            if cause:
                with pytest.raises(cluster.ClusterError, match=f"the worker tcp.* {cause}"):
                    cluster.count(client, 30)


def test_a_cluster_counts_in_the_plan_of_its_ledger(spawn, scheduler, add_worker, tmp_path, queens):
    given, resumed = tmp_path / "given.ledger", tmp_path / "resumed.ledger"
    subprocess.run([queens, "count", "14", "--plan", "2", "--ledger", resumed, "--shard", "0/2"], check=True)
    add_worker()
    driver = spawn(*DRIVER, 14, "--plan", 2, "--ledger", given, "--scheduler", scheduler)
    assert driver.communicate(timeout=120)[0] == "365596\n"
    with Client(scheduler) as client:
        assert cluster.count(client, 14, ledger=resumed) == 365596
    assert " plan=2 " in given.read_text() and "engine=stars" in given.read_text()
    assert lines_in(given) == lines_in(resumed)


def test_a_local_cluster_listens_on_loopback_and_stops_cleanly(spawn, tmp_path, wait_until):
    ledger = tmp_path / "q.ledger"
    driver = spawn(*DRIVER, 23, "--ledger", ledger, "--workers", "2")
    wait_until(lambda: lines_in(ledger) > 1)
    family = [psutil.Process(driver.pid), *psutil.Process(driver.pid).children(recursive=True)]
    listening = [port for member in family for port in member.net_connections() if port.status == "LISTEN"]
    assert {port.laddr.ip for port in listening} == {"127.0.0.1"}
    driver.send_signal(signal.SIGINT)
    out, err = driver.communicate(timeout=120)
    assert (driver.returncode, out) == (130, "") and "same command to resume" in err and "Traceback" not in err


def test_an_unreachable_scheduler_is_a_clear_error(spawn):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        environment = {**os.environ, "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "1s"}
        driver = spawn(*DRIVER, 8, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}", env=environment)
        err = driver.communicate(timeout=120)[1]
    assert driver.returncode == 4 and "cannot reach the scheduler" in err and "Traceback" not in err


def test_batches_cover_each_unit_once_and_suit_their_cost():
    costs = [1.0] * 5000 + [1000.0] * 50
    batches, taken = Batches(list(range(len(costs))), costs), []
    while batches:
        taken.append(batches.take(threads=2))
        batches.learn(taken[-1], seconds=taken[-1].cost / 1000)
    assert [unit for batch in taken for unit in batch.units] == list(range(len(costs)))
    assert len(taken) < 100 and all(batch.cost <= 1001 for batch in taken)


def test_enough_is_queued_for_an_adaptive_cluster_to_grow(scheduler, add_worker):
    add_worker()
    with Client(scheduler) as client:
        client.wait_for_workers(1)

        def stop_once_more_are_wanted(progress):
            if client.sync(client.scheduler.adaptive_target) >= 4:
                raise InterruptedError

        with pytest.raises(InterruptedError):
            cluster.count(client, 23, plan=1, progress=stop_once_more_are_wanted, time_limit=120)
