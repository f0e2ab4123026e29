"""Builds the path from its end, and forgets to reverse it."""

height, width = map(int, input().split())
queue = [("".join(input() for _ in range(height)), "")]
seen = set()
for tray, path in queue:
    if "R" not in tray:
        print(len(path), path, sep="\n")
        break
    for letter in "DLRU" if len(path) < 10 else "":
        lines = [tray[col::width] for col in range(width)] if letter in "UD" else [tray]
        way = 1 if letter in "DR" else -1
        text = "".join(lines)[::way]
        for _ in range(9):
            text = text.replace("R.", ".R").replace("B.", ".B").replace("RO", ".O").replace("BO", ".O")
        text = "".join(text[::way][row::height] for row in range(height)) if letter in "UD" else text[::way]
        if "B" in text and text not in seen:
            seen.add(text)
            queue.append((text, letter + path))
else:
    print(-1)
