// Runs any of a design's mutants on boards that come as records on stdin, and prints a line for each.
#include <csetjmp>
#include <cstdio>

#include "harness.hpp"

extern const Solve MUTANTS[];

long fuel;
const char *stack_limit;
static std::jmp_buf recovery;

void give_up(Ending ending) { std::longjmp(recovery, ending); }

struct Request {
    int mutant, limit, boards;
};

static void answer(const Request &request, Input &input) {
    fuel = 2000000;
    switch (setjmp(recovery)) {
    case ANSWERED: {
        Answer found = MUTANTS[request.mutant](input, request.limit);
        std::printf("%d %lu\n", found.moves, found.path);
        break;
    }
    case CRASHED:
        std::puts("crashed");
        break;
    default:
        std::puts("endless");
    }
}

int main() {
    stack_limit = static_cast<const char *>(__builtin_frame_address(0)) - (1 << 21);
    for (Request request{}; std::fread(&request, sizeof request, 1, stdin) == 1;) {
        for (Input input{}; request.boards > 0 && std::fread(&input, sizeof input, 1, stdin) == 1; request.boards--) {
            answer(request, input);
        }
        std::fflush(stdout);
    }
}
