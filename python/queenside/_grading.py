"""Grading a solver's answers, as `queens check` does."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import SupportsIndex

from . import _core
from ._arguments import Reading, Settings
from ._board import Board, Columns, Marks, as_board, as_bytes, as_puzzle
from ._warning import warn

# The faults that a report prints.
_PRINTED = 10

# Where an answer stands, its board, and if it has none, why.
_Answer = tuple[str, _core.Board | None, str]


@dataclass(frozen=True)
class Report:
    """What `grade` finds. It is true for a pass, and prints its faults."""

    right: int
    wrong: int
    repeated: int
    missing: int | None
    """None unless every solution was demanded."""
    missing_is_exact: bool
    """Past 18 empty rows, `missing` may be a lower bound."""
    first_missing: list[list[int]]
    faults: list[str]
    """A sentence for each answer that is wrong or repeated."""

    def __bool__(self) -> bool:
        return not self.faults and not self.missing

    def __repr__(self) -> str:
        totals = f"{'pass' if self else 'fail'}: {self.right} right, {self.wrong} wrong"
        if self.missing is not None:
            totals += (
                f", {self.repeated} repeated, {'' if self.missing_is_exact else 'at least '}{self.missing} missing"
            )
        more = [f"and {len(self.faults) - _PRINTED} more faults"] if len(self.faults) > _PRINTED else []
        missing = [f"Missing: {' '.join(map(str, columns))}" for columns in self.first_missing]
        return "\n".join([*self.faults[:_PRINTED], *more, *missing, totals])


def grade(
    answers: str | os.PathLike[str] | Iterable[Board | Columns],
    n: SupportsIndex | Board,
    *,
    all: bool = False,
    unique: bool = False,
    one_based: bool | None = None,
    marks: Marks | None = None,
    form: str | None = None,
    time_limit: float | None = None,
) -> Report:
    """Grades answers to the board of size `n`, or to a puzzle: a solver's text, a `pathlib.Path`, or a list of boards.

    `all` demands every solution exactly once, and with `unique` one of each class under rotation and reflection.
    `one_based`, `marks` and `form` are for text and files, as in `read_boards`.
    """
    puzzle = as_puzzle(n, unique)
    if unique and not all:
        raise ValueError("unique needs all=True")
    wrong_total = None
    if isinstance(answers, str | os.PathLike):
        text = as_bytes(answers) if isinstance(answers, str) else Path(answers).read_bytes()
        entries, notes, wrong_total = _core.read_answers(text, Reading(one_based, marks, puzzle.size(), form, None))
        found = [(f", line {line}", board, fault) for line, board, fault in entries]
        for note in notes:
            warn(note)
    elif isinstance(answers, Board):
        found = [_answer(answers)]
    elif (one_based, marks, form) != (None, None, None):
        raise ValueError("one_based, marks and form are for text and files; lists of columns count from 0")
    else:
        found = [_answer(answer) for answer in answers]

    boards, settings = [board for _, board, _ in found], Settings(time_limit=time_limit)
    graded, missing = _core.grade(boards, puzzle, bool(all), bool(unique), settings)
    right, repeated, faults = 0, 0, []
    for number, ((place, _, fault), mark) in enumerate(zip(found, graded, strict=True), 1):
        is_right, is_repeat, sentence = mark or (False, False, f"no solution: {fault}")
        right, repeated = right + is_right, repeated + is_repeat
        faults += [] if is_right else [f"Board {number}{place}: {sentence}"]
    if wrong_total and all and not unique:
        faults.append(f"Total, {wrong_total}")
    count, is_exact, first = missing or (None, True, [])
    if not found and count != 0:
        faults.append("There is no board." + (" For a file, give a pathlib.Path." if isinstance(answers, str) else ""))
    return Report(right, len(found) - right - repeated, repeated, count, is_exact, first, faults)


def _answer(answer: Board | Columns) -> _Answer:
    """An answer that is no board is wrong, and the rest are still graded."""
    if not isinstance(answer, Iterable):
        raise TypeError("answers must be a list of boards; for one list of columns, use check")
    try:
        return "", as_board(answer)._inner, ""
    except (TypeError, ValueError) as error:
        return "", None, str(error)
