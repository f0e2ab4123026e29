//! The samples of a handout. None is a case of the task, so a student learns nothing of the marking.

use rustc_hash::FxHashSet;

use crate::generate::{Boards, GenerateError, Generator, Wanted};
use crate::grader::suite::{Case, Group};
use crate::grader::task::CaseList;
use crate::judge::USUAL_MAX_SIDE;
use crate::puzzle::Board;
use crate::solver::Budget;

const USUAL_WIN: &str = "####### #B..#.# #.#...# #R..#O# #######";

/// Those of the usual win, which are enough to be worth following in the picture.
const MOVES_OF_A_PLAIN_SAMPLE: u64 = 4;

/// A win, and a board on which blue always follows red.
pub fn usual_samples() -> [String; 2] {
    [USUAL_WIN.to_owned(), blue_follows_red(1)]
}

pub fn samples(task: &CaseList, budget: &Budget) -> Result<Vec<Case>, GenerateError> {
    let problem = task.spec.problem;
    let secret: FxHashSet<_> = task
        .make(budget)?
        .into_iter()
        .map(|case| case.board)
        .collect();
    let generated = |size, moves| {
        let wanted = Wanted::exactly(size, moves);
        let mut boards = Boards::new(Generator::V1, 0, wanted, budget);
        // Each is new, so this ends once the secret ones are used up.
        loop {
            match boards.next_board() {
                Ok(board) if secret.contains(&board) => {}
                result => return result,
            }
        }
    };

    let few_moves = MOVES_OF_A_PLAIN_SAMPLE.min(problem.max_moves.unwrap_or(u64::MAX));
    let usual_win = USUAL_WIN.parse::<Board>().ok();
    let win =
        usual_win.filter(|board| few_moves == MOVES_OF_A_PLAIN_SAMPLE && !secret.contains(board));
    let mut boards = vec![match win {
        Some(board) => board,
        None => generated([6, 7], few_moves)?,
    }];
    let mut failures =
        (1..=USUAL_MAX_SIDE - 5).flat_map(|gap| blue_follows_red(gap).parse::<Board>());
    boards.extend(failures.find(|board| !secret.contains(board)));

    // A board on which the variant's answer differs from the original's.
    if let Some(limit) = problem
        .max_moves
        .filter(|_| problem.max_moves != problem.base.max_moves())
    {
        let is_raised = problem.base.max_moves().is_some_and(|usual| limit > usual);
        boards.push(generated(
            [USUAL_MAX_SIDE; 2],
            if is_raised { limit } else { limit + 1 },
        )?);
    }
    if problem.max_side > USUAL_MAX_SIDE {
        boards.push(generated(
            [USUAL_MAX_SIDE + 1, problem.max_side],
            few_moves,
        )?);
    }

    let case = |board| {
        Ok(Case::new(
            String::new(),
            Group::Assorted,
            board,
            problem,
            budget,
        )?)
    };
    boards.into_iter().map(case).collect()
}

/// One row, with so many cells between the marbles and the hole.
fn blue_follows_red(gap: usize) -> String {
    let wall = "#".repeat(gap + 5);
    format!("{wall} #O{}RB# {wall}", ".".repeat(gap))
}
