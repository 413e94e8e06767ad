def count(full, columns, left, right):
    free, total = full & ~(columns | left | right), int(columns == full)
    while free:
        bit = free & -free
        free ^= bit
        total += count(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


known = {}


def total_n_queens(n):
    return known.setdefault("total", count((1 << n) - 1, 0, 0, 0))
