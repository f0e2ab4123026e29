// Looks at red before blue, so both falling counts as a win. Its class is public and in a package.
package boj;

import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;

public class BothFallWins {
    record Node(int red, int blue, String path) {}

    static int roll(String grid, int at, int step) {
        return grid.charAt(at) == 'O' || grid.charAt(at + step) == '#' ? at : roll(grid, at + step, step);
    }

    public static void main(String[] args) {
        var in = new Scanner(System.in);
        in.nextInt();
        int cols = in.nextInt();
        String grid = String.join("", in.tokens().toList());
        var seen = new HashSet<List<Integer>>();
        var queue = new ArrayDeque<>(List.of(new Node(grid.indexOf('R'), grid.indexOf('B'), "")));
        for (Node node = queue.poll(); node != null && node.path.length() < 10; node = queue.poll()) {
            for (int way = 0; way < 4; way++) {
                int step = new int[] {-cols, cols, -1, 1}[way];
                int red = roll(grid, node.red, step);
                int blue = roll(grid, node.blue, step);
                String path = node.path + "UDLR".charAt(way);
                if (grid.charAt(red) == 'O') {
                    System.out.println(path.length() + "\n" + path);
                    return;
                }
                if (red == blue && (node.blue - node.red) * step > 0) red -= step;
                else if (red == blue) blue -= step;
                if (grid.charAt(blue) != 'O' && seen.add(List.of(red, blue))) queue.add(new Node(red, blue, path));
            }
        }
        System.out.println(-1);
    }
}
