use proptest::prelude::*;

use super::*;
use crate::judge::tokens::Tokens;
use crate::judge::verify::Checker;
use crate::judge::{Problem, Reason, verify};
use crate::puzzle::testing::{boards, seeded};
use crate::solver::Budget;
use crate::solver::{Options, min_moves};

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn the_model_with_no_mistake_is_right(board in boards(16)) {
        let late = Rules { marks_on_leaving: true, ..Rules::RIGHT };
        let turning = Rules { always_turns: true, ..Rules::RIGHT };
        for rules in [Rules::RIGHT, late, turning] {
            let modelled = rules.search(&Grid::new(&board).unwrap(), usize::MAX);
            prop_assert_eq!(Ok(modelled), min_moves(&board, &Options::default()));
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_variant_ends_with_a_count_that_a_search_can_reach(board in boards(10)) {
        let trial = Trial::new(&board, Problem::Minimum).unwrap();
        let states = (board.rows() * board.cols()).pow(2) as isize;
        for mistake in CATALOGUE.iter() {
            for variant in mistake.variants(Problem::Minimum).chain(&mistake.one_way_variants) {
                let most = if matches!(variant, Variant::Limit(_)) { states } else { 10 };
                let printed = trial.printed_by(variant);
                prop_assert!(printed == -1 || (1..=most).contains(&printed), "{:?}", variant);
            }
        }
    }
}

fn named(board: &str, problem: Problem, output: &str) -> (Reason, Vec<&'static str>) {
    let judgement = verify(&board.parse().unwrap(), problem, output, &Budget::default()).unwrap();
    (
        judgement.reason,
        judgement
            .likely_mistakes
            .iter()
            .map(|mistake| mistake.id())
            .collect(),
    )
}

#[test]
fn each_mistake_is_named_for_its_wrong_answer_on_a_small_board() {
    let examples = include_str!("../../../tests/cases/mistakes.txt")
        .lines()
        .filter(|line| !line.starts_with("//"));
    let mut ids = Vec::new();
    for example in examples {
        let [id, problem, printed, board] = example.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{example}")
        };
        let (board, budget) = (board.parse().unwrap(), Budget::default());
        let checker = Checker::new(&board, problem.parse::<Problem>().unwrap(), &budget).unwrap();
        let output = Tokens::of(printed.as_bytes());
        let reason = checker.check(&output).unwrap().reason();
        let likely: Vec<_> = checker
            .mistakes_that_print(&output)
            .into_iter()
            .map(Mistake::id)
            .collect();

        let told = checker.likely_mistakes(&output, reason).len();
        assert_eq!(
            told,
            if likely.len() <= 3 { likely.len() } else { 0 },
            "{example}"
        );
        assert!(
            reason != Reason::Correct && likely.contains(&id),
            "{example}: {likely:?}"
        );
        ids.push(id);
    }
    assert_eq!(ids, CATALOGUE.iter().map(Mistake::id).collect::<Vec<_>>());
}

#[test]
fn nothing_is_named_for_a_sequence_that_shows_its_own_fault() {
    let budget = Budget::default();
    let mut fitting = 0;
    for (board, doubled) in [
        ("##### ##B## ##R## #O..# #####", "3 DDL"),
        ("####### #B..#.# #.#...# #R..#O# #######", "5 RRURD"),
    ] {
        let parsed = board.parse().unwrap();
        let checker = Checker::new(&parsed, Problem::Path, &budget).unwrap();
        fitting += checker
            .mistakes_that_print(&Tokens::of(doubled.as_bytes()))
            .len();
        assert_eq!(
            named(board, Problem::Path, doubled),
            (Reason::NotMinimal, vec![])
        );
    }
    assert!(fitting > 0);
}

#[test]
fn nothing_is_named_without_a_model_that_prints_the_wrong_number() {
    let board = "####### #R.O.B# #######";
    assert_eq!(
        named(board, Problem::Minimum, "7"),
        (Reason::WrongCount, vec![])
    );
    assert_eq!(
        named(board, Problem::Path, "1 L"),
        (Reason::BlueFell, vec![])
    );
    let wide = format!("{0} #R.O.B{1}# {0}", "#".repeat(17), ".".repeat(10));
    assert_eq!(
        named(&wide, Problem::Minimum, "-1"),
        (Reason::MissedSolution, vec![])
    );
}
