//! The list of flaws that generator 2's boards should expose. A few change no answer on any board,
//! which does no harm.

use std::sync::LazyLock;

use super::flaw::{Flaw, Formula, Key, Numbering, Shape, Stride};
use super::situation::{Effect, Situation};
use super::table::{BLUE, LIMIT, RED};

use crate::judge::Problem;
use crate::judge::mistakes::CATALOGUE;
use crate::puzzle::Direction;

/// The catalogue may grow, but a seed's suite may not change.
const MISTAKES_OF_THIS_GENERATOR: usize = 22;
const EITHER: [bool; 2] = [false, true];

pub static ALL: LazyLock<Vec<Flaw>> = LazyLock::new(|| {
    let mut flaws = [of_the_catalogue(), of_keys(), of_numbers(), of_boards()].concat();
    for direction in Direction::ALL {
        for (situation, effects) in [rolling(), meeting(), falling()].concat() {
            flaws.extend(
                effects
                    .into_iter()
                    .map(|effect| Flaw::Tilt(direction, situation, effect)),
            );
        }
        flaws.extend((1..=LIMIT).map(|number| Flaw::MoveBarred(number, direction)));
        flaws.extend(
            direction
                .turns()
                .map(|next| Flaw::TurnBarred(direction, next)),
        );
        flaws.push(Flaw::EleventhMove(direction));
    }
    flaws.extend([32, 64, 100, 128, 160, 200, 256].map(Flaw::Queue));
    flaws.extend([16, 32, 50, 64].map(Flaw::Layer));
    flaws
});

type Slips = Vec<(Situation, Vec<Effect>)>;

fn rolling() -> Slips {
    let mut effects = Slips::new();
    for marble in [RED, BLUE] {
        let short = vec![Effect::Short(marble)];
        effects.push((Situation::Rolls { marble, cells: 0 }, vec![Effect::Drops]));
        effects.push((
            Situation::Rolls { marble, cells: 1 },
            vec![Effect::Drops, Effect::Stays(marble)],
        ));
        for cells in 2..=7 {
            effects.push((Situation::Rolls { marble, cells }, short.clone()));
        }
        for line in [1, 8] {
            effects.push((
                Situation::Along { marble, line },
                vec![Effect::Stays(marble)],
            ));
            effects.push((Situation::Reaches { marble, line }, short.clone()));
            effects.push((
                Situation::Leaves { marble, line },
                vec![Effect::Stays(marble)],
            ));
        }
        for of in [RED, BLUE] {
            effects.push((
                Situation::EntersStart { marble, of },
                vec![Effect::Drops, Effect::Short(marble)],
            ));
        }
    }
    effects
}

fn meeting() -> Slips {
    let mut effects = Slips::new();
    for leader in [RED, BLUE] {
        let follower = 1 - leader;
        for leader_moves in EITHER {
            for began_adjacent in EITHER {
                let situation = Situation::Meet {
                    leader,
                    leader_moves,
                    began_adjacent,
                };
                effects.push((
                    situation,
                    vec![
                        Effect::Drops,
                        Effect::Swaps,
                        Effect::Overlaps(leader),
                        Effect::Short(follower),
                        Effect::Short(leader),
                    ],
                ));
            }
        }
        effects.push((
            Situation::InLine { leader },
            vec![
                Effect::Drops,
                Effect::Short(follower),
                Effect::Short(leader),
            ],
        ));
    }
    for in_row in EITHER {
        effects.push((
            Situation::EndLevel { in_row },
            vec![Effect::Short(RED), Effect::Short(BLUE)],
        ));
    }
    effects
}

fn falling() -> Slips {
    let mut effects = Slips::new();
    for (fell, wrongly) in [
        ([true, false], vec![Effect::Drops]),
        (
            [false, true],
            vec![Effect::Wins, Effect::Short(BLUE), Effect::Stays(BLUE)],
        ),
        ([true, true], vec![Effect::Wins]),
    ] {
        for leader in [None, Some(RED), Some(BLUE)] {
            for hole_is_at_wall in EITHER {
                effects.push((
                    Situation::Falls {
                        fell,
                        leader,
                        hole_is_at_wall,
                    },
                    wrongly.clone(),
                ));
            }
        }
        effects.push((Situation::FallsOnFullBoard { fell }, wrongly[..1].to_vec()));
    }
    for cells in [1, 2, 7] {
        effects.push((
            Situation::FallsAfter { marble: RED, cells },
            vec![Effect::Drops],
        ));
        effects.push((
            Situation::FallsAfter {
                marble: BLUE,
                cells,
            },
            vec![Effect::Short(BLUE)],
        ));
    }
    for blue_cells in [0, 1, 7] {
        effects.push((Situation::EscapesWhile { blue_cells }, vec![Effect::Drops]));
    }
    for marble in [RED, BLUE] {
        effects.push((
            Situation::BesideHole { marble },
            vec![Effect::Drops, Effect::Wins],
        ));
    }
    effects
}

