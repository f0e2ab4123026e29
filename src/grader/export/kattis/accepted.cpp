// Breadth-first search over the places of both marbles.
#include "puzzle.hpp"

int main() { print(search(Board(std::cin))); }
