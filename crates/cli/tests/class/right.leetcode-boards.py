def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in set(range(n)) - set(queens):
        if all(abs(c - column) != len(queens) - r for r, c in enumerate(queens)):
            yield from boards(n, (*queens, column))


class Solution:
    def solveNQueens(self, n: int) -> List[List[str]]:  # noqa: F821
        return [["." * c + "Q" + "." * (n - 1 - c) for c in queens] for queens in boards(n)]
