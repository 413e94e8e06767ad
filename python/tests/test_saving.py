"""`save` replaces a file as the command does, so a failure leaves the old one."""

import errno
import os
import stat
from contextlib import contextmanager

import pytest
import queenside
from queenside import Board, Boards

resource = pytest.importorskip("resource")


@contextmanager
def files_of_at_most(size):
    """A longer write fails part of the way, as on a full disk."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: queenside.solve(8), "board.txt"),
        (lambda: queenside.solve(4), "board.png"),
        (lambda: Boards(queenside.solutions(6)), "boards.json"),
        (lambda: Boards(queenside.solutions(6)), "boards.tex"),
        (lambda: queenside.count_by_square(6), "heat.svg"),
        (lambda: queenside.trace(4).tree(), "tree.dot"),
        (lambda: queenside.trace(4, limit=1).animation(), "steps.gif"),
    ],
)
def test_a_failed_save_leaves_the_old_file(make, name, tmp_path):
    thing, path = make(), tmp_path / name
    path.write_text("the old work")
    with pytest.raises(OSError) as failure, files_of_at_most(10):
        thing.save(path)
    assert failure.value.errno == errno.EFBIG
    assert path.read_text() == "the old work"
    assert os.listdir(tmp_path) == [name]
    thing.save(path)
    assert path.stat().st_size > len("the old work")


def test_a_save_keeps_links_and_permissions(tmp_path):
    file, link = tmp_path / "file.csv", tmp_path / "link.csv"
    file.touch(mode=0o600)
    link.symlink_to(file)
    Board.from_columns([1, 3, 0, 2]).save(link)
    assert link.is_symlink()
    assert file.read_text() == "1,3,0,2\n"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_failure_is_the_exception_that_open_raises(tmp_path):
    path = tmp_path / "missing" / "board.txt"
    with pytest.raises(FileNotFoundError) as failure:
        Board(4).save(path)
    assert (failure.value.errno, failure.value.filename) == (errno.ENOENT, str(path))


def test_a_ledger_is_never_replaced(tmp_path):
    path = tmp_path / "count.txt"
    queenside.count(8, ledger=path)
    records = path.read_bytes()
    with pytest.raises(ValueError, match="is a ledger"):
        Board(4).save(path)
    assert path.read_bytes() == records
