def solve_n_queens(full, columns, left, right):
    free, total = full & ~(columns | left | right), int(columns == full)
    while free:
        bit = free & -free
        free ^= bit
        total += solve_n_queens(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


def total_n_queens(n):
    return solve_n_queens((1 << n) - 1, 0, 0, 0)
