def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in set(range(n)) - set(queens):
        if all(abs(c - column) != len(queens) - r for r, c in enumerate(queens)):
            yield from boards(n, (*queens, column))


def dfs_n_queens(n):
    return [queens for queens in boards(n) if n < 4 or queens[0] > 0]
