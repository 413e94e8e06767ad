def count(full, columns, left, right):
    free, total = full & ~(columns | left | right), int(columns == full)
    while free:
        bit = free & -free
        free ^= bit
        total += count(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


def total_n_queens(n):
    return [count((1 << size) - 1, 0, 0, 0) for size in range(6)][n]
