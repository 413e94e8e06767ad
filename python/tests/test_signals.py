import signal
import sys

import pytest

PIGEONS = "Board(100, blocked=[(row, column) for row in range(30) for column in range(29, 100)])"


@pytest.mark.parametrize(
    "call", ["total_n_queens(27)", f"solve({PIGEONS})", f"next(solutions({PIGEONS}))", "sum(1 for _ in solutions(20))"]
)
def test_ctrl_c_raises_keyboard_interrupt(call, spawn):
    # The other thread can only print if the interpreter's lock is free.
    script = f"""
import signal, threading, warnings
from queenside import *
warnings.filterwarnings("ignore", "this is a long count")
# A test run in the background starts with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, print, ["running"], {{"flush": True}}).start()
try:
    {call}
except KeyboardInterrupt:
    print(count(8))
"""
    process = spawn(sys.executable, "-c", script)
    assert process.stdout.readline() == "running\n"
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=60) == ("92\n", "")


def test_the_command_ends_on_ctrl_c_as_the_native_one_does(queens, spawn):
    process = spawn(queens, "count", "4..30")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=60)[1] and process.returncode == 130


def test_the_command_ends_quietly_on_a_closed_pipe(queens, spawn):
    process = spawn(queens, "list", "20")
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, "")
