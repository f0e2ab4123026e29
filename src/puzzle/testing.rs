//! Seeded inputs for the unit tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::puzzle::{Board, Direction, Outcome, Position, Walls};

/// Runs the same cases every time.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(13460),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Boards of every shape up to `max_side`, from open to dense.
pub fn boards(max_side: usize) -> impl Strategy<Value = Board> {
    (3..=max_side, 3..=max_side, 0..45_u8, any::<u64>()).prop_map(|(rows, cols, walls, seed)| {
        let cols = if (rows - 2) * (cols - 2) < 3 { 5 } else { cols };
        random_board(rows, cols, walls, seed)
    })
}

pub fn random_board(rows: usize, cols: usize, wall_percent: u8, seed: u64) -> Board {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut inner: Vec<_> = (1..rows - 1)
        .flat_map(|row| (1..cols - 1).map(move |col| Position { row, col }))
        .collect();
    rng.shuffle(&mut inner);
    let pieces = [inner[0], inner[1], inner[2]];
    let is_border =
        |at: Position| [0, rows - 1].contains(&at.row) || [0, cols - 1].contains(&at.col);
    let is_wall = |at| is_border(at) || (rng.u8(..100) < wall_percent && !pieces.contains(&at));
    Board::new(Walls::from_fn(rows, cols, is_wall), pieces)
}

pub fn cases(json_lines: &str) -> Vec<serde_json::Value> {
    json_lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn board_of(case: &serde_json::Value) -> Board {
    Board::from_rows(&serde_json::from_value::<Vec<String>>(case["board"].clone()).unwrap())
        .unwrap()
}

/// In alphabetical order, every sequence that wins on exactly its last move and has no idle tilt.
pub fn winning_sequences(board: &Board, length: usize) -> Vec<Vec<Direction>> {
    let mut games = vec![(board.start(), Vec::new())];
    for _ in 0..length {
        let in_play = games
            .iter()
            .filter(|(marbles, _)| marbles.outcome() == Outcome::InPlay);
        let tilted = in_play.flat_map(|game| {
            Direction::ALL.map(|direction| (game, direction, board.tilt(game.0, direction)))
        });
        let moved = tilted.filter(|((before, _), _, after)| before != after);
        games = moved
            .map(|((_, moves), direction, after)| (after, [&moves[..], &[direction]].concat()))
            .collect();
    }
    games
        .into_iter()
        .filter(|(end, _)| end.outcome() == Outcome::RedEscaped)
        .map(|(_, moves)| moves)
        .collect()
}
