// What the designs build on. An index out of range is a crash, as it is in Java and Python, and
// every loop uses up fuel, so that an endless mutant is a time-out.
#pragma once

enum Ending { ANSWERED, CRASHED, OUT_OF_FUEL };

[[noreturn]] void give_up(Ending ending);
extern long fuel;
extern const char *stack_limit;

inline bool tick() {
    if (--fuel < 0) give_up(OUT_OF_FUEL);
    if (static_cast<const char *>(__builtin_frame_address(0)) < stack_limit) give_up(CRASHED);
    return true;
}

template <class Item, int SIZE>
struct Array {
    Item items[SIZE];

    Item &operator[](int index) {
        if (index < 0 || index >= SIZE) give_up(CRASHED);
        return items[index];
    }
};

struct Input {
    unsigned char rows, cols;
    Array<Array<char, 10>, 10> cells;
};

// `moves` is -1 for none. `path` has a base-4 digit for each move: up, down, left, right.
struct Answer {
    int moves;
    unsigned long path;
};

using Solve = Answer (*)(Input &input, int limit);
