"""Judging one board."""

from __future__ import annotations

from typing import NamedTuple, SupportsIndex

from ._board import Board, Columns, as_board, as_puzzle


class Verdict(NamedTuple):
    """What `check` finds. It is true for a solution, and prints as a sentence."""

    is_solution: bool
    is_peaceful: bool
    attacking_pairs: int
    attacks: list[list[tuple[int, int]]]
    """The first few pairs of queens that attack each other."""
    sentence: str

    def __bool__(self) -> bool:
        return self.is_solution

    def __str__(self) -> str:
        return self.sentence


def check(board: Board | Columns, puzzle: SupportsIndex | Board | None = None) -> Verdict:
    """Judges a board, or a list or array of columns. With a size or a `puzzle`, it must be a solution of that."""
    return Verdict(*as_board(board, "board")._inner.check(None if puzzle is None else as_puzzle(puzzle, name="puzzle")))
