/* Problem 13460, by trying every sequence. Its fellows in this folder do the same in other languages. */
#include <stdio.h>

enum { LIMIT = 10, STRIDE = 16, NONE = 99 };
static char grid[10 * STRIDE];

static int roll(int at, int step) {
    while (grid[at] != 'O' && grid[at + step] != '#') at += step;
    return at;
}

static int best(int red, int blue, int moves, int last) {
    static const int steps[] = {1, -1, STRIDE, -STRIDE};
    int least = NONE;
    for (int way = 0; way < 4 && moves <= LIMIT; way++) {
        int step = steps[way], r = roll(red, step), b = roll(blue, step);
        if (step == last || step == -last || grid[b] == 'O') continue;
        if (grid[r] == 'O') return moves;
        if (r == b) *((red - blue) * step < 0 ? &r : &b) -= step;
        int found = best(r, b, moves + 1, step);
        if (found < least) least = found;
    }
    return least;
}

int main(void) {
    int red = 0, blue = 0, at = -STRIDE;
    for (int cell = getchar(); cell != EOF; cell = getchar()) {
        if (cell == 'R') red = at;
        if (cell == 'B') blue = at;
        if (at >= 0 && cell != '\n') grid[at] = (char)cell;
        at = cell == '\n' ? ((at + STRIDE) / STRIDE) * STRIDE : at + 1;
    }
    int found = best(red, blue, 1, 0);
    printf("%d\n", found == NONE ? -1 : found);
    return 0;
}
