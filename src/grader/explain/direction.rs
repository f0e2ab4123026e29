//! Finds the direction in which a program tilts wrongly, without knowing what it does wrong there.
//!
//! Suppose that one kind of tilt is broken, such as "right, when the marbles meet", and all others work.
//! Then the program can miss a solution only if every such solution has a tilt of that kind, and it can
//! claim a false one only if its search comes across such a tilt. One failure to the contrary clears
//! the kind. A kind that is never cleared, where its mirror images often are, is *suspected*.
//!
//! Turned and mirrored copies of the failing boards then put the suspicion to the test: the program
//! must be right on those copies in which the suspected kind plays no part.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::state_graph::{Event, StateGraph, TiltKind, distance};
use crate::grader::run::CaseResult;
use crate::grader::suite::ordinary_boards;
use crate::judge::{Problem, ProblemSpec};
use crate::puzzle::{Board, Direction, Outcome};
use crate::solver::Budget;

/// How unlikely it must be that the failures fit a kind by chance: once in this many times.
const MIN_ODDS: f64 = 60.0;
/// And how many times better they must fit it than any kind in other directions.
const MIN_LEAD: f64 = 10.0;
/// Copies of so many failures are asked for, and so many of each.
const PROBED_FAILURES: usize = 4;
const COPIES_PER_FAILURE: usize = 4;
/// The failures that must have had a copy answered rightly.
const MIN_CONFIRMED_FAILURES: usize = 3;

/// Red rolls at least so many cells on each of the one-move boards.
const MIN_ROLL: usize = 5;

/// Four boards for each direction, which that one tilt wins. A deep board needs every direction, so
/// a suite says little about a program in which a direction hardly works at all.
pub static ONE_MOVE_BOARDS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let won_by = |direction| {
        let boards = ordinary_boards().filter(move |board| is_demanding_win(board, direction));
        boards.take(4)
    };
    Direction::ALL.into_iter().flat_map(won_by).collect()
});

/// Both marbles move, and red rolls far, to a hole at the very edge. So a roll that stops short fails too.
fn is_demanding_win(board: &Board, direction: Direction) -> bool {
    let after = board.tilt(board.start(), direction);
    let beyond = board.hole().step(direction);
    let is_at_the_edge =
        [0, board.rows() - 1].contains(&beyond.row) || [0, board.cols() - 1].contains(&beyond.col);

    after.outcome() == Outcome::RedEscaped
        && after.blue != board.start().blue
        && is_at_the_edge
        && distance(board.start().red, Some(board.hole())) >= MIN_ROLL
}

/// How a run went wrong.
#[derive(Clone, Copy)]
enum Symptom {
    /// It found no solution of at most so many moves, though there is one.
    Missed(usize),
    /// It claimed a false solution, or crashed, in a search of so many moves.
    Strayed(usize),
}

impl Symptom {
    fn of(result: &CaseResult, problem: ProblemSpec) -> Self {
        let limit = problem.max_moves.map_or(usize::MAX, |limit| limit as usize);
        let claimed = result
            .number
            .and_then(|number| usize::try_from(number).ok());
        match (claimed, result.min_moves) {
            (_, min_moves) if result.number.is_none() => Self::Strayed(min_moves.unwrap_or(limit)),
            _ if result.number == Some(problem.first_token(None)) => Self::Missed(limit),
            (Some(claimed), min_moves) if problem.base != Problem::Escape => match min_moves {
                Some(min_moves) if claimed > min_moves => Self::Missed(claimed - 1),
                _ => Self::Strayed(claimed),
            },
            _ => Self::Strayed(limit),
        }
    }

    fn may_come_from(self, kind: TiltKind, graph: &StateGraph) -> bool {
        match self {
            Self::Missed(moves) => !graph.is_solved_without(kind, moves),
            Self::Strayed(moves) => graph.meets(kind, moves),
        }
    }
}

/// For the mutation measure, which holds a direction to boards that no grade has seen.
#[cfg(test)]
pub fn may_come_from(failure: &CaseResult, kind: TiltKind, problem: ProblemSpec) -> bool {
    let graph = StateGraph::new(&failure.board).unwrap();
    Symptom::of(failure, problem).may_come_from(kind, &graph)
}

struct FailedBoard<'a> {
    board: &'a Board,
    graph: StateGraph,
    symptom: Symptom,
    /// Whether its board was chosen without regard to the other failures.
    is_independent: bool,
}

impl FailedBoard<'_> {
    /// How well it fits a kind: 0 if it clears it, 1 if it fits all the kind's mirror images as
    /// well, and up to 4 if it fits none of them.
    fn odds(&self, kind: TiltKind) -> f64 {
        if !self.symptom.may_come_from(kind, &self.graph) {
            return 0.0;
        }
        let is_image = |scope: &&[Direction]| scope.len() == kind.directions.len();
        let images = Direction::SCOPES.into_iter().filter(is_image);
        let fitting = images.clone().filter(|&directions| {
            let image = TiltKind { directions, ..kind };
            self.symptom.may_come_from(image, &self.graph)
        });
        images.count() as f64 / fitting.count() as f64
    }

    /// Its copies in which a kind could not cause the same symptom.
    fn unaffected_copies(&self, kind: TiltKind) -> impl Iterator<Item = Board> {
        self.board
            .symmetric_copies()
            .into_iter()
            .filter(move |copy| {
                StateGraph::new(copy).is_some_and(|graph| !self.symptom.may_come_from(kind, &graph))
            })
    }
}

