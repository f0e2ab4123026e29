// Tries longer and longer sequences, in the order U, R, L, D.
#include <stdio.h>
#include <string.h>

static char grid[10 * 11];
static char path[11];
static const int steps[] = {-11, 1, -1, 11};

static int roll(int at, int step, int other) {
    while (grid[at] != 'O' && grid[at + step] != '#' && (at + step != other || grid[other] == 'O')) at += step;
    return at;
}

static int wins_in(int red, int blue, int made, int length) {
    for (int way = 0; way < 4; way++) {
        const int red_so_far = roll(red, steps[way], blue);
        const int next_blue = roll(blue, steps[way], red_so_far);
        const int next_red = roll(red_so_far, steps[way], next_blue);
        if (grid[next_blue] == 'O' || (next_red == red && next_blue == blue)) continue;
        path[made] = "URLD"[way];
        if (grid[next_red] == 'O' || (made + 1 < length && wins_in(next_red, next_blue, made + 1, length))) return 1;
    }
    return 0;
}

int main(void) {
    int rows = 0, cols = 0;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int row = 0; row < rows; row++) {
        if (scanf("%10s", &grid[row * 11L]) != 1) return 1;
    }
    const int red = (int)((char*)memchr(grid, 'R', sizeof grid) - grid);
    const int blue = (int)((char*)memchr(grid, 'B', sizeof grid) - grid);
    for (int length = 1; length <= 10; length++) {
        if (wins_in(red, blue, 0, length)) return printf("%d\n%s\n", length, path) < 0;
    }
    puts("-1");
}
