"""Prints the alphabetically last shortest sequence, with Windows line ends."""

import sys

_, width, *rows = sys.stdin.read().split()
grid, cols = "".join(rows), int(width)


def tilt(marbles, step):
    ends = {}
    for at in sorted(marbles, reverse=step > 0):
        end = at
        while grid[end] != "O" and grid[end + step] != "#":
            end += step
        ends[at] = end - step if end in ends.values() and grid[end] != "O" else end
    return tuple(ends[at] for at in marbles)


paths = {(grid.index("R"), grid.index("B")): ""}
queue = list(paths)
for state in queue:
    for letter, step in zip("URLD", (-cols, 1, -1, cols), strict=True):
        red, blue = tilt(state, step)
        path = paths[state] + letter
        if grid[blue] == "O" or len(path) > 10 or (red, blue) in paths:
            continue
        if grid[red] == "O":
            print(len(path), path, sep="\r\n", end="\r\n")
            sys.exit()
        paths[red, blue] = path
        queue.append((red, blue))
print(-1)
