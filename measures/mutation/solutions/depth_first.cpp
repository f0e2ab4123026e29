// Depth first with a limit. It turns at every move, and keeps the least depth at which it met each state.
#include "harness.hpp"

struct Search {
    Input &input;
    int limit;
    Answer best;
    Array<Array<Array<Array<short, 10>, 10>, 10>, 10> least;
};

static void go(Search &search, int red_row, int red_col, int blue_row, int blue_col, int moves, int last, unsigned long path) {
    Array<int, 4> step_row = {-1, 1, 0, 0};
    Array<int, 4> step_col = {0, 0, -1, 1};
    if (moves > search.limit) return;
    if (search.best.moves != -1 && moves >= search.best.moves) return;
    short &least = search.least[red_row][red_col][blue_row][blue_col];
    if (least != 0 && least <= moves) return;
    least = static_cast<short>(moves);
    for (int way = 0; way < 4; way++) {
        if (last >= 0 && way / 2 == last / 2) continue;
        int next_red_row = red_row, next_red_col = red_col, next_blue_row = blue_row, next_blue_col = blue_col;
        bool red_in = false, blue_in = false;
        while (search.input.cells[next_red_row + step_row[way]][next_red_col + step_col[way]] != '#') {
            next_red_row += step_row[way];
            next_red_col += step_col[way];
            if (search.input.cells[next_red_row][next_red_col] == 'O') red_in = true;
        }
        while (search.input.cells[next_blue_row + step_row[way]][next_blue_col + step_col[way]] != '#') {
            next_blue_row += step_row[way];
            next_blue_col += step_col[way];
            if (search.input.cells[next_blue_row][next_blue_col] == 'O') blue_in = true;
        }
        if (blue_in) continue;
        if (red_in) {
            search.best = {moves, path * 4 + way};
            return;
        }
        if (next_red_row == next_blue_row && next_red_col == next_blue_col) {
            if (way == 0 && red_row < blue_row) next_blue_row++;
            else if (way == 0) next_red_row++;
            if (way == 1 && red_row > blue_row) next_blue_row--;
            else if (way == 1) next_red_row--;
            if (way == 2 && red_col < blue_col) next_blue_col++;
            else if (way == 2) next_red_col++;
            if (way == 3 && red_col > blue_col) next_blue_col--;
            else if (way == 3) next_red_col--;
        }
        go(search, next_red_row, next_red_col, next_blue_row, next_blue_col, moves + 1, way, path * 4 + way);
    }
}

Answer solve(Input &input, int limit) {
    Search search{input, limit, {-1, 0}, {}};
    int red_row = 0, red_col = 0, blue_row = 0, blue_col = 0;
    for (int row = 1; row < input.rows - 1; row++) {
        for (int col = 1; col < input.cols - 1; col++) {
            if (input.cells[row][col] == 'R') { red_row = row; red_col = col; }
            if (input.cells[row][col] == 'B') { blue_row = row; blue_col = col; }
        }
    }
    go(search, red_row, red_col, blue_row, blue_col, 1, -1, 0);
    return search.best;
}
