"""Counting on emulated cards. A process has one driver, so each script is a process of its own."""

import subprocess
import sys
from collections.abc import Callable

import pytest
import queenside


@pytest.fixture
def run(emulated, tmp_path):
    def run(cards, script):
        command = [sys.executable, "-c", f"import pytest, queenside\n{script}"]
        ran = subprocess.run(command, env=emulated(cards), cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert ran.returncode == 0, ran.stderr
        return ran

    return run


def test_a_count_takes_the_cards_that_are_named(run, tmp_path):
    script = """
assert queenside.count(12, device="cuda:1", unique=True) == 1787
assert queenside.count(12, device="cuda:1", ledger="q") == 14200
old, sound = queenside.devices()
assert (old.threads, old.capability, sound.number, sound.not_used_because) == (None, (7, 5), 1, None)
assert sound.threads > 0 and "needs 8.0" in old.not_used_because
with pytest.raises(ValueError, match="card 0 is not used"):
    queenside.count(12, device="cuda:0")
"""
    run("old,sound", script)
    assert " plan=2 " in (tmp_path / "q").read_text() and "engine=stars isa=cuda" in (tmp_path / "q").read_text()


def test_a_card_that_lies_is_a_warning_and_one_that_fails_an_error(run):
    script = """
with pytest.warns(UserWarning, match="card 0 is not used: it miscounted"):
    assert queenside.count(10, device="cuda") == 724
with pytest.raises(OSError, match="card 1 failed"):
    queenside.count(15, device="cuda:1")
"""
    run("lying=fill_9,failing=1000", script)


def test_a_forked_child_counts_on_the_processor(run):
    script = """
import multiprocessing

def in_child(n, device):
    return queenside.count(n, device=device), queenside.devices()

assert queenside.count(10, device="cuda") == 724
with multiprocessing.get_context("fork").Pool(1) as pool:
    assert pool.starmap(in_child, [(20, "auto"), (12, "cuda")]) == [(39029188884, []), (14200, [])]
assert queenside.count(10, device="cuda") == 724
"""
    assert run("sound", script).stderr.count("so it counts on the processor") == 1


def test_the_callers_context_is_left_as_it_was(run: Callable[[str, str], object]) -> None:
    script = """
import ctypes

driver = ctypes.CDLL("libcuda.so.1")

def current_context():
    context = ctypes.c_void_p()
    assert driver.cuCtxGetCurrent(ctypes.byref(context)) == 0
    return context.value

assert queenside.devices()[0].threads > 0
assert current_context() is None

# This is what PyTorch does to work on a card.
callers_context = ctypes.c_void_p()
assert driver.cuDevicePrimaryCtxRetain(ctypes.byref(callers_context), 1) == 0
assert driver.cuCtxSetCurrent(callers_context) == 0
assert queenside.count(10, device="cuda:0") == 724
assert current_context() == callers_context.value
"""
    run("sound,old", script)


@pytest.mark.parametrize(("device", "error"), [("gpu", ValueError), ("cuda:", ValueError), (0, TypeError)])
def test_a_bad_device_is_refused(device, error):
    with pytest.raises(error, match=r"device|cards are named"):
        queenside.count(8, device=device)
