//! Runs a model: a plain search, as students write it, that makes the mistakes that its [`Rules`] name.

use super::grid::{Cell, GONE, Grid, Pair, row_and_col};
use super::rules::{BlueFall, Hole, Marble, Rules, Skip, Tilting, Visited, Walk};
use crate::puzzle::Direction;

/// With no limit, a depth-first solution still stops somewhere.
const MAX_RECURSION: usize = 200;

/// What a solution makes of one tilt.
enum Tilted {
    Won,
    Lost,
    GaveUp,
    Skipped,
    Visited,
    New(Pair),
}

impl Rules {
    /// The count that this solution finds.
    pub(super) fn search(&self, grid: &Grid, limit: usize) -> Option<usize> {
        let mut search = ModelSearch {
            rules: self,
            grid,
            seen: KeySet::new(),
            queued: self.marks_on_leaving.then(|| Box::new(KeySet::new())),
        };
        search.mark(grid.start);
        match self.walk {
            _ if self.always_turns => search.turning(limit),
            Walk::DepthFirst => search.depth_first(grid.start, limit.min(MAX_RECURSION)),
            _ => search.breadth_first(limit),
        }
    }
}

struct ModelSearch<'a> {
    rules: &'a Rules,
    grid: &'a Grid,
    seen: KeySet,
    /// A solution that marks states late queues some of them many times. The copies find nothing
    /// new, so we leave them out.
    queued: Option<Box<KeySet>>,
}

/// A bit for each pair of cells.
struct KeySet([u64; 1 << 10]);

impl KeySet {
    fn new() -> Self {
        Self([0; 1 << 10])
    }

    fn contains(&self, key: [Cell; 2]) -> bool {
        let key = usize::from(u16::from_be_bytes(key));
        self.0[key / 64] & (1 << (key % 64)) != 0
    }

    fn insert(&mut self, key: [Cell; 2]) {
        let key = usize::from(u16::from_be_bytes(key));
        self.0[key / 64] |= 1 << (key % 64);
    }
}

