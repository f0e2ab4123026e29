//! The states of a small board that can be reached, and what happens in each tilt between them.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use crate::puzzle::{Board, Direction, Marbles, Outcome, Position};

/// The longest roll on one of Baekjoon's boards.
const LONGEST_ROLL: usize = 7;

/// Something that can happen in a tilt, and that a program may handle wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Event {
    AnyTilt,
    RedMoves,
    BlueMoves,
    MarblesMeet,
    RedStopsBlue,
    BlueStopsRed,
    RedFalls,
    BlueFalls,
    BothFall,
    LongRoll,
}

impl Event {
    pub fn happens(self, before: Marbles, direction: Direction, after: Marbles) -> bool {
        let is_behind = |one: Option<Position>, other| {
            one.is_some_and(|one| Some(one.step(direction)) == other)
        };
        match self {
            Self::AnyTilt => true,
            Self::RedMoves => before.red != after.red,
            Self::BlueMoves => before.blue != after.blue,
            Self::MarblesMeet => {
                is_behind(after.red, after.blue) || is_behind(after.blue, after.red)
            }
            Self::RedStopsBlue => is_behind(after.blue, after.red),
            Self::BlueStopsRed => is_behind(after.red, after.blue),
            Self::RedFalls => after.red.is_none(),
            Self::BlueFalls => after.blue.is_none(),
            Self::BothFall => after.outcome() == Outcome::BothFell,
            Self::LongRoll => {
                distance(before.red, after.red).max(distance(before.blue, after.blue))
                    >= LONGEST_ROLL
            }
        }
    }
}

/// 0 if a marble has fallen.
pub fn distance(from: Option<Position>, to: Option<Position>) -> usize {
    from.zip(to).map_or(0, |(from, to)| {
        from.row.abs_diff(to.row) + from.col.abs_diff(to.col)
    })
}

/// The tilts in some directions in which some event happens.
#[derive(Clone, Copy)]
pub struct TiltKind {
    pub directions: &'static [Direction],
    pub event: Event,
}

#[derive(Clone, Copy)]
enum Destination {
    Won,
    Lost,
    State(usize),
}

struct Tilt {
    direction: Direction,
    /// A bit for each [`Event`].
    events: u16,
    destination: Destination,
}

impl Tilt {
    fn is(&self, kind: TiltKind) -> bool {
        self.events & (1 << kind.event as u16) != 0 && kind.directions.contains(&self.direction)
    }
}

struct State {
    /// The fewest moves that lead to it.
    moves: usize,
    tilts: [Tilt; 4],
}

/// The start first, and the others in breadth-first order.
pub struct StateGraph(Vec<State>);

impl StateGraph {
    /// `None` for a large board, which has too many states.
    pub fn new(board: &Board) -> Option<Self> {
        if !board.walls().is_small() {
            return None;
        }
        let mut found = vec![(board.start(), 0)];
        let mut indices = FxHashMap::from_iter([(board.start(), 0)]);
        let mut states = Vec::new();
        while let Some(&(before, moves)) = found.get(states.len()) {
            let tilts = Direction::ALL.map(|direction| {
                let after = board.tilt(before, direction);
                let destination = match after.outcome() {
                    Outcome::RedEscaped => Destination::Won,
                    Outcome::BlueFell | Outcome::BothFell => Destination::Lost,
                    Outcome::InPlay => {
                        Destination::State(*indices.entry(after).or_insert_with(|| {
                            found.push((after, moves + 1));
                            found.len() - 1
                        }))
                    }
                };
                let happening =
                    Event::iter().filter(|event| event.happens(before, direction, after));
                Tilt {
                    direction,
                    events: happening.map(|event| 1 << event as u16).sum(),
                    destination,
                }
            });
            states.push(State { moves, tilts });
        }
        Some(Self(states))
    }

    /// Whether a search of so many moves comes across such a tilt.
    pub fn meets(&self, kind: TiltKind, moves: usize) -> bool {
        let mut searched = self.0.iter().take_while(|state| state.moves < moves);
        searched.any(|state| state.tilts.iter().any(|tilt| tilt.is(kind)))
    }

    /// Whether red can escape in at most so many moves without any such tilt.
    pub fn is_solved_without(&self, kind: TiltKind, max_moves: usize) -> bool {
        let mut is_seen = vec![false; self.0.len()];
        let mut queue = std::collections::VecDeque::from([(0, 0)]);
        while let Some((state, moves)) = queue.pop_front()
            && moves < max_moves
        {
            for tilt in self.0[state].tilts.iter().filter(|tilt| !tilt.is(kind)) {
                match tilt.destination {
                    Destination::Won => return true,
                    Destination::State(next) if !is_seen[next] => {
                        is_seen[next] = true;
                        queue.push_back((next, moves + 1));
                    }
                    _ => {}
                }
            }
        }
        false
    }
}
