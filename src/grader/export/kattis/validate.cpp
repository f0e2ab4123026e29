// Input validator: the test on stdin must be a legal board, byte for byte.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>

static int reject(const std::string& why) {
    std::cerr << why << '\n';
    return 43;
}

int main() {
    // Longer than any legal test.
    std::string text(256, '\0');
    std::cin.read(&text[0], static_cast<std::streamsize>(text.size()));
    text.resize(static_cast<std::size_t>(std::cin.gcount()));

    int rows = 0;
    int cols = 0;
    std::istringstream(text) >> rows >> cols;
    if (std::min(rows, cols) < 3 || std::max(rows, cols) > 10) return reject("line 1: each size must be 3 to 10");
    std::istringstream lines(text);
    std::string line;
    std::getline(lines, line);
    if (line != std::to_string(rows) + " " + std::to_string(cols)) return reject("line 1: expected only the two sizes");

    for (int row = 0; row < rows; ++row) {
        const std::string place = "line " + std::to_string(row + 2) + ": ";
        if (!std::getline(lines, line) || lines.eof() || static_cast<int>(line.size()) != cols) {
            return reject(place + "expected " + std::to_string(cols) + " cells and a newline");
        }
        const char* allowed = row == 0 || row == rows - 1 ? "#" : "#.ORB";
        if (line.find_first_not_of(allowed) != std::string::npos || line.front() != '#' || line.back() != '#') {
            return reject(place + "an unknown cell, or a gap in the border");
        }
    }
    if (std::getline(lines, line)) return reject("something follows the last row");
    for (const char piece : {'O', 'R', 'B'}) {
        if (std::count(text.begin(), text.end(), piece) != 1) return reject(std::string("expected exactly one ") + piece);
    }
    return 42;
}
