#pragma once
#include <fstream>
#include <iostream>
#include <queue>
#include <set>
#include <string>
#include <utility>

constexpr int PROBLEM = 15644;
constexpr int GONE = -1;

struct Marbles {
    int red;
    int blue;
};

struct Board {
    int cols = 0;
    std::string cells;

    explicit Board(std::istream& in) {
        int rows = 0;
        in >> rows >> cols;
        for (std::string row; rows > 0 && in >> row; --rows) cells += row;
    }

    Marbles start() const { return {static_cast<int>(cells.find('R')), static_cast<int>(cells.find('B'))}; }

    Marbles tilt(Marbles at, char direction) const {
        const int step = direction == 'D' ? cols : direction == 'U' ? -cols : direction == 'R' ? 1 : -1;
        const auto nudge = [&](int& marble, int other) {
            if (marble == GONE || marble + step == other || cells.at(marble + step) == '#') return false;
            marble = cells.at(marble + step) == 'O' ? GONE : marble + step;
            return true;
        };
        while (nudge(at.red, at.blue) || nudge(at.blue, at.red)) {
        }
        return at;
    }
};

inline bool wins(Marbles at) { return at.red == GONE && at.blue != GONE; }

// A shortest sequence within the problem's limit, or an empty one.
inline std::string search(const Board& board, bool (*is_goal)(Marbles) = wins) {
    std::set<std::pair<int, int>> seen;
    std::queue<std::pair<Marbles, std::string>> queue;
    for (queue.emplace(board.start(), ""); !queue.empty(); queue.pop()) {
        const std::string& moves = queue.front().second;
        if (PROBLEM != 15653 && moves.size() == 10) break;
        for (const char direction : {'U', 'R', 'D', 'L'}) {
            const Marbles next = board.tilt(queue.front().first, direction);
            if (is_goal(next)) return moves + direction;
            if (next.blue != GONE && seen.emplace(next.red, next.blue).second) queue.emplace(next, moves + direction);
        }
    }
    return "";
}

inline std::string first_token(const std::string& moves) {
    if (PROBLEM == 13459) return moves.empty() ? "0" : "1";
    return moves.empty() ? "-1" : std::to_string(moves.size());
}

inline void print(const std::string& moves) {
    std::cout << first_token(moves) << '\n';
    if (PROBLEM == 15644 && !moves.empty()) std::cout << moves << '\n';
}
