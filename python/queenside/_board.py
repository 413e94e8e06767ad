"""Boards: making, reading, judging and drawing them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple, SupportsIndex

from . import _core
from ._arguments import Reading, Writing, whole
from ._picture import Labels
from ._warning import warn

if TYPE_CHECKING:
    from ._boards import Boards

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
        reading = Reading(one_based, marks, size, form, first_diagonals)
        return only_board(read_text(as_bytes(text), "the text", reading), "the text")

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

    def images(self) -> Boards:
        """The board under each of the square's eight symmetries, of which some may be equal.

        They are: as it is; turned clockwise by one, two and three quarters; and mirrored left to right, top to bottom,
        in the falling diagonal and in the rising one.
        """
        from ._boards import Boards

        return Boards(map(Board._wrap, self._inner.images()))

    def canonical(self) -> Board:
        """The least of its `images`. Two boards have the same one exactly if one is an image of the other."""
        return Board._wrap(self._inner.canonical())

    def to_text(self, format: str = "board", *, one_based: bool = False, labels: Labels | None = None) -> str:
        """The board in a format of `queens show`, such as "lines", "fen", "svg" or "tikz"."""
        return _core.write([self._inner], Writing(format, one_based, labels))

    def to_png(self, *, labels: Labels | None = None) -> bytes:
        """A picture of the board."""
        return _core.png(self.to_text("svg", labels=labels))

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


def check(board: Board | Columns, puzzle: SupportsIndex | Board | None = None) -> Verdict:
    """Judges a board, or a list or array of columns. With a size or a `puzzle`, it must be a solution of that."""
    return Verdict(*as_board(board)._inner.check(None if puzzle is None else as_puzzle(puzzle)))


def as_board(board: Board | Columns) -> Board:
    return board if isinstance(board, Board) else Board.from_columns(board)


def as_puzzle(n: SupportsIndex | Board, unique: bool = False) -> _core.Board:
    """The core's board for a size or a puzzle."""
    puzzle = (n if isinstance(n, Board) else Board(n))._inner
    if unique and not puzzle.is_empty():
        raise ValueError("unique needs an empty board: a turned completion need not complete the same puzzle")
    return puzzle


def as_bytes(text: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"text must be a string, not {type(text).__name__}")
    return text.encode()


def read_text(text: bytes, name: str, reading: Reading) -> list[Board]:
    try:
        boards, notes = _core.read(text, reading)
    except ValueError as error:
        raise ValueError(f"{name}, {error}") from None
    for note in notes:
        warn(f"{name}, {note}")
    return [Board._wrap(board) for board in boards]


def only_board(boards: list[Board], name: str) -> Board:
    if len(boards) != 1:
        raise ValueError(f"{name} holds {len(boards)} boards, but one is wanted")
    return boards[0]
