//! The known mistakes. Suites are generated against this list, so it only grows at its end, and the
//! variants of an entry never change. Ways to make a mistake that were found later go in `and_also`.

use std::sync::LazyLock;

use super::rules::{BlueFall, Collision, Front, Hole, Marble, Rules, Skip, Tilting, Visited, Walk};
use super::{Mistake, Variant};
use crate::puzzle::Direction;

const RIGHT: Tilting = Tilting::RIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum MistakeId {
    LimitTooHigh,
    LimitTooLow,
    LimitIgnored,
    DepthCapped,
    VisitedRedOnly,
    VisitedPerMarble,
    BothFallWins,
    BlueFallIgnored,
    RedMovesFirst,
    BlueMovesFirst,
    CollisionOrder,
    MarblesOverlap,
    SkipsWhenRedStill,
    SkipsWhenBlueStill,
    HoleOnlyAtRest,
    VisitedKeyCollides,
    WinCheckedAfterVisited,
    DirectionLoopBroken,
    DepthFirstVisited,
    FirstMoveSkipped,
    StartCellBlocks,
    QueueTooShort,
    GivesUpWhenBlueFalls,
}

pub static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    vec![
        mistake(
            MistakeId::LimitTooHigh,
            "The search allows 11 moves; stop expanding a state once it has used 10.",
            [Variant::Limit(1)],
        )
        .and_also((2..=5).map(Variant::Limit)),
        mistake(
            MistakeId::LimitTooLow,
            "The search allows only 9 moves; a solution of exactly 10 counts.",
            [Variant::Limit(-1)],
        ),
        mistake(
            MistakeId::LimitIgnored,
            "The search has no move limit; a board that needs more than 10 moves has no solution here.",
            [Variant::Limit(isize::MAX)],
        ),
        mistake(
            MistakeId::DepthCapped,
            "The search gives up at a fixed depth; this problem has no limit, so run until no new state is left.",
            (10..=60).map(Variant::Cap),
        )
        .and_also((1..10).map(Variant::Cap)),
        mistake(
            MistakeId::VisitedRedOnly,
            "Only red's cell is remembered as visited; remember the pair, since blue's place changes where red stops.",
            in_every_order(Visited::RedCell),
        ),
        mistake(
            MistakeId::VisitedPerMarble,
            "Each marble has its own visited grid; keep one set of (red, blue) pairs, since two old cells can make a new state.",
            in_every_order(Visited::BothCells).chain(in_every_order(Visited::EitherCell)),
        ),
        mistake(
            MistakeId::BothFallWins,
            "Blue following red into the hole counts as a win; red does not plug the hole, so roll blue on and reject that tilt.",
            [
                Tilting {
                    both_falling_wins: true,
                    ..RIGHT
                },
                Tilting {
                    hole: Hole::PluggedByRed,
                    ..RIGHT
                },
            ],
        ),
        mistake(
            MistakeId::BlueFallIgnored,
            "The search goes on after blue has fallen; drop every tilt in which blue reaches the hole.",
            [BlueFall::Vanishes, BlueFall::RestsOnTheHole]
                .map(|blue_fall| Tilting { blue_fall, ..RIGHT }),
        ),
        mistake(
            MistakeId::RedMovesFirst,
            "Red always rolls first and stops at blue's old cell; roll the marble in front first.",
            [Tilting {
                collision: Collision::OneByOne(Marble::Red),
                ..RIGHT
            }],
        ),
        mistake(
            MistakeId::BlueMovesFirst,
            "Blue always rolls first and stops at red's old cell; roll the marble in front first.",
            [Tilting {
                collision: Collision::OneByOne(Marble::Blue),
                ..RIGHT
            }],
        ),
        mistake(
            MistakeId::CollisionOrder,
            "The wrong marble ends up in front when they meet; in every direction, the one that rolled further stays behind.",
            wrong_fronts().map(parting),
        )
        .and_also(wrong_fronts_on_both_axes().map(parting)),
        mistake(
            MistakeId::MarblesOverlap,
            "Both marbles can rest on one cell; when they stop at the same wall, move the follower back by one.",
            [Tilting {
                collision: Collision::Overlap,
                ..RIGHT
            }],
        ),
        mistake(
            MistakeId::SkipsWhenRedStill,
            "A tilt is dropped when red does not move; one that moves only blue can still be needed.",
            [Tilting {
                skip: Skip::IfStill(Marble::Red),
                ..RIGHT
            }],
        ),
        mistake(
            MistakeId::SkipsWhenBlueStill,
            "A tilt is dropped when blue does not move; one that moves only red is a real move.",
            [Skip::IfStill(Marble::Blue), Skip::IfBlueStillUnlessWon]
                .map(|skip| Tilting { skip, ..RIGHT }),
        )
        .and_also([Tilting { skip: Skip::IfEitherStill, ..RIGHT }]),
        mistake(
            MistakeId::HoleOnlyAtRest,
            "Marbles roll over the hole unless they stop on it; check for the hole at every cell on the way.",
            [Hole::AtRest, Hole::AtRestAfterParting].map(|hole| Tilting { hole, ..RIGHT }),
        )
        .and_also([Tilting { hole: Hole::AtRestBeforeParting, ..RIGHT }]),
        mistake(
            MistakeId::VisitedKeyCollides,
            "Different states share one entry in the visited set; key it by all four coordinates, and number a cell by the width, not the height.",
            colliding_keys(),
        ),
        mistake(
            MistakeId::WinCheckedAfterVisited,
            "Red's fall counts only if the place where the marbles stop is unvisited; check for the win before the visited set.",
            [Tilting {
                hole: Hole::FlaggedThenVisited,
                ..RIGHT
            }],
        ),
        mistake(
            MistakeId::DirectionLoopBroken,
            "One useless tilt ends the loop over the directions; use `continue` there, not `break` or `return`.",
            walking_in_every_order(Walk::BreakOnLoss)
                .chain(walking_in_every_order(Walk::BreakOnVisited)),
        ),
        mistake(
            MistakeId::DepthFirstVisited,
            "A depth-first search marks states for good, so a long way blocks a short one; search breadth first, or unmark on return.",
            walking_in_every_order(Walk::DepthFirst),
        ),
        mistake(
            MistakeId::FirstMoveSkipped,
            "One direction is never tried as the first move; start with a previous direction that is none of the four.",
            first_moves().map(|barred| walking(Walk::NeverFirst(barred))),
        ),
        mistake(
            MistakeId::StartCellBlocks,
            "The letter R or B stays on the map and stops a marble like a wall; turn the start cells into floor.",
            [[true, true], [true, false], [false, true]].map(|start_blocks| Tilting {
                start_blocks,
                ..RIGHT
            }),
        ),
        mistake(
            MistakeId::QueueTooShort,
            "The queue is too short for all the states; a board can have thousands, so let it grow.",
            [32, 50, 64, 100, 128, 200].map(|capacity| walking(Walk::ShortQueue(capacity))),
        ),
        mistake(
            MistakeId::GivesUpWhenBlueFalls,
            "The whole search ends when one tilt drops blue; skip only that tilt, and go on with the others.",
            [BlueFall::EndsTheSearch, BlueFall::EndsTheSearchWithRed]
                .into_iter()
                .flat_map(giving_up),
        ),
    ]
});

