// A block of code for each direction, in which the marble in front rolls first. A fallen one is parked at 0, 0.
#include "harness.hpp"

struct Marble { int row, col; };
struct State { Marble red, blue; int moves; unsigned long path; };

static void up(Input &input, Marble &one, const Marble &other) {
    while (input.cells[one.row - 1][one.col] != '#' && !(other.row == one.row - 1 && other.col == one.col)) {
        one.row--;
        if (input.cells[one.row][one.col] == 'O') { one = {0, 0}; break; }
    }
}

static void down(Input &input, Marble &one, const Marble &other) {
    while (input.cells[one.row + 1][one.col] != '#' && !(other.row == one.row + 1 && other.col == one.col)) {
        one.row++;
        if (input.cells[one.row][one.col] == 'O') { one = {0, 0}; break; }
    }
}

static void left(Input &input, Marble &one, const Marble &other) {
    while (input.cells[one.row][one.col - 1] != '#' && !(other.row == one.row && other.col == one.col - 1)) {
        one.col--;
        if (input.cells[one.row][one.col] == 'O') { one = {0, 0}; break; }
    }
}

static void right(Input &input, Marble &one, const Marble &other) {
    while (input.cells[one.row][one.col + 1] != '#' && !(other.row == one.row && other.col == one.col + 1)) {
        one.col++;
        if (input.cells[one.row][one.col] == 'O') { one = {0, 0}; break; }
    }
}

Answer solve(Input &input, int limit) {
    Array<Array<bool, 100>, 100> seen{};
    Array<State, 4096> queue;
    Marble red{}, blue{};
    for (int row = 0; row < input.rows; row++) {
        for (int col = 0; col < input.cols; col++) {
            if (input.cells[row][col] == 'R') red = {row, col};
            if (input.cells[row][col] == 'B') blue = {row, col};
        }
    }
    int head = 0, tail = 0;
    queue[tail++] = {red, blue, 0, 0};
    seen[red.row * 10 + red.col][blue.row * 10 + blue.col] = true;
    while (head != tail && queue[head].moves < limit) {
        State now = queue[head++];
        for (int way = 0; way < 4; way++) {
            red = now.red;
            blue = now.blue;
            if (way == 0) {
                if (red.row < blue.row) { up(input, red, blue); up(input, blue, red); }
                else { up(input, blue, red); up(input, red, blue); }
            } else if (way == 1) {
                if (red.row > blue.row) { down(input, red, blue); down(input, blue, red); }
                else { down(input, blue, red); down(input, red, blue); }
            } else if (way == 2) {
                if (red.col < blue.col) { left(input, red, blue); left(input, blue, red); }
                else { left(input, blue, red); left(input, red, blue); }
            } else {
                if (red.col > blue.col) { right(input, red, blue); right(input, blue, red); }
                else { right(input, blue, red); right(input, red, blue); }
            }
            if (blue.row == 0) continue;
            if (red.row == 0) return {now.moves + 1, now.path * 4 + way};
            if (seen[red.row * 10 + red.col][blue.row * 10 + blue.col]) continue;
            seen[red.row * 10 + red.col][blue.row * 10 + blue.col] = true;
            queue[tail++] = {red, blue, now.moves + 1, now.path * 4 + way};
        }
    }
    return {-1, 0};
}
