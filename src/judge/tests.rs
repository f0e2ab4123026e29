use std::io::{BufReader, Read, repeat};

use proptest::prelude::*;

use super::tokens::Tokens;
use super::verify::Checker;
use super::*;
use crate::puzzle::testing::{boards, seeded, winning_sequences};
use crate::puzzle::{Board, Direction, Outcome, letters};
use crate::solver::{Budget, Options, min_moves};

/// Solved by RURD alone.
const BOARD: &str = "####### #B..#.# #.#...# #R..#O# #######";
const HOPELESS: &str = "##### #RBO# #####";

fn judge(board: &Board, problem: Problem, output: impl AsRef<[u8]>) -> Judgement {
    verify(board, problem, output, &Budget::default()).unwrap()
}

fn reason_for(board: &Board, moves: &[Direction]) -> Reason {
    judge(board, Problem::Path, Problem::Path.output(Some(moves))).reason
}

#[test]
fn gives_the_first_reason_that_applies() {
    use {Problem::*, Reason::*};
    let huge = "1234567890".repeat(4);
    for (board, problem, output, reason, mention) in [
        (
            BOARD,
            Path,
            "\u{FEFF} 4\r\n\r\nRURD \x0b",
            Correct,
            "correct",
        ),
        (BOARD, Escape, "1", Correct, ""),
        (HOPELESS, Escape, "0\n", Correct, ""),
        (HOPELESS, Path, "-1\n", Correct, ""),
        (BOARD, Minimum, " \n", EmptyOutput, "empty"),
        (BOARD, Minimum, "04", UnexpectedToken, "\"04\""),
        (BOARD, Minimum, "+4", UnexpectedToken, ""),
        (BOARD, Minimum, "-2", UnexpectedToken, ""),
        (BOARD, Minimum, "- 1", UnexpectedToken, "\"-\""),
        (BOARD, Minimum, "4\0", UnexpectedToken, "4\\0"),
        (BOARD, Minimum, "4\u{A0}", UnexpectedToken, "\\u{a0}"),
        (BOARD, Escape, "4", UnexpectedToken, "0 or 1"),
        (HOPELESS, Escape, "-1", UnexpectedToken, ""),
        (BOARD, Path, "4 rurd more", UnexpectedToken, "rurd"),
        (HOPELESS, Path, "4", MissingMoves, ""),
        (BOARD, Path, "4 R U R D", TrailingOutput, "spaces"),
        (BOARD, Path, "4\nRU\nRD", TrailingOutput, "line breaks"),
        (BOARD, Path, "4 RURD U", TrailingOutput, "\"U\""),
        (BOARD, Minimum, "4 RURD", TrailingOutput, ""),
        (HOPELESS, Path, "-1 R", TrailingOutput, ""),
        (HOPELESS, Path, "2 R", NoSolutionExists, "within 10 moves"),
        (HOPELESS, Escape, "1", NoSolutionExists, "is 0"),
        (HOPELESS, Unlimited, &huge, NoSolutionExists, &huge),
        (BOARD, Escape, "0", MissedSolution, "4 moves"),
        (BOARD, Path, "-1", MissedSolution, ""),
        (BOARD, Path, "3 RURD", LengthMismatch, "4 letters"),
        (BOARD, Path, &format!("{huge} RURD"), LengthMismatch, ""),
        (
            "####### #R.O.B# #######",
            Path,
            "4 UDLR",
            BlueFell,
            "blue falls on move 3 (L)",
        ),
        (BOARD, Path, "5 RURDD", MovesAfterEscape, "move 4 (D)"),
        (BOARD, Path, "3 RUR", RedNotEscaped, "row 2, column 5"),
        (BOARD, Path, "12 RRRRRRRRRURD", NotMinimal, "minimum is 4"),
        (BOARD, Path, "0", WrongCount, ""),
        (
            BOARD,
            Minimum,
            "18446744073709551620",
            WrongCount,
            "minimum is 4",
        ),
    ] {
        let judgement = judge(&board.parse().unwrap(), problem, output);
        assert_eq!(judgement.reason, reason, "{problem} {output:?}");
        assert!(judgement.message.contains(mention), "{}", judgement.message);
    }
}

#[test]
fn endless_junk_is_judged_without_being_read_to_its_end() {
    let board = BOARD.parse().unwrap();
    let budget = Budget::default();
    let checker = Checker::new(&board, Problem::Path, &budget).unwrap();
    let check = |output: &mut dyn Read| {
        checker
            .check(&Tokens::read(BufReader::new(output)).unwrap())
            .unwrap()
            .reason()
    };
    for (opening, byte, reason) in [
        ("", 0, Reason::UnexpectedToken),
        ("", b'R', Reason::UnexpectedToken),
        ("4 ", b'7', Reason::UnexpectedToken),
        ("4 RURD ", b'R', Reason::TrailingOutput),
    ] {
        assert_eq!(check(&mut opening.as_bytes().chain(repeat(byte))), reason);
    }
    assert_eq!(
        check(&mut b"3000000 ".chain(repeat(b'L').take(3_000_000))),
        Reason::WrongCount
    );
    assert_eq!(
        check(&mut b"3000004 RURD".chain(repeat(b'L').take(3_000_000))),
        Reason::MovesAfterEscape
    );
}

fn outputs() -> impl Strategy<Value = Vec<u8>> {
    let pieces: [&[u8]; 10] = [
        b"4",
        b"-1",
        b"-",
        b"0",
        b" ",
        b"\n",
        b"RURD",
        b"\xff\0\x1b",
        "\u{FEFF}".as_bytes(),
        &[0xEA, 0xB5, 0xAC].repeat(70).leak()[..],
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..7)
        .prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn every_shortest_sequence_is_accepted_and_each_damage_has_its_reason(board in boards(10)) {
        let Some(length) = min_moves(&board, &Options::within(Some(10))).unwrap() else {
            prop_assert_eq!(reason_for(&board, &[Direction::Up]), Reason::NoSolutionExists);
            return Ok(());
        };
        for moves in winning_sequences(&board, length) {
            prop_assert_eq!(reason_for(&board, &moves), Reason::Correct, "{}", letters(&moves));
            prop_assert_eq!(reason_for(&board, &[&moves[..], &moves[..1]].concat()), Reason::MovesAfterEscape);
            if length > 1 {
                prop_assert_eq!(reason_for(&board, &moves[..length - 1]), Reason::RedNotEscaped);
                prop_assert_eq!(reason_for(&board, &[&moves[..1], &moves[..]].concat()), Reason::NotMinimal);
            }
            for strayed in (0..length).flat_map(|kept| Direction::ALL.map(|stray| [&moves[..kept], &[stray]].concat())) {
                let (_, end) = board.replay(&strayed).last().unwrap();
                let blue_fell = matches!(end.outcome(), Outcome::BlueFell | Outcome::BothFell);
                prop_assert_eq!(reason_for(&board, &strayed) == Reason::BlueFell, blue_fell);
            }
        }
    }

    #[test]
    fn messages_are_printable_however_the_output_arrives(output in outputs(), piece in 1..9_usize) {
        let board = BOARD.parse().unwrap();
        let budget = Budget::default();
        let checker = Checker::new(&board, Problem::Path, &budget).unwrap();
        let whole = checker.check(&Tokens::of(&output)).unwrap();
        let message = whole.sentence(crate::locale::Locale::English);
        prop_assert!(message.chars().count() < 500 && !message.contains(char::is_control));
        prop_assert_eq!(checker.check(&Tokens::read(BufReader::with_capacity(piece, &output[..])).unwrap()).unwrap(), whole);
    }
}
