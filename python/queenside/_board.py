"""Boards: making, reading, judging and drawing them."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, SupportsIndex

from . import _core
from ._arguments import Reading, whole

Square = str | Iterable[SupportsIndex]
Columns = Iterable[SupportsIndex | None]
Marks = Literal["queens", "blocked", "empty"]

# Past this size a grid is too wide to read.
_LARGEST_DRAWN = 64


def _as_texts(squares: Iterable[Square], name: str) -> list[str]:
    if isinstance(squares, str):
        raise TypeError(f"{name} must be a list of squares, such as [{squares!r}]")
    return [_as_text(square) for square in squares]


def _as_text(square: Square) -> str:
    if isinstance(square, str):
        return square
    if not isinstance(square, Iterable):
        raise TypeError("a square is a name such as 'b4', or a (row, column) pair")
    return ",".join(str(whole(number, "a row or column")) for number in square)


class Board:
    """A board with queens and blocked squares: a solution, a puzzle, or neither. It draws itself in Jupyter.

    A square is a name such as "b4", where a1 is the bottom left, or a (row, column) pair from 0 at the top left.
    A blocked square holds no queen, but stops no attack. Iterating gives `columns`.
    """

    __slots__ = ("_inner",)

    def __init__(self, n: SupportsIndex, queens: Iterable[Square] = (), blocked: Iterable[Square] = ()) -> None:
        self._inner = _core.Board(whole(n, "n"), _as_texts(queens, "queens"), _as_texts(blocked, "blocked"))

    @classmethod
    def _wrap(cls, inner: _core.Board) -> Board:
        board = cls.__new__(cls)
        board._inner = inner
        return board

    @classmethod
    def from_columns(cls, columns: Columns) -> Board:
        """The board with a queen in the given column of each row. None and -1 are empty rows."""
        if isinstance(columns, str | bytes | dict | set):
            raise TypeError(f"columns must be a list of integers, not {type(columns).__name__}")
        return cls._wrap(_core.Board.from_columns(columns))

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        one_based: bool | None = None,
        marks: Marks | None = None,
        size: int | None = None,
        form: str | None = None,
        first_diagonals: int | None = None,
    ) -> Board:
        """The one board in some text, in any form that `read_boards` takes."""
        if not isinstance(text, str):
            raise TypeError(f"text must be a string, not {type(text).__name__}")
        reading = Reading(one_based, marks, size, form, first_diagonals)
        return _only(_read(text.encode(), "the text", reading), "the text")

    @property
    def size(self) -> int:
        """The length of a side."""
        return self._inner.size()

    @property
    def queens(self) -> list[tuple[int, int]]:
        """The (row, column) of each queen, in reading order."""
        return self._inner.queens()

    @property
    def blocked(self) -> list[tuple[int, int]]:
        """The (row, column) of each blocked square, in reading order."""
        return self._inner.blocked()

    @property
    def columns(self) -> list[int | None]:
        """The column of each row's queen, or None for an empty row."""
        columns = self._inner.columns()
        if columns is None:
            raise ValueError("a row has two queens, so the board is no list of columns; use its queens")
        return columns

    def to_text(self, format: str = "board", *, one_based: bool = False) -> str:
        """The board in a format of `queens show`, such as "lines", "fen" or "svg"."""
        if format == "png":
            raise ValueError("a PNG is not text; use to_png()")
        return self._inner.write(format, bool(one_based)).decode()

    def to_png(self) -> bytes:
        """A picture of the board."""
        return self._inner.write("png", False)

    def __iter__(self) -> Iterator[int | None]:
        return iter(self.columns)

    def __eq__(self, other: object) -> bool:
        return self._inner == other._inner if isinstance(other, Board) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._inner)

    def __reduce__(self) -> tuple[type[Board], tuple[object, ...]]:
        return type(self), (self.size, self.queens, self.blocked)

    def __repr__(self) -> str:
        if self.size > _LARGEST_DRAWN:
            return f"<Board of size {self.size}>"
        return f"Board({self.size}, queens={self.queens}" + (f", blocked={self.blocked})" if self.blocked else ")")

    def __str__(self) -> str:
        if self.size > _LARGEST_DRAWN or set(self.queens) & set(self.blocked):
            return repr(self)
        return self.to_text().partition("\n")[2].rstrip("\n")

    def _repr_svg_(self) -> str | None:
        try:
            return self.to_text("svg")
        except ValueError:
            return None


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


def check(board: Board | Columns) -> Verdict:
    """Judges a board, or a list or array of columns."""
    return Verdict(*(board if isinstance(board, Board) else Board.from_columns(board))._inner.check())


def as_puzzle(n: SupportsIndex | Board, unique: bool = False) -> _core.Board:
    """The core's board for a size or a puzzle."""
    puzzle = (n if isinstance(n, Board) else Board(n))._inner
    if unique and not puzzle.is_empty():
        raise ValueError("unique needs an empty board: a turned completion need not complete the same puzzle")
    return puzzle


def read_boards(
    path: str | os.PathLike[str],
    *,
    one_based: bool | None = None,
    marks: Marks | None = None,
    size: int | None = None,
    form: str | None = None,
    first_diagonals: int | None = None,
) -> list[Board]:
    """Every board in a file, in any form that the `queens` command reads. Each guess gives a warning.

    `one_based` says how lists count, `marks` what *, x and X stand for, and `size` how large the boards must be.
    `form` reads one form only, as `--input-format` does, and `first_diagonals` takes only the first few of a file's
    excluded diagonals.
    """
    with open(os.fspath(path), "rb") as file:
        return _read(file.read(), os.fspath(path), Reading(one_based, marks, size, form, first_diagonals))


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
    return _only(boards, os.fspath(path))


def _read(text: bytes, name: str, reading: Reading) -> list[Board]:
    try:
        boards, notes = _core.read(text, reading)
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    for note in notes:
        warnings.warn(f"{name}, {note}", stacklevel=3)
    return [Board._wrap(board) for board in boards]


def _only(boards: list[Board], name: str) -> Board:
    if len(boards) != 1:
        raise ValueError(f"{name} holds {len(boards)} boards, but one is wanted")
    return boards[0]
