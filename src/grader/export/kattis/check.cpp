// Output validator: check INPUT ANSWER FEEDBACK_DIR < OUTPUT. It accepts any shortest sequence, by replaying it.
#include "puzzle.hpp"

constexpr int ACCEPTED = 42;
constexpr int REJECTED = 43;
constexpr int JUDGE_ERROR = 3;

// Reads no more of a token than shows that it is too long.
static std::string token(std::istream& in) {
    std::string text;
    in.width(1024);
    in >> text;
    return text;
}

// What is wrong with an output, or nothing. It does not give the answer away.
static std::string fault(const Board& board, const std::string& best, std::istream& output) {
    const std::string byte_order_mark = "\xEF\xBB\xBF";
    if (output.peek() == 0xEF) {
        for (const char byte : byte_order_mark) {
            if (output.get() != static_cast<unsigned char>(byte)) return "The output does not start with a number.";
        }
    }
    if (token(output) != first_token(best)) return "The output does not start with the right number.";
    if (PROBLEM == 15644 && !best.empty()) {
        const std::string moves = token(output);
        if (moves.size() != best.size() || moves.find_first_not_of("UDLR") != std::string::npos) {
            return "The count must be followed by that many of the letters U, D, L and R.";
        }
        Marbles at = board.start();
        for (std::size_t made = 0; made < moves.size(); ++made) {
            at = board.tilt(at, moves[made]);
            if (at.blue == GONE) return "Blue falls on move " + std::to_string(made + 1) + ".";
        }
        if (!wins(at)) return "The sequence ends with red still on the board.";
    }
    return token(output).empty() ? "" : "Something follows the answer.";
}

int main(int count, char** arguments) {
    std::ios::sync_with_stdio(false);
    if (count < 4) return JUDGE_ERROR;
    std::ifstream input(arguments[1]);
    std::ifstream answer(arguments[2]);
    const std::string feedback = arguments[3];
    std::ofstream for_judges(feedback + "/judgemessage.txt");
    const Board board(input);
    if (board.cells.empty()) {
        for_judges << "The test is not a board.\n";
        return JUDGE_ERROR;
    }
    const std::string best = search(board);
    if (!fault(board, best, answer).empty()) {
        for_judges << "The answer file is wrong.\n";
        return JUDGE_ERROR;
    }
    const std::string message = fault(board, best, std::cin);
    if (message.empty()) return ACCEPTED;
    for_judges << message << " The right number is " << first_token(best) << ".\n";
    std::ofstream(feedback + "/teammessage.txt") << message << '\n';
    return REJECTED;
}