/// The kind of tilt that a program's failures point to.
pub struct Suspicion<'a> {
    kind: TiltKind,
    /// Whether the failures fit it far better than chance, and than any kind in other directions.
    pub stands_out: bool,
    /// Whether the failing boards are all tall, or all wide. The program may then have mixed up its
    /// rows and columns, and a copy that is turned on its side proves nothing about a direction.
    follows_shape: bool,
    /// Those that tell it from its mirror images, the clearest first. None is a copy of another.
    telling: Vec<FailedBoard<'a>>,
}

impl<'a> Suspicion<'a> {
    /// Takes the failed results, each with whether it is a case of the suite.
    pub fn new(
        problem: ProblemSpec,
        failed: impl Iterator<Item = (&'a CaseResult, bool)>,
        budget: &Budget,
    ) -> Option<Self> {
        let failure = |(result, is_of_the_suite): (&'a CaseResult, bool)| {
            Some(FailedBoard {
                board: &result.board,
                graph: StateGraph::new(&result.board)?,
                symptom: Symptom::of(result, problem),
                is_independent: is_of_the_suite || ONE_MOVE_BOARDS.contains(&result.board),
            })
        };
        let failures: Vec<_> = failed
            .take_while(|_| budget.check(0).is_ok())
            .filter_map(failure)
            .collect();

        let mut kinds = Vec::new();
        for event in Event::iter() {
            for directions in Direction::SCOPES {
                budget.check(0).ok()?;
                let kind = TiltKind { directions, event };
                kinds.push((kind, odds(kind, &failures)));
            }
        }
        kinds.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let (kind, best) = *kinds.first().filter(|(_, odds)| *odds > 1.0)?;

        let is_elsewhere = |other: &TiltKind| {
            let is_shared = |direction| kind.directions.contains(direction);
            !other.directions.iter().any(is_shared)
        };
        let rival = kinds.iter().find(|(other, _)| is_elsewhere(other));
        let rival = rival.map_or(0.0, |&(_, odds)| odds);
        Some(Self {
            kind,
            stands_out: best >= MIN_ODDS && best >= MIN_LEAD * rival,
            follows_shape: failures
                .iter()
                .all(|failure| failure.board.rows() > failure.board.cols())
                || failures
                    .iter()
                    .all(|failure| failure.board.rows() < failure.board.cols()),
            telling: telling(kind, failures),
        })
    }

    /// Boards that the program must get right, if the suspicion is true.
    pub fn probes(&self) -> impl Iterator<Item = Board> {
        let failures = self.telling.iter().take(PROBED_FAILURES);
        failures.flat_map(|failure| {
            failure
                .unaffected_copies(self.kind)
                .take(COPIES_PER_FAILURE)
        })
    }

    /// The directions at fault, once enough of the probes have passed.
    pub fn confirmed(&self, has_passed: impl Fn(&Board) -> bool) -> Option<&'static [Direction]> {
        let is_confirmed = |failure: &&FailedBoard<'_>| {
            let mut copies = failure.unaffected_copies(self.kind);
            copies.any(|copy| {
                let is_fair = !self.follows_shape || copy.rows() == failure.board.rows();
                is_fair && has_passed(&copy)
            })
        };
        let mut confirmed = self.telling.iter().filter(is_confirmed);
        let is_proved = self.stands_out && confirmed.nth(MIN_CONFIRMED_FAILURES - 1).is_some();
        is_proved.then_some(self.kind.directions)
    }
}

/// Most further boards are made from each other, so all of them together count only once.
fn odds(kind: TiltKind, failures: &[FailedBoard<'_>]) -> f64 {
    let mut of_the_independent = 1.0;
    let mut of_the_rest = 1.0;
    for failure in failures {
        match failure.odds(kind) {
            0.0 => return 0.0,
            odds if failure.is_independent => of_the_independent *= odds,
            odds => of_the_rest = odds.max(of_the_rest),
        }
    }
    of_the_independent * of_the_rest
}

fn telling(kind: TiltKind, failures: Vec<FailedBoard<'_>>) -> Vec<FailedBoard<'_>> {
    let weighed = failures
        .into_iter()
        .map(|failure| (failure.odds(kind), failure));
    let mut weighed: Vec<_> = weighed.filter(|(odds, _)| *odds > 1.0).collect();
    weighed.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let mut copies = FxHashSet::default();
    let mut telling = Vec::new();
    for (_, failure) in weighed {
        if !copies.contains(failure.board) {
            copies.extend(failure.board.symmetric_copies());
            telling.push(failure);
        }
    }
    telling
}
