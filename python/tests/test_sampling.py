import pickle
from collections import Counter

import pytest
import queenside
from queenside import Board


def test_an_approximation_is_that_of_the_command(output):
    found = queenside.approximate_count(20, runs=64, seed=1)
    assert found.low < 39029188884 < found.high and not found.is_exact
    assert f"{float(found):.5e}".replace("+", "") in output(
        "count", "20", "--approximate", "--runs=64", "--seed=1", "--json"
    )
    timed = queenside.approximate_count(50, seconds=0.05)
    assert queenside.approximate_count(50, runs=timed.runs, seed=timed.seed) == timed
    assert sum(timed.by_square[0]) == pytest.approx(timed.estimate)
    assert "An estimate" in timed.by_square._repr_svg_()


def test_finding_nothing_is_not_zero():
    hopeless = Board(60, blocked=[(row, column) for row in range(60) for column in range(60) if abs(row - column) > 20])
    assert queenside.approximate_count(hopeless, runs=16) is None
    assert queenside.approximate_count(3).is_exact and queenside.approximate_count(3).high == 0


def test_a_heat_map_is_a_table_that_draws_itself(tmp_path):
    puzzle = Board(9, queens=["b4"])
    heat, tally = queenside.count_by_square(puzzle), Counter()
    for solution in queenside.solutions(puzzle):
        tally.update(enumerate(solution))
    assert heat == [[tally[row, column] for column in range(9)] for row in range(9)]
    assert pickle.loads(pickle.dumps(heat))._repr_svg_() == heat._repr_svg_()
    heat.save(tmp_path / "heat.png")
    assert (tmp_path / "heat.png").read_bytes().startswith(b"\x89PNG")
    heat.pop()
    with pytest.raises(ValueError, match="9 rows"):
        heat.picture()


def test_samples_are_those_of_the_command(output):
    lines = output("solve", "20", "--uniform", "--count=5", "--seed=3", "--format=lines")
    assert queenside.sample(20, 5, seed=3).to_text("lines") == lines
    assert queenside.sample(3, 5) == []


def test_symmetric_solutions():
    assert queenside.count(12, symmetry="quarter") == 8
    assert list(queenside.solutions(5, symmetry="quarter")) == [[1, 4, 2, 0, 3], [3, 0, 2, 4, 1]]
    assert queenside.solutions_array(20, symmetry="quarter").shape == (480, 20)


def test_growth_goes_on_with_estimates():
    (size,) = queenside.growth([40], budget=0.01)
    assert size["solutions"] is None and size["approximate"]["low"] < size["approximate"]["high"] < 1e33


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: queenside.count(40), "approximate_count"),
        (lambda: queenside.approximate_count(129), "128"),
        (lambda: queenside.approximate_count(20, seconds=0), "seconds"),
        (lambda: queenside.approximate_count(20, runs=1), "runs"),
        (lambda: queenside.count(8, symmetry="mirror"), "half, quarter"),
        (lambda: queenside.count(8, symmetry="half", unique=True), "not both"),
        (lambda: queenside.count(8, symmetry="half", plan=2), "plan"),
        (lambda: queenside.sample(8, 10**13), "memory"),
    ],
)
def test_bad_arguments_are_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
