"""Right, but it has room for only nine rows."""

board = [""] * 9
for y in range(int(input().split()[0])):
    board[y] = input()
cells = {complex(x, y): cell for y, row in enumerate(board) for x, cell in enumerate(row)}
place = {cell: at for at, cell in cells.items()}


def nudge(marble, other, step):
    is_blocked = cells[marble + step] == "#" or marble + step == other != place["O"]
    return marble if marble == place["O"] or is_blocked else marble + step


level, wins = {(place["R"], place["B"]): ""}, []
for _ in range(10):
    starts, level = level, {}
    for (start_red, start_blue), path in starts.items():
        for letter, step in {"R": 1, "D": 1j, "L": -1, "U": -1j}.items():
            red, blue = start_red, start_blue
            for _ in range(9):
                red, blue = nudge(red, blue, step), nudge(blue, red, step)
            if blue != place["O"] == red:
                wins.append(path + letter)
            elif blue != place["O"]:
                level[red, blue] = path + letter
print(f"{len(wins[0])}\n{wins[0]}" if wins else -1)
