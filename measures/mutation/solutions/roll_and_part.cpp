// Rolls each marble alone, and takes the one that rolled further back if they meet. Cells are numbered.
#include "harness.hpp"

struct State { int red, blue; unsigned long path; };

Answer solve(Input &input, int limit) {
    Array<bool, 10000> seen{};
    Array<State, 4096> queue;
    Array<char, 100> grid{};
    int rows = input.rows, cols = input.cols, red = 0, blue = 0;
    Array<int, 4> steps = {-cols, cols, -1, 1};
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) {
            grid[row * cols + col] = input.cells[row][col];
            if (input.cells[row][col] == 'R') red = row * cols + col;
            if (input.cells[row][col] == 'B') blue = row * cols + col;
        }
    }
    int head = 0, tail = 0;
    queue[tail++] = {red, blue, 0};
    seen[red * rows * cols + blue] = true;
    for (int moves = 1; moves <= limit && head < tail; moves++) {
        for (int end = tail; head < end; head++) {
            for (int way = 0; way < 4; way++) {
                int step = steps[way], red_rolled = 0, blue_rolled = 0;
                red = queue[head].red;
                blue = queue[head].blue;
                while (grid[red + step] != '#' && grid[red] != 'O') {
                    red += step;
                    red_rolled++;
                }
                while (grid[blue + step] != '#' && grid[blue] != 'O') {
                    blue += step;
                    blue_rolled++;
                }
                if (red_rolled == 0 && blue_rolled == 0) continue;
                if (grid[blue] == 'O') continue;
                if (grid[red] == 'O') return {moves, queue[head].path * 4 + way};
                if (red == blue) {
                    if (red_rolled > blue_rolled) red -= step;
                    else blue -= step;
                }
                int key = red * rows * cols + blue;
                if (!seen[key]) {
                    seen[key] = true;
                    queue[tail++] = {red, blue, queue[head].path * 4 + way};
                }
            }
        }
    }
    return {-1, 0};
}
