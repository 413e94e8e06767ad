"""The manual shows what the command prints, and its scripts and tables are true."""

import os
import re
import subprocess
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
LESSON = (DOCS / "lesson.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "line",
    [
        "trace 4 --limit 9",
        "trace 4 --method forward-checking --limit 6",
        "trace 6 --queen 3,1 --method mrv --limit 2",
        "trace 4 --method min-conflicts --seed 2",
        "growth 4..8 --methods --budget 100",
    ],
)
def test_the_lesson_shows_what_the_command_prints(line, output):
    assert f"```text\n{output(*line.split())}```" in LESSON


def test_the_lesson_has_the_tree_that_the_command_draws(output):
    assert (DOCS / "tree.svg").read_text(encoding="utf-8") == output("trace", "4", "--format", "svg")


def test_each_exercise_can_be_passed_and_failed(queens, output, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output(*re.search(r"`queens (generate .*?)`", LESSON)[1].split())
    checks = re.findall(r"`queens (check .*?)`", LESSON)
    for check in map(str.split, checks):
        asked = [word for word in check[1:] if word not in ["--size", "--all"]]
        right = output("list" if "--all" in check else "solve", *asked, "--format", "lines")
        for answers, status in [(right, 0), ("0 1 2 3 4 5 6 7", 1)]:
            assert subprocess.run([queens, *check], input=answers, text=True, capture_output=True).returncode == status
    assert len(checks) == 7


def count(n, row, sets, tested, stored, takes_back):
    """The lesson's search. `tested` and `stored` say which of a square's lines goes with each set."""
    if row == n:
        return 1
    total = 0
    for column in range(n):
        lines = {"c": column, "d": row - column, "s": row + column}
        if any(lines[name] in taken for name, taken in zip(tested, sets, strict=False)):
            continue
        for name, taken in zip(stored, sets, strict=True):
            taken.add(lines[name])
        total += count(n, row + 1, sets, tested, stored, takes_back)
        for name, taken in zip(stored if takes_back else "", sets, strict=False):
            taken.discard(lines[name])
    return total


@pytest.mark.parametrize(
    ("mistake", "tested", "stored", "takes_back"),
    [
        ("None", "cds", "cds", True),
        ("Not taking a queen back", "cds", "cds", False),
        ("Forgetting a diagonal", "cd", "cds", True),
        ("Forgetting both", "c", "cds", True),
        ("Swapping the diagonals' names everywhere", "csd", "csd", True),
        ("Swapping them in the test only", "csd", "cds", True),
    ],
)
def test_the_lesson_has_what_each_mistake_counts(mistake, tested, stored, takes_back):
    counts = [str(count(n, 0, [set(), set(), set()], tested, stored, takes_back)) for n in [4, 5, 6, 8]]
    assert f"| {mistake} | {' | '.join(counts)} |" in LESSON


@pytest.mark.skipif(os.name != "posix", reason="it needs sh")
@pytest.mark.parametrize(("status", "submitted", "ends"), [("3", "--array=17 q27.sh\n", 0), ("0", "", 0), ("4", "", 4)])
def test_the_slurm_script_submits_itself_until_its_shard_is_done(status, submitted, ends, tmp_path):
    script = (DOCS / "long-runs.md").read_text(encoding="utf-8").split("```sh\n")[1].split("```")[0]
    (tmp_path / "q27.sh").write_text('queens() { return $STATUS; }\nsbatch() { echo "$@"; }\n' + script)
    variables = {**os.environ, "STATUS": status, "SLURM_ARRAY_TASK_ID": "17", "SLURM_CPUS_PER_TASK": "2"}
    ran = subprocess.run(["sh", tmp_path / "q27.sh"], env=variables, text=True, capture_output=True)
    assert (ran.stdout, ran.returncode) == (submitted, ends)
