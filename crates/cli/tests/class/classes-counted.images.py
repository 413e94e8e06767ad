def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in set(range(n)) - set(queens):
        if all(abs(c - column) != len(queens) - r for r, c in enumerate(queens)):
            yield from boards(n, (*queens, column))


def images(queens):
    for _ in range(4):
        queens = tuple(len(queens) - 1 - queens.index(row) for row in range(len(queens)))
        yield from (queens, queens[::-1])


def dfs_n_queens(n):
    return {min(images(queens)) for queens in boards(n)}
