// Wrong: it takes red's fall for a win, even if blue follows.
#include "puzzle.hpp"

int main() {
    print(search(Board(std::cin), [](Marbles at) { return at.red == GONE; }));
}
