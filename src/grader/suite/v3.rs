//! Generator 3: generator 2's cases, and six more that test how a search stops at the move limit.
//!
//! A loop that tests the limit in the wrong place is often wrong only by the order of its queue. It may
//! allow one move too many if the win is the first of its level, or miss a win at the limit unless it is.
//! A *level* is all the states that are so many moves from the start, and no fewer.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::case::Planned;
use super::v2::table::{Pair, Table};
use super::{Group, depth};
use crate::generate::difficulty::changed;
use crate::generate::random::Random;
use crate::generate::{GenerateError, Generator, Wanted};
use crate::judge::USUAL_MAX_SIDE;
use crate::puzzle::{Board, Direction};
use crate::solver::Budget;

/// A board that has not got there in so many edits is given up for another.
const EDITS_PER_CLIMB: usize = 1000;
const MAX_CLIMBS: usize = 200;
/// They keep the copies of one board from looking alike.
const EDITS_PER_COPY: usize = 60;

/// Whether a case of this place, from 0, is one of [`plan`]'s. A variant's first three keep theirs.
pub fn has_place(place: usize) -> bool {
    place >= 3 && !place.is_multiple_of(2)
}

/// Turning a board changes which orders of the directions it catches, so each kind comes in all the
/// turns that it takes to catch the 24.
pub fn plan(limit: u64, seed: u64, budget: &Budget) -> Result<VecDeque<Planned>, GenerateError> {
    let random = &mut Random::new(Generator::V3, seed, limit);
    let limit = limit as usize;
    let mut planned = VecDeque::new();
    for (goal, quarter_turns) in [(Goal::FirstWin, 1), (Goal::LateWin, 2)] {
        let found = goal.find(limit, random, budget)?;
        for board in found.turns().step_by(quarter_turns) {
            planned.push_back(Planned {
                label: goal.label().to_owned(),
                group: Group::MoveCount,
                board: goal.varied(board, limit, random, budget)?,
            });
        }
    }
    Ok(planned)
}

#[derive(Clone, Copy)]
enum Goal {
    /// It needs one move too many, and the level before the win has one state. So the win is the
    /// first of its level whenever its direction is tried first.
    FirstWin,
    /// It needs exactly the limit. A way that leaves the solution in the opposite direction goes on
    /// past the limit, so its states are ahead of the win whenever that direction is tried earlier.
    /// So is the tilt opposite to the winning one, which leads to a new state.
    LateWin,
}

