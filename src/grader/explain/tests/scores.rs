//! What a run is worth under each scoring.

use super::*;

#[test]
fn a_constant_earns_nothing_by_groups_at_any_count() {
    for generator in Generator::ALL {
        for (problem, count) in [
            (Problem::Escape, 100),
            (Problem::Minimum, 100),
            (Problem::Minimum, 7),
        ] {
            let suite = suite(problem, generator, count);
            for constant in -1..=10 {
                let grade = grade(&suite, |_| constant.to_string());
                assert_eq!(
                    grade.score(Scoring::Groups),
                    Some(0.0),
                    "{problem} {constant}"
                );
            }
            let right = grade(&suite, |board| answer(board, problem));
            assert_eq!(right.passed(), Some(count));
            assert_eq!(right.score(Scoring::Groups), Some(100.0));
        }
    }
}

#[test]
fn each_scoring_counts_its_own_way() {
    let suite = suite(Problem::Minimum, Generator::V1, 100);
    let grade = grade(&suite, |board| match *board == suite.cases[0].board {
        true => "77".to_owned(),
        false => answer(board, Problem::Minimum),
    });
    let groups = suite.groups.len() as f64;
    assert_eq!(grade.score(Scoring::Cases), Some(99.0));
    assert_eq!(grade.score(Scoring::All), Some(0.0));
    assert_eq!(
        grade.score(Scoring::Groups),
        Some((1e4 * (groups - 1.0) / groups).floor() / 100.0)
    );
}
