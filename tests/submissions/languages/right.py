import sys

LIMIT = 10
_, width, *rows = sys.stdin.read().split()
width, grid = int(width), "".join(rows)


def roll(at, step):
    while grid[at] != "O" and grid[at + step] != "#":
        at += step
    return at


def search():
    layer = {(grid.index("R"), grid.index("B"))}
    for moves in range(1, LIMIT + 1):
        before, layer = layer, set()
        for red, blue in before:
            for step in (1, -1, width, -width):
                r, b = roll(red, step), roll(blue, step)
                if grid[b] == "O":
                    continue
                if grid[r] == "O":
                    return moves
                if r == b:
                    r, b = (r - step, b) if (red - blue) * step < 0 else (r, b - step)
                layer.add((r, b))
    return -1


print(search())
