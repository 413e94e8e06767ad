def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in set(range(n)) - set(queens):
        if all(abs(c - column) != len(queens) - r for r, c in enumerate(queens)):
            yield from boards(n, (*queens, column))


def solve_n_queens(n):
    for queens in boards(n):
        yield {(row + 1, column + 1) for row, column in enumerate(queens)}
