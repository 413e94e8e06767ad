def boards(n, queens=()):
    if len(queens) == n:
        yield queens
    for column in set(range(n)) - set(queens):
        if all(abs(c - column) != len(queens) - r for r, c in enumerate(queens)):
            yield from boards(n, (*queens, column))


def nQueens(n):
    found = [dict(enumerate(queens)) for queens in boards(n)]
    return len(found), found
