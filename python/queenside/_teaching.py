"""The three functions of the usual teaching scripts, under their usual names."""

import sys
from collections.abc import Iterable
from typing import SupportsIndex

from . import _core, _jobs
from ._arguments import several, whole
from ._board import Columns
from ._memory import fewest_solutions, refuse_past_room


def total_n_queens(n: SupportsIndex) -> int:
    """The number of solutions of size `n`, up to 32."""
    return _jobs.count(whole(n, "n"))


def dfs_n_queens(n: SupportsIndex) -> list[list[int]]:
    """Every solution of size `n`, in ascending order. Raises TooLargeError if they would not fit in memory."""
    n = whole(n, "n", most=32)
    refuse_past_room(fewest_solutions(n), sys.getsizeof([0] * n) + 24)
    return list(_jobs.solutions(n))


def print_visual_boards(solutions: Iterable[Columns], n: SupportsIndex) -> None:
    """Prints solutions of size `n` as `queens list` does, through `sys.stdout`."""
    _core.print_boards(several(solutions, "solutions", "a list of solutions"), whole(n, "n"), sys.stdout.write)
