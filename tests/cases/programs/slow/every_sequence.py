# Right for 13460, and slow: it tries every sequence of ten moves, with a copy of the board for each.
import copy

n, m = map(int, input().split())
board = [list(input()) for _ in range(n)]


def tilt(grid, dr, dc):
    marbles = [(r, c) for r in range(n) for c in range(m) if grid[r][c] in "RB"]
    fallen = ""
    for r, c in sorted(marbles, key=lambda at: -(at[0] * dr + at[1] * dc)):
        colour, grid[r][c] = grid[r][c], "."
        while grid[r + dr][c + dc] == ".":
            r, c = r + dr, c + dc
        if grid[r + dr][c + dc] == "O":
            fallen += colour
        else:
            grid[r][c] = colour
    return fallen


def best(grid, moves):
    found = 11
    for dr, dc in [(1, 0), (-1, 0), (0, 1), (0, -1)]:
        after = copy.deepcopy(grid)
        fallen = tilt(after, dr, dc)
        if fallen == "R":
            found = min(found, moves)
        elif not fallen and moves < 10:
            found = min(found, best(after, moves + 1))
    return found


answer = best(board, 1)
print(answer if answer <= 10 else -1)
