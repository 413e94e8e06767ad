def dfs_n_queens(n):
    found, queens = [], []

    def place(row):
        if row == n:
            found.append(queens[:])
            return
        for column in range(n):
            if column not in queens and (row == 0 or abs(queens[-1] - column) != 1):
                queens.append(column)
                place(row + 1)
                queens.pop()

    place(0)
    return found
