def total_n_queens(n):
    columns, falling, rising = [False] * n, [False] * (2 * n - 1), [False] * (2 * n - 1)

    def place(row):
        total = row == n
        for c in range(n if row < n else 0):
            if not (columns[c] or falling[row + c] or rising[row - c + n - 1]):
                columns[c] = falling[row - c + n - 1] = rising[row + c] = True
                total += place(row + 1)
                columns[c] = falling[row - c + n - 1] = rising[row + c] = False
        return total

    return place(0)
