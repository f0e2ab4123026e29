#include <algorithm>
#include <iostream>
#include <string>

const int LIMIT = 10, NONE = 99;
std::string grid;
int width;

int roll(int at, int step) {
    while (grid[at] != 'O' && grid[at + step] != '#') at += step;
    return at;
}

int best(int red, int blue, int moves, int last) {
    int least = NONE;
    for (int step : {1, -1, width, -width}) {
        int r = roll(red, step), b = roll(blue, step);
        if (moves > LIMIT || step == last || step == -last || grid[b] == 'O') continue;
        if (grid[r] == 'O') return moves;
        if (r == b) ((red - blue) * step < 0 ? r : b) -= step;
        least = std::min(least, best(r, b, moves + 1, step));
    }
    return least;
}

int main() {
    int height = 0;
    std::cin >> height >> width;
    for (std::string row; std::cin >> row;) grid += row;
    int found = best(static_cast<int>(grid.find('R')), static_cast<int>(grid.find('B')), 1, 0);
    std::cout << (found == NONE ? -1 : found) << '\n';
}
