//! The rules, stated once and cell by cell. Every quicker way to tilt is tested against this one.

use super::{Board, Direction, Position};

/// Where the marbles are. One that has fallen through the hole is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Marbles {
    /// The marble that must escape.
    pub red: Option<Position>,
    /// The marble that must stay.
    pub blue: Option<Position>,
}

/// How the game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// Both marbles are on the board.
    InPlay,
    /// Red fell and blue stayed: the win.
    RedEscaped,
    /// Blue fell and red stayed.
    BlueFell,
    /// Both fell, which loses too.
    BothFell,
}

impl Marbles {
    /// How the game stands with the marbles here.
    pub fn outcome(self) -> Outcome {
        match (self.red, self.blue) {
            (Some(_), Some(_)) => Outcome::InPlay,
            (None, Some(_)) => Outcome::RedEscaped,
            (Some(_), None) => Outcome::BlueFell,
            (None, None) => Outcome::BothFell,
        }
    }
}

/// The error of [`Board::after`]: a marble fell, so there is no board to go on with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number}, {direction}, ends the game: {}", match outcome {
    Outcome::RedEscaped => "red escapes",
    Outcome::BlueFell => "blue falls",
    _ => "both marbles fall",
})]
#[non_exhaustive]
pub struct GameOver {
    /// Which move it was, from 1.
    pub number: usize,
    /// That move.
    pub direction: Direction,
    /// How the game ended.
    pub outcome: Outcome,
}

impl Board {
    /// The board as it stands once `moves` are played.
    pub fn after(&self, moves: &[Direction]) -> Result<Self, GameOver> {
        let mut places = [self.red(), self.blue(), self.hole()];
        for (number, (direction, marbles)) in (1..).zip(self.replay(moves)) {
            let (Some(red), Some(blue)) = (marbles.red, marbles.blue) else {
                return Err(GameOver {
                    number,
                    direction,
                    outcome: marbles.outcome(),
                });
            };
            places = [red, blue, self.hole()];
        }
        Ok(Self::new(self.walls().clone(), places))
    }

    /// Tilts the board once: both marbles roll until nothing moves.
    pub fn tilt(&self, mut marbles: Marbles, direction: Direction) -> Marbles {
        loop {
            let before = marbles;
            marbles.red = self.nudge(marbles.red, marbles.blue, direction);
            marbles.blue = self.nudge(marbles.blue, marbles.red, direction);
            if marbles == before {
                return marbles;
            }
        }
    }

    fn nudge(
        &self,
        marble: Option<Position>,
        other: Option<Position>,
        direction: Direction,
    ) -> Option<Position> {
        let next = marble?.step(direction);
        if self.is_wall(next) || Some(next) == other {
            marble
        } else if next == self.hole() {
            None
        } else {
            Some(next)
        }
    }

    /// Plays `moves` from the start and yields the marbles after each, up to the tilt in which one falls.
    ///
    /// ```
    /// use marble_escape::{Board, Direction, Outcome};
    ///
    /// let board: Board = "####### #R.O.B# #######".parse()?;
    /// let (_, end) = board.replay(&[Direction::Left]).last().unwrap();
    /// assert_eq!(end.outcome(), Outcome::BlueFell);
    /// # Ok::<(), marble_escape::BoardError>(())
    /// ```
    pub fn replay(&self, moves: &[Direction]) -> impl Iterator<Item = (Direction, Marbles)> {
        moves.iter().scan(self.start(), |marbles, &direction| {
            (marbles.outcome() == Outcome::InPlay).then(|| {
                *marbles = self.tilt(*marbles, direction);
                (direction, *marbles)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn middle_row_after(row: &str, direction: Direction) -> (String, Outcome) {
        let wall = "#".repeat(row.len());
        let board: Board = format!("{wall}\n{row}\n{wall}").parse().unwrap();
        let marbles = board.tilt(board.start(), direction);
        (board.draw(marbles).remove(1), marbles.outcome())
    }

    #[test]
    fn follows_the_rules() {
        for (before, direction, after, outcome) in [
            ("#R.B..#O#", Direction::Right, "#...RB#O#", Outcome::InPlay),
            ("#..RB.#O#", Direction::Left, "#RB...#O#", Outcome::InPlay),
            ("#R.B..#O#", Direction::Up, "#R.B..#O#", Outcome::InPlay),
            (
                "#R.O.B.#",
                Direction::Right,
                "#..O..B#",
                Outcome::RedEscaped,
            ),
            ("#.R.O.B#", Direction::Left, "#R..O..#", Outcome::BlueFell),
            ("#.O..RB#", Direction::Left, "#.O....#", Outcome::BothFell),
        ] {
            assert_eq!(
                middle_row_after(before, direction),
                (after.to_owned(), outcome),
                "{before} {direction}"
            );
        }
    }
}
