import contextlib
import io
import itertools
import subprocess
import sys
from pathlib import Path

import pytest
from queenside import dfs_n_queens, print_visual_boards, total_n_queens


def by_brute_force(n):
    def is_peaceful(columns):
        return all(abs(columns[a] - columns[b]) != b - a for a, b in itertools.combinations(range(n), 2))

    return [list(columns) for columns in itertools.permutations(range(n)) if is_peaceful(columns)]


@pytest.mark.parametrize("n", range(8))
def test_the_solutions_are_plain_lists_in_order(n):
    assert dfs_n_queens(n=n) == by_brute_force(n)
    assert total_n_queens(n=n) == len(by_brute_force(n))


@pytest.mark.parametrize("n", [0, 3, 4, 10])
def test_boards_print_as_the_command_lists_them(n, queens):
    with contextlib.redirect_stdout(io.StringIO()) as out:
        print_visual_boards(solutions=dfs_n_queens(n), n=n)
    assert out.getvalue() == subprocess.check_output([queens, "list", str(n)], text=True)


def test_a_failure_to_print_is_the_streams_own():
    closed = io.StringIO()
    closed.close()
    with contextlib.redirect_stdout(closed), pytest.raises(ValueError, match="closed file"):
        print_visual_boards([[0]], 1)


@pytest.mark.parametrize("n", [21, 32])
def test_a_result_past_memory_points_to_the_iterator(n):
    with pytest.raises(MemoryError, match=r"queenside\.solutions"):
        dfs_n_queens(n)


def test_the_example_prints_the_boards_of_four():
    example = Path(__file__).parents[2] / "examples" / "n_queens.py"
    assert subprocess.check_output([sys.executable, example], text=True).endswith(".  Q  .  .\n")
