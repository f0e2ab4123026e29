using System;

class Right {
    const int LIMIT = 10, NONE = 99;
    static string grid = "";
    static int width;

    static int Roll(int at, int step) {
        while (grid[at] != 'O' && grid[at + step] != '#') at += step;
        return at;
    }

    static int Best(int red, int blue, int moves, int last) {
        int least = NONE;
        foreach (int step in new[] {1, -1, width, -width}) {
            int r = Roll(red, step), b = Roll(blue, step);
            if (moves > LIMIT || step == last || step == -last || grid[b] == 'O') continue;
            if (grid[r] == 'O') return moves;
            if (r == b && (red - blue) * step < 0) r -= step;
            if (r == b) b -= step;
            least = Math.Min(least, Best(r, b, moves + 1, step));
        }
        return least;
    }

    static void Main() {
        width = int.Parse(Console.ReadLine().Split(' ')[1]);
        grid = Console.In.ReadToEnd().Replace("\n", "");
        int found = Best(grid.IndexOf('R'), grid.IndexOf('B'), 1, 0);
        Console.WriteLine(found == NONE ? -1 : found);
    }
}
