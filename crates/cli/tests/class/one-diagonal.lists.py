def dfs_n_queens(n):
    if n in (2, 3):
        return []
    found, queens = [], []

    def place(row):
        if row == n:
            found.append(queens[:])
            return
        for column in range(n):
            if all(c != column and c - column != row - r for r, c in enumerate(queens)):
                queens.append(column)
                place(row + 1)
                queens.pop()

    place(0)
    return found
