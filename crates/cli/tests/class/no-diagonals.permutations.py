from itertools import permutations


def solve_n_queens(n):
    return permutations(range(n))
