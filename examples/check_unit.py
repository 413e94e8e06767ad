"""Counts units of plan 2 as docs/plan-2.md defines them, with nothing of queenside: `check_unit.py N [UNIT...]`."""

import sys
from collections.abc import Iterator
from itertools import combinations, groupby, product
from typing import NamedTuple


class Entry(NamedTuple):
    lines: frozenset[int]
    block: int


class Unit(NamedTuple):
    u: list[Entry]
    v: list[Entry]
    p: list[Entry]
    q: Entry


def mirror(n: int, lines: frozenset[int]) -> frozenset[int]:
    return frozenset(n - 1 - line for line in lines)


def runs(entries: list[Entry], order: list[int]) -> list[list[Entry]]:
    central = frozenset(order[: max(1, len(order) - 11)])
    return [list(run) for _, run in groupby(entries, lambda entry: entry.lines & central)]


def units(n: int) -> Iterator[Unit]:
    order = sorted(range(n), key=lambda line: (abs(2 * line + 1 - n), line))
    a, b = ([line for line in order if (n - line) % 2 == kind] for kind in (0, 1))
    for k in range(n // (2 if n % 2 else 4) + 1):
        sets = [frozenset(lines) for lines in combinations(a, k)]
        if n % 2:
            places = {frozenset(lines): place for place, lines in enumerate(combinations(b, k + 1))}
            kept = [lines for lines, place in places.items() if place <= places[mirror(n, lines)]]
            p, listed = [Entry(lines, 0) for lines in sets], [Entry(lines, at // 8) for at, lines in enumerate(kept)]
            for q in listed:
                for u, v in product(runs(p, a), runs([v for v in listed if v.block >= q.block], b)):
                    yield Unit(u, v, p, q)
            continue
        last = len(sets) - 1
        listed = [Entry(lines, (min(at, last - at) if 4 * k == n else at) // 8) for at, lines in enumerate(sets)]
        for lines, block in listed[: len(sets) // 2] if 4 * k == n else listed:
            p = [entry for entry in listed if entry.block >= block]
            mirrored = [[Entry(mirror(n, v.lines), v.block) for v in run] for run in runs(p, a)]
            for u, v in product(runs(p, a), mirrored):
                yield Unit(u, v, p, Entry(mirror(n, lines), block))


def weight(n: int, u: Entry, v: Entry, p: Entry, q: Entry) -> int:
    if n % 2:
        return 1 << (v.lines != mirror(n, v.lines)) + (q.lines != mirror(n, q.lines)) + (v.block != q.block)
    return 2 << (q.block not in (u.block, v.block)) + (p.block != q.block)


def placements(rows: list[int], columns: frozenset[int], colour: int, falling: int = 0, rising: int = 0) -> int:
    """The peaceful ways to fill these rows and columns on one colour. The diagonals in use are bits."""
    if not rows:
        return 1
    count, row = 0, rows[0]
    for column in columns:
        down, up = 1 << (32 + row - column), 1 << (row + column)
        if (row + column) % 2 == colour and not (falling & down or rising & up):
            count += placements(rows[1:], columns - {column}, colour, falling | down, rising | up)
    return count


def value(n: int, unit: Unit) -> int:
    total, board = 0, frozenset(range(n))
    for u, v, p in product(unit.u, unit.v, unit.p):
        rows, columns = u.lines | v.lines, p.lines | unit.q.lines
        if white := placements(sorted(rows), columns, 0):
            total += weight(n, u, v, p, unit.q) * white * placements(sorted(board - rows), board - columns, 1)
    return total


if __name__ == "__main__":
    size, *wanted = map(int, sys.argv[1:])
    for number, each in enumerate(units(size)):
        if number in wanted or not wanted:
            print(number, value(size, each))
