//! `verify` never panics on any output, says only printable things, and accepts just the right answers.

#![no_main]

use std::sync::LazyLock;

use marble_escape::{Board, Budget, Direction, Outcome, Problem, Reason, verify};

const PROBLEMS: [Problem; 4] = [
    Problem::Escape,
    Problem::Minimum,
    Problem::Path,
    Problem::Unlimited,
];

/// One solution, two solutions, none, and one that is over the limit.
static BOARDS: LazyLock<[Board; 4]> = LazyLock::new(|| {
    [
        "####### #B..#.# #.#...# #R..#O# #######",
        "###### #R..B# #.#.## #..O## ######",
        "###### #O.RB# ######",
        "########## #..#BR#..# ##..#..#.# ##...#.O.# ###....### #...##...# ##.#.....# #....#..## #.#..###.# ##########",
    ]
    .map(|text| text.parse().unwrap())
});

// The first byte chooses the board and the problem, and the rest is the output.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, output)) = bytes.split_first() else {
        return;
    };
    let board = &BOARDS[usize::from(choice % 4)];
    let problem = PROBLEMS[usize::from(choice / 4 % 4)];

    let judgement = verify(board, problem, output, &Budget::default()).unwrap();
    assert!(!judgement.message.contains(char::is_control));
    // Other encodings and other white space are left to the checks above.
    if let Ok(text) = str::from_utf8(output)
        && text
            .bytes()
            .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
    {
        let is_right = is_right(board, text, &judgement.expected);
        assert_eq!(judgement.reason == Reason::Correct, is_right);
    }
});

/// Any winning sequence of the expected length will do.
fn is_right(board: &Board, output: &str, expected: &str) -> bool {
    let [output, expected] =
        [output, expected].map(|text| text.split_whitespace().collect::<Vec<_>>());
    match (&output[..], &expected[..]) {
        ([count, letters], [minimum, shortest])
            if count == minimum && letters.len() == shortest.len() =>
        {
            let moves: Option<Vec<_>> = letters.chars().map(Direction::from_letter).collect();
            let end = moves.and_then(|moves| board.replay(&moves).last());
            end.is_some_and(|(_, marbles)| marbles.outcome() == Outcome::RedEscaped)
        }
        _ => output == expected,
    }
}
