// Decides who is in front by column, even when the tilt is up or down.
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

int main() {
    int rows = 0, cols = 0;
    std::cin >> rows >> cols;
    std::string grid;
    for (std::string row; std::cin >> row;) grid += row;
    using State = std::pair<int, int>;
    std::vector<State> queue{{grid.find('R'), grid.find('B')}};
    std::map<State, std::string> paths{{queue[0], ""}};
    for (std::size_t head = 0; head < queue.size() && paths[queue[head]].size() < 10; ++head) {
        const State from = queue[head];
        for (const auto& [letter, step] : {std::pair{'U', -cols}, {'D', cols}, {'L', -1}, {'R', 1}}) {
            auto [red, blue] = from;
            while (grid[red] != 'O' && grid[red + step] != '#') red += step;
            while (grid[blue] != 'O' && grid[blue + step] != '#') blue += step;
            const std::string path = paths[from] + letter;
            if (grid[blue] == 'O') continue;
            if (grid[red] == 'O') {
                std::cout << path.size() << '\n' << path << '\n';
                return 0;
            }
            if (red == blue) ((from.first % cols > from.second % cols) == (step > 0) ? blue : red) -= step;
            if (paths.emplace(State{red, blue}, path).second) queue.emplace_back(red, blue);
        }
    }
    std::cout << "-1\n";
}
