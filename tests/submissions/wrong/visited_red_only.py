"""Marks only red's cell as visited."""

from collections import deque

height, width = map(int, input().split())
board = [input() for _ in range(height)]
places = {board[y][x]: (y, x) for y in range(height) for x in range(width)}


def roll(place, dy, dx):
    (y, x), distance = place, 0
    while board[y][x] != "O" and board[y + dy][x + dx] != "#":
        y, x, distance = y + dy, x + dx, distance + 1
    return (y, x), distance


def search():
    visited, queue = {places["R"]}, deque([(places["R"], places["B"], "")])
    while queue and len(queue[0][2]) < 10:
        from_red, from_blue, path = queue.popleft()
        for letter, dy, dx in ("L", 0, -1), ("R", 0, 1), ("U", -1, 0), ("D", 1, 0):
            (red, red_distance), (blue, blue_distance) = roll(from_red, dy, dx), roll(from_blue, dy, dx)
            if blue == places["O"]:
                continue
            if red == places["O"]:
                return f"{len(path) + 1}\n{path}{letter}"
            if red == blue and red_distance > blue_distance:
                red = (red[0] - dy, red[1] - dx)
            elif red == blue:
                blue = (blue[0] - dy, blue[1] - dx)
            if red not in visited:
                visited.add(red)
                queue.append((red, blue, path + letter))
    return -1


print(search())
