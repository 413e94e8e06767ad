"""Several boards: reading them, and drawing them as a sheet."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import SupportsIndex, overload

from . import _core
from ._arguments import Reading, Writing
from ._board import Board, Columns, Marks, as_board, as_bytes, only_board, read_text
from ._picture import Labels, Picture


class Boards(list[Board]):
    """A list of boards that draws itself as a sheet in Jupyter, as in `Boards(solutions(6))`."""

    def __init__(self, boards: Iterable[Board | Columns] = ()) -> None:
        super().__init__(map(as_board, boards))

    @overload
    def __getitem__(self, index: SupportsIndex) -> Board: ...
    @overload
    def __getitem__(self, index: slice) -> Boards: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Board | Boards:
        return Boards(super().__getitem__(index)) if isinstance(index, slice) else super().__getitem__(index)

    def to_text(self, format: str = "board", *, one_based: bool = False, labels: Labels | None = None) -> str:
        """The boards in a format of `queens show`, such as "lines", "csv" or "tikz"."""
        return _core.write(self._inner(), Writing(format, one_based, labels))

    def sheet(self, *, labels: Labels | None = None) -> Picture:
        """The boards side by side, numbered."""
        return self._picture(labels, "sheet")

    def worksheet(self, *, labels: Labels | None = None) -> Picture:
        """The boards as puzzles to print: in black and white, with the task and coordinates."""
        return self._picture(labels, "worksheet")

    def key(self, *, labels: Labels | None = None) -> Picture:
        """A completion of each board, to go with `worksheet`. The queens that it adds are hollow."""
        return self._picture(labels, "key")

    def _inner(self) -> list[_core.Board]:
        return [as_board(board)._inner for board in self]

    def _picture(self, labels: Labels | None, page: str) -> Picture:
        boards = self._inner()

        def write(format: str) -> str:
            return _core.write(boards, Writing(format, False, labels, page))

        return Picture(write("svg"), {".tex": lambda: write("tikz")})

    def _repr_svg_(self) -> str | None:
        try:
            return self.sheet().svg if self else None
        except ValueError:
            return None


def parse_boards(
    text: str,
    *,
    one_based: bool | None = None,
    marks: Marks | None = None,
    size: int | None = None,
    form: str | None = None,
    first_diagonals: int | None = None,
) -> Boards:
    """Every board in some text. See `read_boards`."""
    return Boards(read_text(as_bytes(text), "the text", Reading(one_based, marks, size, form, first_diagonals)))


def read_boards(
    path: str | os.PathLike[str],
    *,
    one_based: bool | None = None,
    marks: Marks | None = None,
    size: int | None = None,
    form: str | None = None,
    first_diagonals: int | None = None,
) -> Boards:
    """Every board in a file, in any form that the `queens` command reads. Each note gives a warning.

    `one_based` says how lists count, `marks` what *, x and X stand for, and `size` how large the boards must be.
    `form` reads one form only, as `--input-format` does, and `first_diagonals` takes only the first few of a file's
    excluded diagonals.
    """
    with open(os.fspath(path), "rb") as file:
        text = file.read()
    return Boards(read_text(text, os.fspath(path), Reading(one_based, marks, size, form, first_diagonals)))


def read_board(
    path: str | os.PathLike[str],
    *,
    one_based: bool | None = None,
    marks: Marks | None = None,
    size: int | None = None,
    form: str | None = None,
    first_diagonals: int | None = None,
) -> Board:
    """The one board in a file. See `read_boards`."""
    boards = read_boards(path, one_based=one_based, marks=marks, size=size, form=form, first_diagonals=first_diagonals)
    return only_board(boards, os.fspath(path))