impl ModelSearch<'_> {
    fn breadth_first(&mut self, limit: usize) -> Option<usize> {
        let walk = self.rules.walk;
        let capacity = match walk {
            Walk::ShortQueue(capacity) => capacity,
            _ => usize::MAX,
        };
        let mut queue = Vec::with_capacity(64);
        queue.push((self.grid.start, 0));

        let mut head = 0;
        while let Some(&(pair, moves)) = queue.get(head)
            && moves < limit
        {
            head += 1;
            if self.rules.marks_on_leaving {
                self.mark(pair);
            }
            for direction in self.rules.order {
                if moves == 0 && self.is_never_first(direction) {
                    continue;
                }
                match self.try_tilt(pair, direction) {
                    Tilted::Won => {
                        let is_behind = queue.last().is_some_and(|&(_, depth)| depth == limit);
                        let is_missed = self.rules.tests_limit_late && is_behind;
                        return (!is_missed).then_some(moves + 1);
                    }
                    Tilted::GaveUp => return None,
                    Tilted::New(next) if queue.len() < capacity && !self.is_copy(next) => {
                        queue.push((next, moves + 1));
                    }
                    Tilted::Lost if walk == Walk::BreakOnLoss => break,
                    Tilted::Visited if walk == Walk::BreakOnVisited => break,
                    _ => {}
                }
            }
        }
        None
    }

    /// Such a solution tries every sequence. That finds what one breadth-first search for each axis
    /// of the next tilt finds, in which even a tilt that moves nothing is a move.
    fn turning(&mut self, limit: usize) -> Option<usize> {
        let mut seen_by_axis = [KeySet::new(), KeySet::new()];
        let mut queue = vec![(self.grid.start, None, 0)];
        let mut head = 0;
        while let Some(&(pair, last, moves)) = queue.get(head)
            && moves < limit
        {
            head += 1;
            for direction in self.rules.order {
                let is_vertical = direction.is_vertical();
                if last == Some(is_vertical) || (moves == 0 && self.is_never_first(direction)) {
                    continue;
                }
                let seen = &mut seen_by_axis[usize::from(is_vertical)];
                match self.try_tilt(pair, direction) {
                    Tilted::Won => return Some(moves + 1),
                    Tilted::New(next) if !seen.contains([next.red, next.blue]) => {
                        seen.insert([next.red, next.blue]);
                        queue.push((next, Some(is_vertical), moves + 1));
                    }
                    Tilted::Lost if self.rules.walk == Walk::BreakOnLoss => break,
                    _ => {}
                }
            }
        }
        None
    }

    fn is_never_first(&self, direction: Direction) -> bool {
        matches!(self.rules.walk, Walk::NeverFirst(barred) if barred.contains(&direction))
    }

    fn depth_first(&mut self, pair: Pair, moves_left: usize) -> Option<usize> {
        let moves_left = moves_left.checked_sub(1)?;
        let counts = self
            .rules
            .order
            .map(|direction| match self.try_tilt(pair, direction) {
                Tilted::Won => Some(1),
                Tilted::New(next) => Some(1 + self.depth_first(next, moves_left)?),
                _ => None,
            });
        counts.into_iter().flatten().min()
    }

    fn try_tilt(&mut self, pair: Pair, direction: Direction) -> Tilted {
        let rules = self.rules.tilting_in(direction);
        let mut next = self.grid.tilt(pair, direction, rules);
        let blue_fell = next.blue == GONE && pair.blue != GONE;
        let won = next.red == GONE && (!blue_fell || rules.both_falling_wins);

        let is_skipped = match rules.skip {
            Skip::Never => false,
            Skip::IfStill(Marble::Red) => next.red == pair.red,
            Skip::IfStill(Marble::Blue) => next.blue == pair.blue,
            Skip::IfEitherStill => next.red == pair.red || next.blue == pair.blue,
            Skip::IfBlueStillUnlessWon => next.blue == pair.blue && !won,
        };
        if is_skipped {
            return Tilted::Skipped;
        }
        if won && rules.hole == Hole::FlaggedThenVisited {
            let rolling_on = Tilting {
                hole: Hole::AtRestAfterParting,
                ..*rules
            };
            let stops = self.grid.stops(pair, direction, &rolling_on);
            return if self.visit(stops) {
                Tilted::Won
            } else {
                Tilted::Visited
            };
        }
        if won {
            return Tilted::Won;
        }

        match rules.blue_fall {
            BlueFall::EndsTheSearch if blue_fell => return Tilted::GaveUp,
            BlueFall::EndsTheSearchWithRed if next.red == GONE => return Tilted::GaveUp,
            BlueFall::EndsTheSearchWithRed if blue_fell => return Tilted::Lost,
            _ if next.red == GONE => return Tilted::Lost,
            BlueFall::Loses if blue_fell => return Tilted::Lost,
            BlueFall::RestsOnTheHole if blue_fell => next.blue = self.grid.hole,
            _ => {}
        }
        if self.rules.always_turns || self.visit(next) {
            Tilted::New(next)
        } else {
            Tilted::Visited
        }
    }

    /// Whether a state counts as new. If it does, it is marked now or when it leaves the queue.
    fn visit(&mut self, pair: Pair) -> bool {
        let keys = self.keys(pair);
        let [one, other] = keys.map(|key| self.seen.contains(key));
        let is_seen = match self.rules.visited {
            Visited::EitherCell => one || other,
            _ => one && other,
        };
        if !is_seen && !self.rules.marks_on_leaving {
            keys.into_iter().for_each(|key| self.seen.insert(key));
        }
        !is_seen
    }

    fn mark(&mut self, pair: Pair) {
        for key in self.keys(pair) {
            self.seen.insert(key);
        }
    }

    /// In a short queue the copies do matter, since they take up its room.
    fn is_copy(&mut self, Pair { red, blue }: Pair) -> bool {
        let Some(queued) = &mut self.queued else {
            return false;
        };
        let is_copy = queued.contains([red, blue]);
        queued.insert([red, blue]);
        is_copy && !matches!(self.rules.walk, Walk::ShortQueue(_))
    }

    /// Two, since some solutions mark each marble apart.
    #[inline(always)]
    fn keys(&self, Pair { red, blue }: Pair) -> [[Cell; 2]; 2] {
        let numbered = |stride: usize| {
            [red, blue].map(|cell| {
                let [row, col] = row_and_col(cell);
                (row * stride + col) as Cell
            })
        };
        let key = match self.rules.visited {
            Visited::BothCells | Visited::EitherCell => return [[red, GONE], [GONE, blue]],
            Visited::Pair => [red, blue],
            Visited::RedCell => [red, GONE],
            Visited::ByHeight => numbered(self.grid.rows),
            Visited::BySum => numbered(1),
            Visited::Unordered => [red.min(blue), red.max(blue)],
            Visited::Without(coordinate) => {
                // A cell's row is its high half, and its column its low half.
                let kept = [0x0F, 0xF0][coordinate % 2];
                let mut key = [red, blue];
                key[coordinate / 2] &= kept;
                key
            }
        };
        [key, key]
    }
}
