//! An independent check on the other searches: it tries every sequence with the reference tilt, and
//! remembers no states.

use super::{Budget, Search, SearchError};
use crate::puzzle::{Board, Direction, Outcome};

/// The highest limit that [`Algorithm::Exhaustive`](super::Algorithm::Exhaustive) takes; each further move doubles its work.
pub const MAX_EXHAUSTIVE_MOVES: u32 = 16;

pub(super) fn search(board: &Board, limit: u32, budget: &Budget) -> Result<Search, SearchError> {
    let mut states_explored = 0;
    for length in 1..=limit as usize {
        let mut moves = vec![Direction::Down; length];
        reset_after(&mut moves, 0);
        loop {
            if states_explored % 64 == 0 {
                budget.check(0)?;
            }
            states_explored += 1;
            if wins(board, &moves) {
                return Ok(Search {
                    moves: Some(moves),
                    states_explored,
                });
            }
            if !count_up(&mut moves) {
                break;
            }
        }
    }
    Ok(Search {
        moves: None,
        states_explored,
    })
}

fn wins(board: &Board, moves: &[Direction]) -> bool {
    let end = board.replay(moves).last();
    end.is_some_and(|(_, marbles)| marbles.outcome() == Outcome::RedEscaped)
}

/// Reads `moves` as a base-4 number, and raises it to the next whose digits alternate axes, if there is one.
fn count_up(moves: &mut [Direction]) -> bool {
    for place in (0..moves.len()).rev() {
        let digits: &[Direction] = if place == 0 {
            &Direction::ALL
        } else {
            &moves[place - 1].turns()
        };
        if let Some(&higher) = digits.iter().find(|&&digit| digit > moves[place]) {
            moves[place] = higher;
            reset_after(moves, place);
            return true;
        }
    }
    false
}

fn reset_after(moves: &mut [Direction], place: usize) {
    for next in place + 1..moves.len() {
        moves[next] = moves[next - 1].turns()[0];
    }
}
