//! Breadth-first search for boards over 16 by 16, which can have millions of states.
//!
//! It runs in rounds, each dropping the states that cannot win within that round's bound. No state of a
//! sequence within the bound is dropped, so the first win is still the alphabetically first shortest.

use super::pair_set::PairSet;
use super::rolls::{NEVER, Pair, Rolls, Tilted};
use super::{Budget, Search, SearchError};
use crate::puzzle::Direction;

const STATES_PER_CHECK: usize = 1024;

pub(super) fn search(rolls: &Rolls, limit: u32, budget: &Budget) -> Result<Search, SearchError> {
    let mut rounds = Rounds { rolls, budget, seen: PairSet::new(rolls.cells()), children: Vec::new() };
    let mut states_explored = 0;
    let mut bound = u32::from(rolls.lower_bound(rolls.start.red));
    let (mut raise, mut previous_states) = (1_u32, 0);
    loop {
        let round = rounds.run(bound.min(limit))?;
        let states = rounds.children.len();
        states_explored += states as u64;
        match round {
            Round::Won(moves) => return Ok(Search { moves: Some(moves), states_explored }),
            Round::CutByBound if bound < limit => {}
            Round::CutByBound | Round::Exhausted => return Ok(Search { moves: None, states_explored }),
        }
        // Rounds repeat each other's work, which is cheap only while each is much larger than the last.
        // So the bound rises faster when they are not, and at last it is the limit.
        if states < 4 * previous_states {
            raise = raise.saturating_mul(if states < 2 * previous_states { 4 } else { 2 });
        }
        (bound, previous_states) = (bound.saturating_add(raise), states);
        rounds.seen.clear();
    }
}

enum Round {
    Won(Vec<Direction>),
    CutByBound,
    Exhausted,
}

struct Rounds<'a> {
    rolls: &'a Rolls,
    budget: &'a Budget,
    seen: PairSet,
    /// For each explored state in order, a bit for each direction that led to a new one. That is enough
    /// to trace the path back, at one byte a state.
    children: Vec<u8>,
}

impl Rounds<'_> {
    fn run(&mut self, bound: u32) -> Result<Round, SearchError> {
        let rolls = self.rolls;
        self.children.clear();
        if bound == 0 || rolls.lower_bound(rolls.start.red) == NEVER {
            return Ok(Round::Exhausted);
        }
        self.seen.insert(rolls.start);
        let mut level: Vec<(Pair, Option<Direction>)> = vec![(rolls.start, None)];
        let mut next_level = Vec::new();
        let (mut moves_left, mut ending) = (bound, Round::Exhausted);
        while !level.is_empty() {
            moves_left -= 1;
            for &(pair, last) in &level {
                if self.children.len().is_multiple_of(STATES_PER_CHECK) {
                    let levels = (level.capacity() + next_level.capacity()) * size_of_val(&level[0]);
                    self.budget.check(rolls.bytes() + self.seen.bytes() + self.children.len() + levels)?;
                }
                let directions: &[Direction] = match last {
                    Some(last) => &last.turns(),
                    None => &Direction::ALL,
                };
                let mut children = 0;
                for &direction in directions {
                    let next = match rolls.tilt(pair, direction) {
                        Tilted::Won => return Ok(Round::Won(self.path_ending_in(direction))),
                        Tilted::Lost => continue,
                        Tilted::To(next) => next,
                    };
                    match rolls.lower_bound(next.red) {
                        NEVER => {}
                        needed if u32::from(needed) > moves_left => ending = Round::CutByBound,
                        _ if self.seen.insert(next) => {
                            children |= 1 << direction as u8;
                            next_level.push((next, Some(direction)));
                        }
                        _ => {}
                    }
                }
                self.children.push(children);
            }
            std::mem::swap(&mut level, &mut next_level);
            next_level.clear();
        }
        Ok(ending)
    }

    /// The path to the state being explored, then `last`. States are numbered as they were found, so
    /// the children of each have the numbers just after those of the state before it.
    fn path_ending_in(&self, last: Direction) -> Vec<Direction> {
        let mut moves = vec![last];
        let mut state = self.children.len();
        let mut child = self.children.iter().map(|children| children.count_ones() as usize).sum::<usize>();
        for (parent, children) in self.children.iter().enumerate().rev() {
            let lowest_child = child + 1 - children.count_ones() as usize;
            if (lowest_child..=child).contains(&state) {
                let mut directions =
                    Direction::ALL.into_iter().filter(|&direction| children >> direction as u8 & 1 == 1);
                moves.extend(directions.nth(state - lowest_child));
                state = parent;
            }
            child = lowest_child - 1;
        }
        moves.reverse();
        moves
    }
}
