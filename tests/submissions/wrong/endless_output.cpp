// A debugging line, in a loop that never ends.
#include <cstdio>

int main() {
    while (true) std::puts("still searching");
}