fn mistake(
    id: MistakeId,
    description: &'static str,
    variants: impl IntoIterator<Item = impl Into<Variant>>,
) -> Mistake {
    let variants: Vec<Variant> = variants.into_iter().map(Into::into).collect();
    let one_way_variants = variants.iter().flat_map(in_each_direction).collect();
    Mistake {
        id,
        description,
        variants,
        one_way_variants,
        later_variants: Vec::new(),
    }
}

impl Mistake {
    fn and_also(mut self, variants: impl IntoIterator<Item = impl Into<Variant>>) -> Self {
        self.later_variants = variants.into_iter().map(Into::into).collect();
        self
    }
}

/// A mistake in a tilt, made in just one of a solution's four blocks.
fn in_each_direction(variant: &Variant) -> Vec<Variant> {
    let &Variant::Rules(rules) = variant else {
        return Vec::new();
    };
    let tilting = rules.tilting;
    // The wrong fronts are listed by direction already.
    let is_listed =
        matches!(tilting.collision, Collision::Part(_)) && tilting.collision != RIGHT.collision;
    if tilting == RIGHT || is_listed {
        return Vec::new();
    }
    let singles = &Direction::SCOPES[..4];
    let confined = singles.iter().map(|&scope| Rules { scope, ..rules });
    confined.map(Variant::Rules).collect()
}

