const LIMIT: i32 = 10;

fn roll(grid: &[u8], mut at: i32, step: i32) -> i32 {
    while grid[at as usize] != b'O' && grid[(at + step) as usize] != b'#' {
        at += step;
    }
    at
}

fn search(grid: &[u8], width: i32) -> i32 {
    let find = |piece| grid.iter().position(|&cell| cell == piece).unwrap() as i32;
    let mut layer = std::collections::BTreeSet::from([(find(b'R'), find(b'B'))]);
    for moves in 1..=LIMIT {
        for (red, blue) in std::mem::take(&mut layer) {
            for step in [1, -1, width, -width] {
                let (r, b) = (roll(grid, red, step), roll(grid, blue, step));
                match (grid[r as usize], grid[b as usize]) {
                    (_, b'O') => continue,
                    (b'O', _) => return moves,
                    _ if r != b => layer.insert((r, b)),
                    _ if (red - blue) * step < 0 => layer.insert((r - step, b)),
                    _ => layer.insert((r, b - step)),
                };
            }
        }
    }
    -1
}

fn main() {
    let rows: Vec<_> = std::io::stdin().lines().skip(1).flatten().collect();
    println!("{}", search(rows.concat().as_bytes(), rows[0].len() as i32));
}
