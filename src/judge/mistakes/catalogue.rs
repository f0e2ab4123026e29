//! The known mistakes. Suites are generated against this list, so it only grows at its end, and the
//! variants of an entry never change.

use std::sync::LazyLock;

use super::model::{BlueFall, Collision, Front, Hole, Marble, Rules, Skip, Visited};
use super::{Mistake, Variant};
use crate::puzzle::Direction;

const RIGHT: Rules = Rules::RIGHT;

pub static CATALOGUE: LazyLock<Vec<Mistake>> = LazyLock::new(|| {
    vec![
        mistake(
            "limit_too_high",
            "The search allows 11 moves; stop expanding a state once it has used 10.",
            [Variant::Limit(11)],
        ),
        mistake(
            "limit_too_low",
            "The search allows only 9 moves; a solution of exactly 10 counts.",
            [Variant::Limit(9)],
        ),
        mistake(
            "limit_ignored",
            "The search has no move limit; a board that needs more than 10 moves has no solution here.",
            [Variant::Limit(usize::MAX)],
        ),
        mistake(
            "depth_capped",
            "The search gives up at a fixed depth; this problem has no limit, so run until no new state is left.",
            (10..=60).map(Variant::Cap),
        ),
        mistake(
            "visited_red_only",
            "Only red's cell is remembered as visited; remember the pair, since blue's place changes where red stops.",
            in_every_order(Visited::RedCell),
        ),
        mistake(
            "visited_per_marble",
            "Each marble has its own visited grid; keep one set of (red, blue) pairs, since two old cells can make a new state.",
            in_every_order(Visited::BothCells).chain(in_every_order(Visited::EitherCell)),
        ),
        mistake(
            "both_fall_wins",
            "Blue following red into the hole counts as a win; red does not plug the hole, so roll blue on and reject that tilt.",
            [
                Rules {
                    both_falling_wins: true,
                    ..RIGHT
                },
                Rules {
                    hole: Hole::PluggedByRed,
                    ..RIGHT
                },
            ],
        ),
        mistake(
            "blue_fall_ignored",
            "The search goes on after blue has fallen; drop every tilt in which blue reaches the hole.",
            [BlueFall::Vanishes, BlueFall::RestsOnTheHole]
                .map(|blue_fall| Rules { blue_fall, ..RIGHT }),
        ),
        mistake(
            "red_moves_first",
            "Red always rolls first and stops at blue's old cell; roll the marble in front first.",
            [Rules {
                collision: Collision::OneByOne(Marble::Red),
                ..RIGHT
            }],
        ),
        mistake(
            "blue_moves_first",
            "Blue always rolls first and stops at red's old cell; roll the marble in front first.",
            [Rules {
                collision: Collision::OneByOne(Marble::Blue),
                ..RIGHT
            }],
        ),
        mistake(
            "collision_order",
            "The wrong marble ends up in front when they meet; in every direction, the one that rolled further stays behind.",
            wrong_fronts().map(|fronts| Rules {
                collision: Collision::Part(fronts),
                ..RIGHT
            }),
        ),
        mistake(
            "marbles_overlap",
            "Both marbles can rest on one cell; when they stop at the same wall, move the follower back by one.",
            [Rules {
                collision: Collision::Overlap,
                ..RIGHT
            }],
        ),
        mistake(
            "skips_when_red_still",
            "A tilt is dropped when red does not move; one that moves only blue can still be needed.",
            [Rules {
                skip: Skip::IfStill(Marble::Red),
                ..RIGHT
            }],
        ),
        mistake(
            "skips_when_blue_still",
            "A tilt is dropped when blue does not move; one that moves only red is a real move.",
            [Skip::IfStill(Marble::Blue), Skip::IfBlueStillUnlessWon]
                .map(|skip| Rules { skip, ..RIGHT }),
        ),
        mistake(
            "hole_only_at_rest",
            "Marbles roll over the hole unless they stop on it; check for the hole at every cell on the way.",
            [Hole::AtRest, Hole::AtRestAfterParting].map(|hole| Rules { hole, ..RIGHT }),
        ),
    ]
});

fn mistake(
    id: &'static str,
    description: &'static str,
    variants: impl IntoIterator<Item = impl Into<Variant>>,
) -> Mistake {
    Mistake {
        id,
        description,
        variants: variants.into_iter().map(Into::into).collect(),
    }
}

impl From<Rules> for Variant {
    fn from(rules: Rules) -> Self {
        Self::Rules(rules)
    }
}

/// A search that forgets too little finds different things in each of the 24 orders of trying the tilts.
fn in_every_order(visited: Visited) -> impl Iterator<Item = Rules> {
    orders().into_iter().map(move |order| Rules {
        order,
        visited,
        ..RIGHT
    })
}

/// Every order of the four directions, alphabetically.
fn orders() -> Vec<[Direction; 4]> {
    let mut orders = vec![Vec::new()];
    for _ in Direction::ALL {
        let mut longer = Vec::new();
        for order in &orders {
            let unused = Direction::ALL
                .into_iter()
                .filter(|next| !order.contains(next));
            longer.extend(unused.map(|next| [&order[..], &[next]].concat()));
        }
        orders = longer;
    }
    orders.into_iter().flat_map(TryInto::try_into).collect()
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
