//! Generator 2: boards that expose as many different bugs as possible.
//!
//! [`flaws`] lists over a thousand small things that can be wrong with a solution. A board exposes a
//! flaw if the flaw changes whether it can be won within ten moves, which makes the answer wrong in all
//! four problems.
//!
//! Many flaws show on only one random board in thousands. So sets of boards that expose them all
//! (corpora) were found once, by the long search in `measures/corpus_search.rs`, and are stored. A seed
//! picks a corpus, and mutates each board in ways that keep what it exposes.

#[cfg(test)]
#[path = "../../../../measures/corpus_search.rs"]
mod corpus_search;
mod flaw;
mod flaws;
mod situation;
pub(super) mod table;

use std::collections::VecDeque;
use std::sync::LazyLock;

use super::Group;
use super::case::Planned;
use crate::generate::difficulty::changed;
use crate::generate::random::{Random, Size};
use crate::generate::{GenerateError, Wanted};
use crate::judge::Problem;
use crate::puzzle::Board;
use crate::solver::Budget;
use flaw::Flaw;
use table::Table;

/// Each flaw should meet this many boards, since a real bug is seldom exactly like its model.
const COVERS: u8 = 2;
const EDITS_PER_BOARD: usize = 60;

/// For the problem with no limit.
const DEEP: [(Size, u64); 6] = [
    ([10, 10], 64),
    ([7, 8], 24),
    ([10, 10], 33),
    ([10, 10], 42),
    ([10, 10], 51),
    ([10, 10], 60),
];

/// A corpus is a paragraph, and each of its lines a group's name and a board.
static CORPORA: LazyLock<Vec<Vec<(Group, Board)>>> = LazyLock::new(|| {
    let case = |line: &str| {
        let (name, board) = line.split_once(' ')?;
        Some((name.parse().ok()?, board.parse().ok()?))
    };
    let corpora = include_str!("corpora.txt").split("\n\n");
    corpora
        .map(|corpus| corpus.lines().filter_map(case).collect())
        .collect()
});

/// The planned cases, the most telling first.
pub fn plan(
    problem: Problem,
    random: &mut Random,
    budget: &Budget,
) -> Result<VecDeque<Planned>, GenerateError> {
    let mut wanting: Vec<(&Flaw, u8)> = flaws::ALL.iter().map(|flaw| (flaw, COVERS)).collect();
    let mut planned = VecDeque::new();

    for (group, board) in &CORPORA[random.below(CORPORA.len())] {
        budget.check(0)?;
        let table = Table::new(board);
        let mut covered = Vec::new();
        wanting.retain_mut(|(flaw, covers_left)| {
            if flaw.shows_on(&table) {
                covered.push(*flaw);
                *covers_left -= 1;
            }
            *covers_left > 0
        });
        planned.push_back(Planned {
            label: group.name().replace('_', "-"),
            group: *group,
            board: varied(table, &covered, random),
        });
    }

    // No edit of these is possible, so no search finds them.
    for size in [[3, 5], [5, 3]] {
        let board = random.board_with(size, 0);
        planned.push_back(Planned {
            label: "smallest".to_owned(),
            group: Group::BoardShapes,
            board,
        });
    }

    if problem.max_moves().is_none() {
        for (place, (size, moves)) in DEEP.into_iter().enumerate() {
            let wanted = Wanted::exactly(size, moves);
            let board = wanted.find(random, budget, |_| true)?;
            let label = format!("needs-{moves}");
            planned.insert(
                1 + 8 * place,
                Planned {
                    label,
                    group: Group::MoveCount,
                    board,
                },
            );
        }
    }
    Ok(planned)
}

/// A random walk among the boards that have the same minimum and show the same flaws.
fn varied(mut table: Table, covered: &[&Flaw], random: &mut Random) -> Board {
    for _ in 0..EDITS_PER_BOARD {
        let Some(board) = changed(&table.board, random) else {
            continue;
        };
        let next = Table::new(&board);
        if next.minimum == table.minimum && covered.iter().all(|flaw| flaw.shows_on(&next)) {
            table = next;
        }
    }
    table.board
}

/// Every stored board, in its four turns: a stock in which even rare mistakes show.
pub fn telling_boards() -> impl Iterator<Item = Board> {
    let stored = || CORPORA.iter().flatten();
    (0..4).flat_map(move |turns| stored().filter_map(move |(_, board)| board.turns().nth(turns)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::grader::strict;
    use crate::grader::suite::SuiteSpec;

    fn shown_by<'a>(boards: impl Iterator<Item = &'a Board>) -> Vec<bool> {
        let tables: Vec<_> = boards.map(Table::new).collect();
        flaws::ALL
            .iter()
            .map(|flaw| tables.iter().any(|table| flaw.shows_on(table)))
            .collect()
    }

    #[test]
    fn every_line_of_the_corpora_is_read() {
        let lines = include_str!("corpora.txt")
            .lines()
            .filter(|line| !line.is_empty());
        assert_eq!(CORPORA.iter().map(Vec::len).sum::<usize>(), lines.count());
    }

    #[test]
    fn a_default_suite_is_legal_and_new_and_shows_every_flaw_that_the_corpora_show() {
        let by_corpus: Vec<_> = CORPORA
            .iter()
            .map(|corpus| shown_by(corpus.iter().map(|(_, board)| board)))
            .collect();
        let possible: Vec<_> = (0..flaws::ALL.len())
            .map(|flaw| by_corpus.iter().all(|shown| shown[flaw]))
            .collect();
        assert!(possible.iter().filter(|&&is_possible| is_possible).count() > 1000);
        for (seed, problem) in (0..).zip(Problem::ALL) {
            let spec = SuiteSpec::new(problem, Generator::V2, seed);
            let cases = spec.cases(100, &Budget::default()).unwrap();
            for case in &cases {
                strict::validate(case.board.to_string().as_bytes(), 10).unwrap();
            }

            let shown = shown_by(cases.iter().map(|case| &case.board));
            assert!(
                possible
                    .iter()
                    .zip(shown)
                    .all(|(&is_possible, is_shown)| is_shown || !is_possible)
            );
            let is_stored =
                |board: &Board| CORPORA.iter().flatten().any(|(_, stored)| stored == board);
            assert!(cases.iter().filter(|case| is_stored(&case.board)).count() < 25);
        }
    }
}
