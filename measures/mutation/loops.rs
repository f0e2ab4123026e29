//! The ways to arrange a breadth-first search's loop. Most of those that are wrong show only at the move
//! limit, and some only when the win has a certain place in the queue.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use strum::VariantArray;

use crate::generate::{Boards, Generator, Wanted};
use crate::grader::explain::tests::{grade, seeded_suite};
use crate::grader::explain::{Hint, HintId};
use crate::grader::grading::TestSuite;
use crate::grader::suite::{DEFAULT_CASES, SuiteSpec};
use crate::judge::{Problem, ProblemSpec};
use crate::puzzle::{Board, Direction, Outcome};
use crate::solver::{Budget, Options, min_moves};

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum WinTest {
    WhenMade,
    WhenPopped,
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum Marking {
    OnPush,
    AllButTheStartOnPush,
    OnPop,
}

/// Where the limit is tested, in the order of the loop's lines.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum Place {
    AfterThePop,
    AfterTheWinTest,
    AfterTheVisitedTest,
    BeforeTheTilt,
    AfterTheTilt,
    AfterTheTiltsWinTest,
    BeforeThePush,
    AfterTheDirections,
}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum PastTheLimit {
    Quit,
    SkipTheState,
    SkipTheTilt,
}

#[derive(Clone, Copy, Debug)]
pub struct Arrangement {
    win_test: WinTest,
    marking: Marking,
    place: Place,
    /// A popped state is past the limit from `limit + slack` moves: 1 for `>`, 0 for `>=`, and one
    /// less where the new state's count is compared.
    slack: isize,
    past_the_limit: PastTheLimit,
    queues_idle_tilts: bool,
    order: [Direction; 4],
}

impl Arrangement {
    pub fn all() -> Vec<Self> {
        use {Marking as M, PastTheLimit as P, Place::*};

        let mut all = vec![Self {
            win_test: WinTest::WhenMade,
            marking: M::OnPush,
            place: AfterThePop,
            slack: 0,
            past_the_limit: P::Quit,
            queues_idle_tilts: false,
            order: Direction::ALL,
        }];
        vary(&mut all, WinTest::VARIANTS, |one| &mut one.win_test);
        vary(&mut all, Marking::VARIANTS, |one| &mut one.marking);
        vary(&mut all, Place::VARIANTS, |one| &mut one.place);
        vary(&mut all, &[-1, 0, 1], |one| &mut one.slack);
        vary(&mut all, P::VARIANTS, |one| &mut one.past_the_limit);
        vary(&mut all, &[false, true], |one| &mut one.queues_idle_tilts);
        vary(&mut all, &Direction::orders(), |one| &mut one.order);

        let is_within_the_directions = |place| {
            [
                BeforeTheTilt,
                AfterTheTilt,
                AfterTheTiltsWinTest,
                BeforeThePush,
            ]
            .contains(&place)
        };
        all.retain(|one| {
            one.past_the_limit != P::SkipTheTilt || is_within_the_directions(one.place)
        });
        all
    }

    /// The count that it finds.
    pub fn run(&self, graph: &Graph, limit: u64) -> Option<usize> {
        let marks_when_made = self.marking != Marking::OnPop;
        let mut seen = vec![false; graph.0.len()];
        seen[START] = self.marking == Marking::OnPush;
        let mut queue = VecDeque::from([(START, 0_usize)]);

        'states: while let Some((state, moves)) = queue.pop_front() {
            let is_past = moves.cast_signed() >= limit as isize + self.slack;
            // Within the loop over directions, `continue` skips only that tilt.
            macro_rules! test_the_limit {
                ($place:ident) => {
                    if is_past && self.place == Place::$place {
                        match self.past_the_limit {
                            PastTheLimit::Quit => return None,
                            PastTheLimit::SkipTheState => continue 'states,
                            PastTheLimit::SkipTheTilt => continue,
                        }
                    }
                };
            }

            test_the_limit!(AfterThePop);
            if state == WON {
                return Some(moves);
            }
            test_the_limit!(AfterTheWinTest);
            if !marks_when_made && seen[state] {
                continue;
            }
            seen[state] |= !marks_when_made;
            test_the_limit!(AfterTheVisitedTest);

            for direction in self.order {
                test_the_limit!(BeforeTheTilt);
                let Some(next) = graph.0[state][direction as usize] else {
                    continue;
                };
                if next == state && !self.queues_idle_tilts {
                    continue;
                }
                test_the_limit!(AfterTheTilt);
                if next == WON && self.win_test == WinTest::WhenMade {
                    return Some(moves + 1);
                }
                test_the_limit!(AfterTheTiltsWinTest);
                if marks_when_made && seen[next] {
                    continue;
                }
                test_the_limit!(BeforeThePush);
                seen[next] |= marks_when_made;
                queue.push_back((next, moves + 1));
            }
            test_the_limit!(AfterTheDirections);
        }
        None
    }
}

/// Replaces each arrangement by one for every value of a field.
fn vary<T: Copy>(all: &mut Vec<Arrangement>, values: &[T], field: fn(&mut Arrangement) -> &mut T) {
    for mut one in std::mem::take(all) {
        for &value in values {
            *field(&mut one) = value;
            all.push(one);
        }
    }
}

const WON: usize = 0;
const START: usize = 1;

/// For each state, where each tilt leads; `None` if blue falls.
pub struct Graph(Vec<[Option<usize>; 4]>);

