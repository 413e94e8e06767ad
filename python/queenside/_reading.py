"""Boards from text and files."""

from __future__ import annotations

import os

from ._arguments import Reading, path_of
from ._board import Board, Boards, Marks, as_bytes, only_board, read_text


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
    with open(path_of(path), "rb") as file:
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
