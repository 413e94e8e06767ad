"""Under any limit on memory a call raises MemoryError or works. It never ends the interpreter, or panics."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has these limits")

# It tries the call in a child with ever more room, until it works. The last child to be refused is the one that is
# most likely to show an estimate that is too low.
LADDER = """
import os, resource, sys
from queenside import *

kind, setup, call = sys.argv[1:]
exec(setup)
room = 1 << 20
while room < 1 << 30:
    if os.fork() == 0:
        pages = open("/proc/self/statm").read().split()[0 if kind == "RLIMIT_AS" else 5]
        limit = int(pages) * resource.getpagesize() + room
        resource.setrlimit(getattr(resource, kind), (limit, limit))
        try:
            exec(call)
        except MemoryError:
            os._exit(100)
        except TimeoutError:
            pass
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print({0: "worked", 100: "refused"}.get(status, f"status {status} with {room >> 20} MiB"), flush=True)
    if status != 100:
        break
    room = max(room + room // 2, 12 << 20)
"""

# What is made before the limit is set, and the call.
CASES = [
    ("solve(8)", "solve(8, time_limit=60)"),
    ("", "solve(3_000_000)"),
    ("", "solve(2_000_000, seed=1)"),
    ("", "solve(Board(2_000_000, [(0, 0)]))"),
    ("", "next(solutions(Board(500_000, [(0, 0)])))"),
    ("", "list(solutions(13))"),
    ("", "count(Board(4000, [(0, 0)]), time_limit=0.2)"),
    ("", "count(32, ledger=False, threads=1, time_limit=0.2)"),
    ("held = bytearray(100 << 20)", "count(23, ledger=False, time_limit=0.5)"),
    ("", "sample(8, 50_000)"),
    ("", "generate(5_000_000, queens=9)"),
    ("", "generate(2000, diagonals=1500)"),
    ("", "generate(5000, blocks=9)"),
    ("", "generate(20, queens=5, count=30_000)"),
    ("", "export(200, 'dimacs')"),
    ("board = Board(2000, [(row, row) for row in range(300)], [(0, 1)])", "export(board, 'essence')"),
    ("board = solve(1_000_000)", "export(board, 'json')"),
    ("board = solve(300_000)", "board.queens"),
    ("board = solve(1_000_000)", "board.columns"),
    ("board = solve(500_000)", "board.images()"),
    ("board = solve(500_000)", "board.canonical()"),
    ("", "Board.from_columns(range(600_000))"),
    ("", "check(Board(5_000_000, [(0, 0), (1, 1)]))"),
    ("", "grade([Board(5_000_000, [(0, 0), (1, 1)])], 5_000_000)"),
    ("", "grade('0 1 2 3\\n' * 20_000, 4)"),
    ("", "Board(3000).to_text()"),
    ("board = Board.parse(('Q' * 200 + '\\n') * 200)", "board.to_text('svg')"),
    ("", "solve(8).to_png()"),
    ("", "HeatMap([[1.0] * 200] * 200, Board(200)).picture()"),
    ("", "trace(8, limit=2).animation()"),
    ("text = f'n = 2000\\ndiags = {[[1500 + at, 0] for at in range(600)]}'", "Board.parse(text)"),
    ("text = '0 ' * 500_000", "Board.parse(text)"),
    ("text = '1 3 0 2\\n' * 50_000", "parse_boards(text)"),
]

# glibc reserves 64 MiB of addresses for the heap of each thread. A thread that gets none takes a page for each
# allocation. These calls have many threads, or many small allocations.
CASES_WITH_HEAPS = [
    ("", "approximate_count(128, threads=64, time_limit=0.3)"),
    ("", "sample(12)"),
    ("text = str([[1, 3, 0, 2]] * 10_000)", "parse_boards(text)"),
]

# A thread without a heap is also slow, so the other cases share one.
ONE_HEAP = {"MALLOC_ARENA_MAX": "1"}


def assert_refused_until_it_works(kind, setup, call, settings):
    command = [sys.executable, "-c", LADDER, kind, setup, call]
    ran = subprocess.run(command, capture_output=True, text=True, env={**os.environ, **settings})
    assert ran.returncode == 0 and ran.stderr == "", ran.stdout + ran.stderr
    *short, enough = ran.stdout.splitlines()
    assert (set(short), enough) == ({"refused"}, "worked")


@pytest.mark.parametrize(("setup", "call"), CASES, ids=[call for _, call in CASES])
def test_a_call_is_refused_until_it_has_the_addresses(setup, call):
    assert_refused_until_it_works("RLIMIT_AS", setup, call, ONE_HEAP)


@pytest.mark.parametrize(("setup", "call"), CASES_WITH_HEAPS, ids=[call for _, call in CASES_WITH_HEAPS])
def test_a_call_allows_for_the_heaps_of_its_threads(setup, call):
    assert_refused_until_it_works("RLIMIT_AS", setup, call, {})


def test_a_limit_on_data_counts_what_python_holds_already():
    assert_refused_until_it_works("RLIMIT_DATA", "held = bytes(200 << 20)", "solve(3_000_000)", ONE_HEAP)


def test_a_refusal_says_what_is_needed_and_the_interpreter_goes_on():
    script = """
import resource, queenside
resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))
try:
    queenside.solve(100_000_000, seed=1)
except queenside.TooLargeError as error:
    print(error)
print(queenside.count(8))
"""
    refusal, total = subprocess.check_output([sys.executable, "-c", script], text=True).splitlines()
    assert "MiB of memory to solve this board, and the limit on this process leaves" in refusal
    assert total == "92"