impl Graph {
    pub fn of(board: &Board) -> Self {
        let mut states = vec![board.start(); 2];
        let mut indices = FxHashMap::from_iter([(board.start(), START)]);
        let mut tilts = vec![[None; 4]];
        while let Some(&state) = states.get(tilts.len()) {
            tilts.push(Direction::ALL.map(|direction| {
                let next = board.tilt(state, direction);
                match next.outcome() {
                    Outcome::RedEscaped => Some(WON),
                    Outcome::InPlay => Some(*indices.entry(next).or_insert_with(|| {
                        states.push(next);
                        states.len() - 1
                    })),
                    _ => None,
                }
            }));
        }
        Self(tilts)
    }
}

struct Trial {
    graph: Graph,
    /// The minimum, if that is within the limit.
    right: Option<usize>,
}

fn trials(boards: impl Iterator<Item = Board>, limit: u64) -> Vec<Trial> {
    let trial = |board| Trial {
        graph: Graph::of(&board),
        right: min_moves(&board, &Options::within(Some(limit))).unwrap(),
    };
    boards.map(trial).collect()
}

/// Boards from one move short of the limit to two past it, which owe nothing to generator 3.
fn near_the_limit(limit: u64) -> Vec<Board> {
    let budget = Budget::default();
    let mut found = Vec::new();
    for moves in limit - 1..=limit + 2 {
        let wanted = Wanted::exactly([10, 10], moves);
        let mut boards = Boards::new(Generator::V1, moves, wanted, &budget);
        let each = 600 / limit;
        found.extend((0..each).map(|_| boards.next_board().unwrap()));
    }
    found
}

/// Generator 3's own cases are among so many.
const FIRST_CASES: usize = 14;

/// How many trials of wrong arrangements pass a whole suite of generator 2, and how many the first cases
/// of generator 3.
fn measure(problem: ProblemSpec, seeds: u64) -> (usize, usize) {
    let limit = problem.max_moves.unwrap();
    let suites = |generator, count| {
        let suite = |seed| {
            let spec = SuiteSpec::new(problem, generator, seed);
            let cases = spec.cases(count, &Budget::default()).unwrap();
            trials(cases.into_iter().map(|case| case.board), limit)
        };
        (0..seeds).map(suite).collect::<Vec<_>>()
    };
    let second = suites(Generator::V2, DEFAULT_CASES as usize);
    let third = suites(Generator::V3, FIRST_CASES);
    let reference = trials(near_the_limit(limit).into_iter(), limit);

    let (mut wrong, mut second_passes, mut third_passes) = (0, 0, 0);
    for arrangement in Arrangement::all() {
        let passes = |trials: &&Vec<Trial>| {
            trials.iter().all(|trial| {
                let found = arrangement.run(&trial.graph, limit);
                problem.first_token(found) == problem.first_token(trial.right)
            })
        };
        let passed = third.iter().filter(passes).count();
        if passed == third.len() && passes(&&reference) {
            continue;
        }
        wrong += 1;
        second_passes += second.iter().filter(passes).count();
        third_passes += passed;
        if passed > 0 {
            println!("passes at {passed} seeds: {arrangement:?}");
        }
    }
    println!(
        "{}, limit {limit}: {wrong} wrong arrangements at {seeds} seeds; {second_passes} trials pass generator 2, and {third_passes} generator 3",
        problem.base
    );
    (second_passes, third_passes)
}

#[test]
#[ignore = "it takes minutes; CI runs it"]
fn generator_3_catches_every_wrong_arrangement_of_the_loop() {
    let usual =
        [Problem::Escape, Problem::Minimum, Problem::Path].map(|problem| (problem.into(), 20));
    let variants = [3, 14, 40].map(|limit| {
        let problem = ProblemSpec {
            max_moves: Some(limit),
            ..Problem::Minimum.into()
        };
        (problem, 5)
    });
    let problems = usual.into_iter().chain(variants);
    let (second, third): (Vec<_>, Vec<_>) = problems
        .map(|(problem, seeds)| measure(problem, seeds))
        .unzip();
    assert_eq!(third, [0; 6]);
    assert!(
        second[1] > 0,
        "the family must hold what generator 2 misses"
    );
}

/// The hints that an arrangement gets, after all the rounds.
fn hints_for(arrangement: &Arrangement, suite: &TestSuite) -> Vec<Hint> {
    let problem = suite.spec.problem;
    let grade = grade(suite, |board| {
        let found = arrangement.run(&Graph::of(board), problem.max_moves.unwrap());
        problem.first_token(found).to_string()
    });
    grade.bare_hints()
}

#[test]
#[ignore = "it takes minutes; CI runs it"]
fn no_arrangement_of_the_loop_is_told_a_direction_or_a_feature() {
    for problem in [Problem::Escape, Problem::Minimum] {
        let suite = seeded_suite(problem, Generator::V3, DEFAULT_CASES as usize, 31);
        let boards = suite.cases.iter().map(|case| case.board.clone());
        let trials = trials(boards.chain(near_the_limit(10)), 10);

        // Arrangements that agree on all those boards are taken for one program.
        let mut programs = FxHashMap::default();
        for arrangement in Arrangement::all() {
            let answers: Vec<_> = trials
                .iter()
                .map(|trial| arrangement.run(&trial.graph, 10))
                .collect();
            programs.entry(answers).or_insert(arrangement);
        }
        println!("{problem}: {} different programs", programs.len());
        for arrangement in programs.values() {
            let hints = hints_for(arrangement, &suite);
            let is_false =
                |hint: &Hint| [HintId::OneDirection, HintId::FailuresShare].contains(&hint.id());
            assert!(!hints.iter().any(is_false), "{arrangement:?}: {hints:?}");
        }
    }
}