fn of_keys() -> Vec<Flaw> {
    let mut misspelt = Vec::new();
    for one in 0..4 {
        for other in (0..4).filter(|&other| other != one) {
            misspelt.push(Key::Copied {
                from: one,
                to: other,
            });
        }
        misspelt.extend((0..one).map(|other| Key::Exchanged(one, other)));
        misspelt.extend(EITHER.map(|up| Key::OffByOne {
            coordinate: one,
            up,
        }));
    }
    for marble in [RED, BLUE] {
        for stride in [Stride::Width, Stride::Fixed(10)] {
            let formulas = [
                Formula::StrideTooSmall,
                Formula::StrideTooLarge,
                Formula::MinusColumn,
                Formula::PlusStride,
            ];
            misspelt.extend(formulas.map(|formula| Key::Misnumbered {
                marble,
                stride,
                formula,
            }));
        }
    }
    let mut flaws = Vec::new();
    for key in misspelt {
        flaws.push(Flaw::Keys {
            looked_up: key,
            marked: Key::Exact,
        });
        flaws.push(Flaw::Keys {
            looked_up: Key::Exact,
            marked: key,
        });
        flaws.push(Flaw::StartKey(key));
    }

    let mut colliding = vec![Key::Unordered, Key::Xor, Key::Stride(Stride::Height)];
    colliding.extend((0..4).map(Key::Without));
    colliding.extend((1..=7).map(|stride| Key::Stride(Stride::Fixed(stride))));
    colliding.extend([1, 8, 10, 16, 32, 50, 64].map(|factor| Key::Joined(Stride::Fixed(factor))));
    colliding.extend(
        [
            Stride::Height,
            Stride::Width,
            Stride::HeightSquared,
            Stride::WidthSquared,
        ]
        .map(Key::Joined),
    );
    flaws.extend(colliding.into_iter().map(|key| Flaw::Keys {
        looked_up: key,
        marked: key,
    }));
    flaws
}

fn of_numbers() -> Vec<Flaw> {
    let right = Numbering::RIGHT;
    let mut wrong = vec![Numbering {
        subtracts_blue: true,
        ..right
    }];
    for factor in [
        Stride::Height,
        Stride::Width,
        Stride::HeightSquared,
        Stride::WidthSquared,
        Stride::Fixed(100),
    ] {
        wrong.push(Numbering { factor, ..right });
    }
    for (factor, offset) in [
        (Stride::Height, Stride::Width),
        (Stride::Width, Stride::Height),
        (Stride::Fixed(1), Stride::Area),
        (Stride::Area, Stride::Fixed(1)),
    ] {
        wrong.push(Numbering {
            factor,
            offset,
            ..right
        });
    }
    let both_ways = |wrong| {
        [
            Flaw::Numbers {
                start: wrong,
                others: right,
            },
            Flaw::Numbers {
                start: right,
                others: wrong,
            },
        ]
    };
    wrong.into_iter().flat_map(both_ways).collect()
}

fn of_boards() -> Vec<Flaw> {
    let mut shapes =
        Vec::from([[3, 5], [5, 3], [4, 4], [3, 10], [10, 3], [10, 10]].map(Shape::Sized));
    shapes.extend((3..=10).flat_map(|side| [Shape::Rows(side), Shape::Cols(side)]));
    shapes.extend((1..=12).chain([16]).map(Shape::Needs));
    shapes.extend([100, 200, 300, 400, 512].map(Shape::Crowded));
    let mut flaws: Vec<_> = shapes
        .into_iter()
        .flat_map(|shape| EITHER.map(|answer| Flaw::Board(shape, answer)))
        .collect();

    for piece in 0..3 {
        for axis in 0..2 {
            flaws.extend(
                (1..=8).map(|line| Flaw::Board(Shape::PieceIn { piece, axis, line }, true)),
            );
        }
        for [row, col] in [[1, 1], [1, 8], [8, 1], [8, 8]] {
            flaws.push(Flaw::Board(Shape::PieceInCorner { piece, row, col }, true));
        }
    }
    flaws
}

fn of_the_catalogue() -> Vec<Flaw> {
    let mut flaws = Vec::new();
    for mistake in &CATALOGUE[..MISTAKES_OF_THIS_GENERATOR] {
        let variants = mistake.all_variants(Problem::Escape);
        flaws.extend(variants.map(|variant| Flaw::Modelled(mistake, variant)));
    }
    flaws
}
