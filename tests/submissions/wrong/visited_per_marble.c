// Keeps one visited grid for red and another for blue.
#include <stdio.h>

struct Node {
    int red, blue, moves;
    char path[12];
};

static char cells[100], red_seen[100], blue_seen[100];
static struct Node queue[200];

int main(void) {
    int rows = 0, cols = 0, tail = 1;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int at = 0; at < rows * cols && scanf(" %c", &cells[at]) == 1; at++) {
        if (cells[at] == 'R') red_seen[queue[0].red = at] = 1;
        if (cells[at] == 'B') blue_seen[queue[0].blue = at] = 1;
    }
    for (int head = 0; head < tail && queue[head].moves < 10; head++) {
        for (int way = 0; way < 4; way++) {
            const int step = (int[]){1, cols, -1, -cols}[way];
            struct Node next = queue[head];
            const int red_follows = (next.blue - next.red) * step > 0;
            while (cells[next.red] != 'O' && cells[next.red + step] != '#') next.red += step;
            while (cells[next.blue] != 'O' && cells[next.blue + step] != '#') next.blue += step;
            next.path[next.moves++] = "RDLU"[way];
            if (cells[next.blue] == 'O') continue;
            if (cells[next.red] == 'O') return printf("%d\n%s\n", next.moves, next.path) < 0;
            if (next.red == next.blue) *(red_follows ? &next.red : &next.blue) -= step;
            if (red_seen[next.red] && blue_seen[next.blue]) continue;
            red_seen[next.red] = blue_seen[next.blue] = 1;
            queue[tail++] = next;
        }
    }
    puts("-1");
}
