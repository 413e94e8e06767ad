def count(full, columns, left, right):
    free, total = full & ~(columns | left | right), int(columns == full)
    while free:
        bit = free & -free
        free ^= bit
        total += count(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


def total_n_queens(n):
    bits = [1 << column for column in range((n + 1) // 2)]
    return 2 * sum(count((1 << n) - 1, bit, bit << 1, bit >> 1) for bit in bits)
