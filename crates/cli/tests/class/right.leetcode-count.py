def count(full, columns, left, right):
    free, total = full & ~(columns | left | right), int(columns == full)
    while free:
        bit = free & -free
        free ^= bit
        total += count(full, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    return total


class Solution:
    def __init__(self):
        self.total = 0

    def totalNQueens(self, n: int) -> int:
        self.total += count((1 << n) - 1, 0, 0, 0)
        return self.total
