// Moves both marbles a cell at a time, until neither can move.
#include "harness.hpp"

struct State { int red_row, red_col, blue_row, blue_col, moves; unsigned long path; };

Answer solve(Input &input, int limit) {
    Array<Array<Array<Array<bool, 10>, 10>, 10>, 10> seen{};
    Array<State, 4096> queue;
    Array<int, 4> step_row = {-1, 1, 0, 0};
    Array<int, 4> step_col = {0, 0, -1, 1};
    int red_row = 0, red_col = 0, blue_row = 0, blue_col = 0;
    for (int row = 0; row < input.rows; row++) {
        for (int col = 0; col < input.cols; col++) {
            if (input.cells[row][col] == 'R') { red_row = row; red_col = col; }
            if (input.cells[row][col] == 'B') { blue_row = row; blue_col = col; }
        }
    }
    int head = 0, tail = 0;
    queue[tail++] = {red_row, red_col, blue_row, blue_col, 0, 0};
    seen[red_row][red_col][blue_row][blue_col] = true;
    while (head < tail) {
        State now = queue[head++];
        if (now.moves >= limit) break;
        for (int way = 0; way < 4; way++) {
            red_row = now.red_row;
            red_col = now.red_col;
            blue_row = now.blue_row;
            blue_col = now.blue_col;
            bool red_in = false, blue_in = false, moved = true;
            while (moved) {
                moved = false;
                int row = red_row + step_row[way], col = red_col + step_col[way];
                if (!red_in && input.cells[row][col] != '#' && (blue_in || row != blue_row || col != blue_col)) {
                    red_row = row;
                    red_col = col;
                    red_in = input.cells[row][col] == 'O';
                    moved = true;
                }
                row = blue_row + step_row[way];
                col = blue_col + step_col[way];
                if (!blue_in && input.cells[row][col] != '#' && (red_in || row != red_row || col != red_col)) {
                    blue_row = row;
                    blue_col = col;
                    blue_in = input.cells[row][col] == 'O';
                    moved = true;
                }
            }
            if (blue_in) continue;
            if (red_in) return {now.moves + 1, now.path * 4 + way};
            if (seen[red_row][red_col][blue_row][blue_col]) continue;
            seen[red_row][red_col][blue_row][blue_col] = true;
            queue[tail++] = {red_row, red_col, blue_row, blue_col, now.moves + 1, now.path * 4 + way};
        }
    }
    return {-1, 0};
}