impl From<Tilting> for Variant {
    fn from(tilting: Tilting) -> Self {
        Self::Rules(Rules {
            tilting,
            ..Rules::RIGHT
        })
    }
}

fn parting(fronts: [Front; 4]) -> Tilting {
    Tilting {
        collision: Collision::Part(fronts),
        ..RIGHT
    }
}

fn giving_up(blue_fall: BlueFall) -> impl Iterator<Item = Rules> {
    Direction::orders().into_iter().map(move |order| Rules {
        order,
        tilting: Tilting { blue_fall, ..RIGHT },
        ..Rules::RIGHT
    })
}

fn walking(walk: Walk) -> Rules {
    Rules {
        walk,
        ..Rules::RIGHT
    }
}

fn walking_in_every_order(walk: Walk) -> impl Iterator<Item = Rules> {
    Direction::orders().into_iter().map(move |order| Rules {
        order,
        ..walking(walk)
    })
}

/// The order matters little here, so one order and its reverse stand for all.
fn colliding_keys() -> impl Iterator<Item = Rules> {
    let keys = [Visited::ByHeight, Visited::BySum, Visited::Unordered];
    let keys = keys.into_iter().chain((0..4).map(Visited::Without));
    keys.flat_map(|visited| in_every_order(visited).step_by(23))
}

/// Each direction alone, and each axis.
fn first_moves() -> impl Iterator<Item = [Direction; 2]> {
    let axes = [Direction::Down.turns(), Direction::Left.turns()];
    Direction::ALL
        .into_iter()
        .map(|direction| [direction; 2])
        .chain(axes)
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        Self::Rules(rules)
    }
}

/// A search that forgets too little finds different things in each of the 24 orders of trying the tilts.
fn in_every_order(visited: Visited) -> impl Iterator<Item = Rules> {
    Direction::orders().into_iter().map(move |order| Rules {
        order,
        visited,
        ..Rules::RIGHT
    })
}

/// Swapped in one direction, on one axis or everywhere; or an axis is ordered by the coordinate that the
/// marbles share, so that a fixed one leads.
fn wrong_fronts() -> impl Iterator<Item = [Front; 4]> {
    const OK: Front = Front::Leader;
    const SWAP: Front = Front::Follower;
    let red = Front::Always(Marble::Red);
    let blue = Front::Always(Marble::Blue);
    let axes = [
        (SWAP, OK),
        (OK, SWAP),
        (SWAP, SWAP),
        (red, red),
        (red, blue),
        (blue, red),
        (blue, blue),
    ];
    axes.into_iter()
        .flat_map(|(one, other)| [[one, OK, OK, other], [OK, one, other, OK]])
        .chain([[SWAP; 4]])
}

/// One marble always leads, or distances are compared with their signs.
fn wrong_fronts_on_both_axes() -> [[Front; 4]; 4] {
    use Front::{Always, Follower, Leader};
    [
        [Always(Marble::Red); 4],
        [Always(Marble::Blue); 4],
        [Leader, Follower, Leader, Follower],
        [Follower, Leader, Follower, Leader],
    ]
}
