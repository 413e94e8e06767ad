"""Counts the solutions of N = 4, and prints their boards."""

from queenside import dfs_n_queens, print_visual_boards, total_n_queens

n = 4
print(f"N = {n} has {total_n_queens(n)} solutions.\n")
print_visual_boards(dfs_n_queens(n), n)
