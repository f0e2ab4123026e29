import java.io.IOException;

public class Right {
    static final int LIMIT = 10, NONE = 99;
    static String grid;
    static int width;

    static int roll(int at, int step) {
        while (grid.charAt(at) != 'O' && grid.charAt(at + step) != '#') at += step;
        return at;
    }

    static int best(int red, int blue, int moves, int last) {
        int least = NONE;
        for (int step : new int[] {1, -1, width, -width}) {
            int r = roll(red, step), b = roll(blue, step);
            if (moves > LIMIT || step == last || step == -last || grid.charAt(b) == 'O') continue;
            if (grid.charAt(r) == 'O') return moves;
            if (r == b && (red - blue) * step < 0) r -= step;
            else if (r == b) b -= step;
            least = Math.min(least, best(r, b, moves + 1, step));
        }
        return least;
    }

    public static void main(String[] arguments) throws IOException {
        String[] lines = new String(System.in.readAllBytes()).split("\n", 2);
        width = lines[1].indexOf('\n');
        grid = lines[1].replace("\n", "");
        int found = best(grid.indexOf('R'), grid.indexOf('B'), 1, 0);
        System.out.println(found == NONE ? -1 : found);
    }
}
