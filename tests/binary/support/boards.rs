//! Boards for the tests and the benchmark.

/// Solved by RURD.
pub const SMALL: [&str; 5] = ["#######", "#B..#.#", "#.#...#", "#R..#O#", "#######"];

pub fn judge_input(rows: &[impl AsRef<str>]) -> String {
    let header = format!("{} {}\n", rows.len(), rows[0].as_ref().len());
    rows.iter()
        .fold(header, |text, row| text + row.as_ref() + "\n")
}

pub fn random(side: usize, wall_percent: u8, rng: &mut fastrand::Rng) -> Vec<String> {
    let mut grid = walls(side, wall_percent, rng);
    let mut pieces = vec!['R', 'B', 'O'];
    while !pieces.is_empty() {
        let cell = &mut grid[rng.usize(1..side - 1)][rng.usize(1..side - 1)];
        if matches!(cell, '#' | '.') {
            *cell = pieces.remove(0);
        }
    }
    grid.iter().map(String::from_iter).collect()
}

/// A request that keeps a worker busy for many seconds: every sequence, on an open board.
pub fn endless_request() -> serde_json::Value {
    let mut grid = walls(256, 0, &mut fastrand::Rng::with_seed(0));
    (grid[1][1], grid[2][2], grid[99][99]) = ('R', 'B', 'O');
    let rows: Vec<_> = grid.iter().map(String::from_iter).collect();
    serde_json::json!({"board": rows, "algorithm": "exhaustive", "max_moves": 16})
}

/// A 256 by 256 board with hundreds of millions of states. Its walls are nearly regular, and red can
/// turn into the hole's pocket only by stopping against blue.
pub fn hard() -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut grid = walls(256, 0, &mut rng);
    for (row, cells) in grid.iter_mut().enumerate() {
        for (col, cell) in cells.iter_mut().enumerate() {
            if (row + 2 * col) % 5 == 0 && rng.u8(..100) < 98 {
                *cell = '#';
            }
        }
    }
    for (row, cells) in (85..).zip(["#..###", ".....#", ".##.##", "..#O#.", "..###."]) {
        grid[row].splice(245..251, cells.chars());
    }
    grid[2][2] = 'R';
    grid[253][2] = 'B';
    grid.iter().map(String::from_iter).collect()
}

fn walls(side: usize, wall_percent: u8, rng: &mut fastrand::Rng) -> Vec<Vec<char>> {
    let is_edge = |index: usize| index == 0 || index == side - 1;
    let mut cell = |row, col| {
        if is_edge(row) || is_edge(col) || rng.u8(..100) < wall_percent {
            '#'
        } else {
            '.'
        }
    };
    (0..side)
        .map(|row| (0..side).map(|col| cell(row, col)).collect())
        .collect()
}
