use proptest::prelude::*;
use rustc_hash::FxHashSet;

use super::spec::CaseGenerator;
use super::*;
use crate::generate::{Boards, Wanted};
use crate::grader::strict;
use crate::judge::Problem;
use crate::judge::mistakes::{CATALOGUE, Trial};
use crate::puzzle::Board;
use crate::puzzle::testing::{boards, seeded};
use crate::solver::{Budget, Options, analyze, min_moves};

fn depth(board: &Board) -> Option<usize> {
    min_moves(board, &Options::default()).unwrap()
}

#[test]
fn generating_stops_with_its_budget() {
    let budget = Budget::default().stop_when(|| true);
    let error = Boards::new(Generator::V1, 0, Wanted::exactly([10, 10], 500), &budget).next_board();
    assert_eq!(error, Err(SearchError::Stopped.into()));
    assert_eq!(
        CaseGenerator::new(SuiteSpec::new(Problem::Path, Generator::V1, 0), &budget).err(),
        Some(SearchError::Stopped.into())
    );
}

fn check_default_suites(problem: Problem, seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let budget = Budget::default();
        let cases = SuiteSpec::new(problem, Generator::V1, seed)
            .cases(DEFAULT_CASES as usize, &budget)
            .unwrap();
        assert!(
            cases.last().unwrap().name.ends_with("random"),
            "every planned case must fit"
        );
        let boards: Vec<_> = cases
            .iter()
            .map(|case| strict::validate(case.board.to_string().as_bytes(), 10).unwrap())
            .collect();
        assert_eq!(boards.iter().collect::<FxHashSet<_>>().len(), cases.len());

        let trials: Vec<_> = boards
            .iter()
            .map(|board| Trial::new(board, problem).unwrap())
            .collect();
        for mistake in &CATALOGUE[..15] {
            let is_exposed = |variant| trials[..20].iter().any(|trial| trial.exposes(variant));
            assert!(
                mistake.variants(problem).all(is_exposed),
                "{} with seed {seed}",
                mistake.id()
            );
        }

        let depths: Vec<_> = boards.iter().map(depth).collect();
        assert!(
            [None, Some(1), Some(10), Some(11)]
                .iter()
                .all(|wanted| depths.contains(wanted))
        );
        assert!(problem != Problem::Unlimited || depths.iter().any(|&depth| depth > Some(60)));
        let has = |test: &dyn Fn(&Board) -> bool| boards.iter().any(test);
        assert!(
            [[3, 5], [5, 3], [3, 10], [10, 3], [10, 10]]
                .iter()
                .all(|&size| has(&|board| board.size() == size))
        );
        assert!(
            [(1, 1), (1, 8), (8, 1), (8, 8)]
                .iter()
                .all(|&at| has(
                    &|board| board.size() == [10, 10] && (board.hole().row, board.hole().col) == at
                ))
        );
        let ways = |board| analyze(board, &budget).unwrap().count();
        assert!(boards.iter().filter(|board| ways(board) > 1).count() >= 4);
    }
}

#[test]
fn a_default_suite_is_legal_and_broad_and_exposes_every_variant_early() {
    Problem::ALL
        .into_iter()
        .for_each(|problem| check_default_suites(problem, 0..2));
}

#[test]
#[ignore = "slow; CI runs it"]
fn so_are_those_of_twenty_more_seeds() {
    Problem::ALL
        .into_iter()
        .for_each(|problem| check_default_suites(problem, 2..22));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn turning_keeps_the_depth(board in boards(20)) {
        prop_assert!(board.turns().all(|turned| depth(&turned) == depth(&board)));
    }

    #[test]
    fn shrinking_tries_only_legal_boards_that_are_no_bulkier(board in boards(10)) {
        for tried in simplifications(&board, &Budget::default()) {
            prop_assert!(complexity(&tried) <= complexity(&board));
            prop_assert_eq!(strict::validate(tried.to_string().as_bytes(), 10), Ok(tried));
        }
    }
}

#[test]
fn shrinking_keeps_only_what_the_failure_needs() {
    let board = "####### #.....# #.R.O.# #...#.# #B....# #######"
        .parse()
        .unwrap();
    let smallest = shrink(&board, |board| depth(board) == Some(1));
    assert_eq!(Ok(smallest), "#### #RO# #B## ####".parse());
}

fn variant(max_moves: u64, max_side: usize, seed: u64) -> Vec<Case> {
    let problem = crate::judge::ProblemSpec {
        base: Problem::Minimum,
        max_moves: Some(max_moves),
        max_side,
    };
    let spec = SuiteSpec::new(problem, Generator::V2, seed);
    spec.cases(100, &Budget::default()).unwrap()
}

#[test]
fn a_variants_suite_tests_what_changed() {
    for (limit, side) in [(1, 10), (3, 11), (17, 24)] {
        let cases = variant(limit as u64, side, 7);
        let first_depths: Vec<_> = cases[..3]
            .iter()
            .flat_map(|case| depth(&case.board))
            .collect();
        assert_eq!(first_depths, [limit, limit + 1, (limit - 1).max(1)]);
        for case in &cases {
            strict::validate(case.board.to_string().as_bytes(), side).unwrap();
        }

        let large: Vec<_> = cases
            .iter()
            .map(|case| case.board.size())
            .filter(|size| size[0].max(size[1]) > 10)
            .collect();
        assert_eq!(large.len(), if side > 10 { 40 } else { 0 });
        let has = |is_wanted: &dyn Fn(usize, usize) -> bool| {
            large.iter().any(|&[rows, cols]| is_wanted(rows, cols))
        };
        assert!(side == 10 || has(&|rows, cols| rows == side && cols == side));
        assert!(side == 10 || has(&|rows, _| rows <= 10) && has(&|_, cols| cols <= 10));
    }
}

#[test]
fn generator_3_adds_six_cases_among_those_of_generator_2() {
    for limit in [1, 2, 10, 17] {
        let problem = crate::judge::ProblemSpec {
            max_moves: Some(limit as u64),
            ..Problem::Minimum.into()
        };
        let [second, third] =
            [(Generator::V2, 24), (Generator::V3, 30)].map(|(generator, count)| {
                let spec = SuiteSpec::new(problem, generator, 7);
                spec.cases(count, &Budget::default()).unwrap()
            });
        let (added, others): (Vec<_>, Vec<_>) =
            third.iter().partition(|case| case.name.ends_with("-win"));
        let depths: Vec<_> = added.iter().flat_map(|case| depth(&case.board)).collect();
        assert_eq!(depths, [1, 1, 1, 1, 0, 0].map(|excess| limit + excess));
        assert!(
            others
                .iter()
                .map(|case| &case.board)
                .eq(second.iter().map(|case| &case.board))
        );
    }
}

#[test]
#[ignore = "slow; CI runs it"]
fn generator_3_finds_its_boards_for_every_limit() {
    for limit in 1..=60 {
        for seed in 0..3 {
            assert_eq!(v3::plan(limit, seed, &Budget::default()).unwrap().len(), 6);
        }
    }
}