impl Goal {
    fn label(self) -> &'static str {
        match self {
            Self::FirstWin => "first-win",
            Self::LateWin => "late-win",
        }
    }

    fn moves(self, limit: usize) -> usize {
        match self {
            Self::FirstWin => limit + 1,
            Self::LateWin => limit,
        }
    }

    /// Edits a board of the right depth, keeping each edit that leaves it no further from the goal.
    fn find(
        self,
        limit: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Board, GenerateError> {
        let wanted = Wanted::exactly([USUAL_MAX_SIDE; 2], self.moves(limit) as u64);
        for _ in 0..MAX_CLIMBS {
            let mut board = wanted.find(random, budget, |_| true)?;
            let mut distance = self.distance(&Levels::of(&board, limit), limit);
            for _ in 0..EDITS_PER_CLIMB {
                if distance == 0 {
                    return Ok(board);
                }
                if let Some((edited, levels)) = self.edited(&board, limit, random, budget)?
                    && self.distance(&levels, limit) <= distance
                {
                    distance = self.distance(&levels, limit);
                    board = edited;
                }
            }
        }
        Err(GenerateError::NotFound(format!(
            "a board that tests a limit of {limit}"
        )))
    }

    /// A random walk among the boards that meet the goal in the same directions.
    fn varied(
        self,
        mut board: Board,
        limit: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Board, GenerateError> {
        let solution = Levels::of(&board, limit).solution();
        for _ in 0..EDITS_PER_COPY {
            if let Some((edited, levels)) = self.edited(&board, limit, random, budget)?
                && levels.solution() == solution
                && self.distance(&levels, limit) == 0
            {
                board = edited;
            }
        }
        Ok(board)
    }

    /// One random edit, if the board still needs as many moves.
    fn edited(
        self,
        board: &Board,
        limit: usize,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<(Board, Levels)>, GenerateError> {
        budget.check(0)?;
        let Some(edited) = changed(board, random) else {
            return Ok(None);
        };
        if depth(&edited) != Some(self.moves(limit)) {
            return Ok(None);
        }
        let levels = Levels::of(&edited, limit);
        Ok(Some((edited, levels)))
    }

    /// 0 if the board meets the goal.
    fn distance(self, levels: &Levels, limit: usize) -> usize {
        let spare_wins = levels.wins.len() - 1;
        match self {
            Self::FirstWin => spare_wins + levels.width(limit) - 1,
            Self::LateWin => {
                let missing_moves = limit + 1 - levels.longest_decoy(limit);
                spare_wins + missing_moves + usize::from(!levels.forks_at_the_win())
            }
        }
    }
}

/// A state, and the alphabetically first way to it.
struct State {
    pair: Pair,
    level: usize,
    /// The index of the state before it, and the tilt from there.
    parent: Option<(usize, Direction)>,
    /// Whether another tilt leads here in as few moves.
    has_second_parent: bool,
}

/// A breadth-first search of a solvable board to one level past the limit, which goes on after a win.
struct Levels {
    states: Vec<State>,
    /// The tilts that win in the fewest moves, each with the index of the state that it starts from.
    wins: Vec<(usize, Direction)>,
}

impl Levels {
    fn of(board: &Board, limit: usize) -> Self {
        let table = Table::new(board);
        let mut indices = FxHashMap::from_iter([(table.start, 0)]);
        let mut states = vec![State {
            pair: table.start,
            level: 0,
            parent: None,
            has_second_parent: false,
        }];
        let mut wins = Vec::new();

        let mut index = 0;
        while let Some(&State { pair, level, .. }) = states.get(index)
            && level <= limit
        {
            for direction in Direction::ALL {
                let tilt = table.tilt(pair, direction);
                if tilt.fell == [true, false] && table.minimum == Some(level + 1) {
                    wins.push((index, direction));
                }
                if tilt.fell != [false; 2] {
                    continue;
                }
                let next = *indices.entry(tilt.to).or_insert(states.len());
                match states.get_mut(next) {
                    Some(known) => known.has_second_parent |= known.level > level,
                    None => states.push(State {
                        pair: tilt.to,
                        level: level + 1,
                        parent: Some((index, direction)),
                        has_second_parent: false,
                    }),
                }
            }
            index += 1;
        }
        Self { states, wins }
    }

    fn width(&self, level: usize) -> usize {
        self.states
            .iter()
            .filter(|state| state.level == level)
            .count()
    }

    /// From the start, and ending with this tilt.
    fn moves(&self, last: Option<(usize, Direction)>) -> Vec<Direction> {
        let way_back = std::iter::successors(last, |&(index, _)| self.states[index].parent);
        let mut moves: Vec<_> = way_back.map(|(_, direction)| direction).collect();
        moves.reverse();
        moves
    }

    fn solution(&self) -> Vec<Direction> {
        self.moves(Some(self.wins[0]))
    }

    /// Whether the tilt opposite to the winning one is the only shortest way to some state.
    fn forks_at_the_win(&self) -> bool {
        let (last, win) = self.wins[0];
        let is_opposite = |(parent, tilt): (usize, Direction)| {
            parent == last && tilt.is_vertical() == win.is_vertical()
        };
        let mut states = self.states.iter();
        states.any(|state| state.parent.is_some_and(is_opposite) && !state.has_second_parent)
    }

    /// The length of the longest way that leaves the solution in the opposite direction, before its
    /// last move if it has several.
    fn longest_decoy(&self, limit: usize) -> usize {
        let solution = &self.solution()[..(limit - 1).max(1)];
        let is_decoy = |state: &&State| {
            let mut pairs = self.moves(state.parent).into_iter().zip(solution);
            let fork = pairs.find(|(one, other)| one != *other);
            fork.is_some_and(|(one, other)| one.is_vertical() == other.is_vertical())
        };
        self.states
            .iter()
            .rfind(is_decoy)
            .map_or(0, |state| state.level)
    }
}
