"""Every cluster here is made of real processes, on loopback."""

import http.client
import itertools
import json
import os
import re
import signal
import socket
import ssl
import subprocess
import sys
from contextlib import closing

import psutil
import pytest
import queenside
from distributed import Client, Security
from queenside import _core, cluster
from queenside._arguments import Settings
from queenside.cluster._batches import Batches
from queenside.cluster._cards import have_a_card_each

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
    def add(*options, env=None):
        local = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-nanny", "--nthreads", "1"]
        return spawn(sys.executable, "-m", "distributed.cli.dask_worker", scheduler, *local, *options, env=env, **QUIET)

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
        mark = f"__import__('pathlib').Path({str(deaths)!r})"
        die = f"{mark}.exists() or {mark}.touch() or __import__('signal').raise_signal({int(signal.SIGKILL)})"
        return lambda units: f"[{die}, {task(units)}][1]" if 0 in units else task(units)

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
        assert (f"{seen[-1]:.0%}", type(seen[-1]), seen[-1].done) == ("100%", queenside.Progress, seen[-1].units)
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
                    cluster.count(client, 30, ledger=False)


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


def http_status(port, path):
    """None if the port does not speak plain HTTP."""
    with closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        try:
            connection.request("GET", path)
            return connection.getresponse().status
        except ConnectionError:
            return None


def greets(port, context):
    """Whether Dask opens its talk with a client of these TLS settings, or with `None` a client without TLS."""
    with socket.create_connection(("127.0.0.1", port), timeout=60) as plain:
        try:
            if context is None:
                plain.sendall(bytes(64))
                return b"pickle-protocol" in plain.makefile("rb").read()
            with context.wrap_socket(plain) as wrapped:
                return wrapped.recv(1) != b""
        except (ssl.SSLError, ConnectionError):
            return False


def test_a_local_cluster_serves_only_its_driver_and_stops_cleanly(spawn, tmp_path, wait_until):
    ledger = tmp_path / "q.ledger"
    driver = spawn(*DRIVER, 23, "--ledger", ledger, "--workers", "2")
    wait_until(lambda: lines_in(ledger) > 1)
    family = [psutil.Process(driver.pid), *psutil.Process(driver.pid).children(recursive=True)]
    listening = [port for member in family for port in member.net_connections() if port.status == "LISTEN"]
    assert {port.laddr.ip for port in listening} == {"127.0.0.1"}

    ports = {port.laddr.port for port in listening}
    web_ports = {port for port in ports if http_status(port, "/") is not None}
    for port in web_ports:
        for path in ["/", "/status", "/health", "/metrics", "/info/main/logs.html", "/json/identity.json"]:
            assert http_status(port, path) == 404, path
    without_key = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with_other_key = Security.temporary().get_connection_args("client")["ssl_context"]
    for context in [without_key, with_other_key]:
        # These clients trust anyone, so it is the cluster that refuses.
        context.check_hostname = False
        context.verify_mode = ssl.CERT_NONE
    assert len(ports - web_ports) >= 3
    for port in ports - web_ports:
        assert not any(greets(port, context) for context in [None, without_key, with_other_key])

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
    batches, taken = Batches(list(range(len(costs))), costs, lambda unit: unit + 1, on_cards=False), []
    while batches:
        taken.append(batches.take(threads=2))
        batches.learn(taken[-1], seconds=taken[-1].cost / 1000)
    assert [unit for batch in taken for unit in batch.units] == list(range(len(costs)))
    assert len(taken) < 100 and all(batch.cost <= 1001 for batch in taken)


