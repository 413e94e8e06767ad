import numpy
import pytest
import queenside
from queenside import Board


@pytest.mark.parametrize("options", [{}, {"clues": "blocks"}, {"queens": 5}, {"blocks": 30}, {"diagonals": 6}])
def test_a_seed_gives_the_puzzles_of_the_command(output, options):
    flags = " ".join(f"--{name} {value}" for name, value in options.items())
    lines = output(*f"generate 9 --count 3 --seed 7 --json {flags}".split()).splitlines()
    puzzles = queenside.generate(numpy.int64(9), count=3, seed=7, **options)
    assert [puzzle.to_text("jsonl").strip() for puzzle in puzzles] == lines
    assert queenside.generate(9, seed=7, **options) == puzzles[0]


def test_a_puzzle_has_one_answer_and_needs_each_queen():
    puzzle = queenside.generate(12)
    assert queenside.count(puzzle) == 1, puzzle
    assert all(queenside.count(Board(12, set(puzzle.queens) - {queen})) > 1 for queen in puzzle.queens), puzzle


def test_too_few_puzzles_give_a_warning():
    with pytest.warns(UserWarning, match="only 24"):
        assert len(set(queenside.generate(6, count=100))) == 24


def test_bad_requests_are_refused():
    for options in [{"clues": "rooks"}, {"queens": 9}, {"queens": 1, "blocks": 1}, {"clues": "queens", "blocks": 1}]:
        with pytest.raises(ValueError):
            queenside.generate(8, **options)
    with pytest.raises(TypeError):
        queenside.generate(8, count=2.5)
    with pytest.raises(TimeoutError):
        queenside.generate(32, clues="blocks", count=1000, time_limit=0.05)
    with pytest.raises(ValueError, match="choose from dimacs"):
        queenside.export(8, "cobol")
    with pytest.raises(ValueError, match="up to 2000"):
        queenside.export(2001, "dimacs")


@pytest.mark.parametrize("language", ["dimacs", "minizinc", "asp", "essence", "json"])
def test_export_writes_what_the_command_does(output, language):
    expected = output(*f"export 8 --queen b4 --block 0,0 --format {language}".split())
    assert queenside.export(Board(8, ["b4"], [(0, 0)]), language) == expected