@pytest.mark.parametrize(("cost", "sizes"), [(1.0, {8}), (70.0, {4})])
def test_a_thread_gets_whole_batches_unless_they_take_over_five_minutes(cost, sizes):
    missing = [8 * batch + unit for batch in (3, 0, 2, 1) for unit in range(8)]
    batches, taken = Batches(missing, [cost] * 32, lambda unit: unit // 8 * 8 + 8, on_cards=False), []
    while batches:
        taken.append(batches.take(threads=1))
        batches.learn(taken[-1], seconds=taken[-1].cost)
    assert [unit for batch in taken for unit in batch.units] == missing
    assert {len(batch.units) for batch in taken} == sizes


def test_a_cards_batches_are_never_cut():
    missing = [unit for unit in range(700) if unit % 10 != 3]
    batches, taken = Batches(missing, [1.0] * 700, lambda unit: unit // 7 * 7 + 7, on_cards=True), []
    while batches:
        taken.append(batches.take(threads=1))
        batches.learn(taken[-1], seconds=taken[-1].cost / 3)
    assert [unit for batch in taken for unit in batch.units] == missing and len(taken) < 80
    assert all(a.units[-1] // 7 != b.units[0] // 7 for a, b in itertools.pairwise(taken))


def units_that_a_card_counts(n):
    """For an odd size. A card needs two queens of each colour on the board's n // 2 odd rows.

    Plan 2 lists its batches by the number of white queens there. With so many, it has a batch for each set of one more
    of the even columns, where a set and its mirror image are one.
    """
    job = _core.Job(_core.Board(n, [], []), 2, None, Settings())
    units, first = [], 0
    for white in range(n // 2 + 1):
        sets = itertools.combinations(range(0, n, 2), white + 1)
        for _ in {min(columns, tuple(n - 1 - column for column in reversed(columns))) for columns in sets}:
            end = job.batch_end(first)
            if white >= 2 and n // 2 - white >= 2:
                units += range(first, end)
            first = end
    assert first == len(job.costs())
    return units


def test_a_local_cluster_gives_each_card_a_worker(spawn, emulated, tmp_path):
    # The first card is refused, so a worker that took it would stop the count.
    ledger, cards = tmp_path / "q.ledger", emulated("old,sound,sound")
    out, err = spawn(*DRIVER, 13, "--device", "cuda", "--ledger", ledger, env=cards).communicate(timeout=300)
    assert out == "73712\n" and "on 2 threads" in err and "card 0 is not used" in err, err
    assert " plan=2 " in ledger.read_text()
    on_cards = re.findall(r"^count unit=(\d+) .* isa=cuda ", ledger.read_text(), re.MULTILINE)
    assert sorted(map(int, on_cards)) == units_that_a_card_counts(13)
    refused = spawn(*DRIVER, 13, "--device", "cuda:0,1", env=cards)
    assert "compute capability" in refused.communicate(timeout=300)[1] and refused.returncode == 2


def test_workers_count_on_their_cards_or_say_why_not(scheduler, add_worker, emulated, tmp_path):
    def seem_fast():
        from queenside.cluster import _worker

        card = _worker.first_card()._replace(threads=100.0)
        _worker.first_card = lambda: card

    for card in "01":
        add_worker(env={**emulated("sound,sound,old"), "CUDA_VISIBLE_DEVICES": card})
    with Client(scheduler) as client:
        client.wait_for_workers(2)
        assert cluster.count(client, 12, device="cuda", ledger=tmp_path / "q") == 14200
        assert "isa=cuda" in (tmp_path / "q").read_text()
        assert not have_a_card_each(client)
        client.run(seem_fast)
        assert have_a_card_each(client)
        for board, options in [(queenside.Board(12, queens=["a1"]), {}), (12, {"plan": 1})]:
            with pytest.raises(ValueError, match="a card counts only"):
                cluster.count(client, board, device="cuda", **options)

        add_worker(env={**emulated("sound,sound,old"), "CUDA_VISIBLE_DEVICES": "2"})
        client.wait_for_workers(3)
        assert not have_a_card_each(client)
        with pytest.raises(cluster.ClusterError, match=r"the worker tcp.* compute capability is 7\.5"):
            cluster.count(client, 14, device="cuda")


def test_enough_is_queued_for_an_adaptive_cluster_to_grow(scheduler, add_worker):
    add_worker()
    with Client(scheduler) as client:
        client.wait_for_workers(1)

        def stop_once_more_are_wanted(progress):
            if client.sync(client.scheduler.adaptive_target) >= 4:
                raise InterruptedError

        with pytest.raises(InterruptedError):
            cluster.count(client, 23, plan=1, ledger=False, progress=stop_once_more_are_wanted, time_limit=120)


def test_no_bytecode_travels_to_a_worker(scheduler, add_worker, monkeypatch):
    add_worker()
    with Client(scheduler) as client:
        client.wait_for_workers(1)
        monkeypatch.setattr("cloudpickle.cloudpickle._code_reduce", None)
        monkeypatch.setattr("cloudpickle.cloudpickle._function_getstate", None)
        assert cluster.count(client, 12) == 14200 and not have_a_card_each(client)


def test_the_time_limit_holds_while_a_result_cannot_be_fetched(scheduler, add_worker, monkeypatch):
    worker, settle = add_worker(), cluster._driver._Driver._settle

    def freeze_and_settle(*args):
        worker.send_signal(signal.SIGSTOP)
        settle(*args)

    monkeypatch.setattr(cluster._driver._Driver, "_settle", freeze_and_settle)
    with Client(scheduler) as client:
        client.wait_for_workers(1)
        with pytest.raises(TimeoutError, match="time limit"):
            cluster.count(client, 14, time_limit=3)


def test_a_worker_checks_its_own_work_within_its_cgroup(scheduler, add_worker, tmp_path):
    def check_at_once_and_miscount():
        from queenside.cluster import _worker

        def miscount(job, units, settings):
            lines, seconds, check = count(job, units, settings)
            if check and " value=0 " not in check:
                body = lines[-1].split(" check=")[0].replace(" value=", " value=1")
                digest = __import__("hashlib").sha256(f"{job.header().split(' check=')[0]}\n{body}".encode())
                lines[-1] = f"{body} check={digest.hexdigest()[:16]}"
            return lines, seconds, check

        count, _worker._FIRST_CHECK, _worker._CHECKED_SHARE = _worker._vigil.count, 0, 100
        _worker._vigil.count = miscount

    add_worker("--memory-limit", "4GiB")
    with Client(scheduler) as client:
        client.wait_for_workers(1)
        client.run(check_at_once_and_miscount)
        with pytest.raises(queenside.DisputeError, match="disagree"):
            cluster.count(client, 18, ledger=tmp_path / "q")
        assert "\naudit " in (tmp_path / "q").read_text()
        client.run(lambda: setattr(sys.modules["queenside._core"], "memory_limit", lambda: 100 << 20))
        with pytest.raises(cluster.ClusterError, match="memory limit of 100 MiB"):
            cluster.count(client, 15)


def test_ctrl_c_is_heard_while_a_local_cluster_starts(spawn, wait_until):
    driver = spawn(*DRIVER, 23, "--workers", "2", "--no-ledger", start_new_session=True)
    wait_until(lambda: len(psutil.Process(driver.pid).children()) > 1)
    os.killpg(driver.pid, signal.SIGINT)
    out, err = driver.communicate(timeout=120)
    assert (driver.returncode, out) == (130, "") and "Traceback" not in err and "http" not in err, err
