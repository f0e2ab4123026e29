//! An independent search for large boards: pairs of cells in a flat bitset, with no bound and no lanes.

/// The minimum, or -1.
pub fn min_moves(rows: &[String]) -> i64 {
    let cols = rows[0].len().cast_signed();
    let grid = rows.concat().into_bytes();
    let find = |symbol| grid.iter().position(|&cell| cell == symbol).unwrap();
    let roll = |mut cell: usize, step: isize| {
        while !matches!(grid[cell], b'O' | b'#') && grid[cell.wrapping_add_signed(step)] != b'#' {
            cell = cell.wrapping_add_signed(step);
        }
        cell as u16
    };
    let steps = [1, -1, cols, -cols];
    let stops: Vec<_> = (0..grid.len())
        .map(|cell| steps.map(|step| roll(cell, step)))
        .collect();
    let hole = find(b'O') as u16;

    let mut seen = vec![0_u64; (grid.len() * grid.len()).div_ceil(64)];
    let mut level = vec![[find(b'R') as u16, find(b'B') as u16]];
    let mut moves = 0;
    while !level.is_empty() {
        moves += 1;
        for [red, blue] in std::mem::take(&mut level) {
            for (way, step) in steps.into_iter().enumerate() {
                let mut next = [stops[usize::from(red)][way], stops[usize::from(blue)][way]];
                if next[1] == hole {
                    continue;
                }
                if next[0] == hole {
                    return moves;
                }
                if next[0] == next[1] {
                    let behind = usize::from((red > blue) == (step > 0));
                    next[behind] = next[behind].wrapping_add_signed(-step as i16);
                }

                let key = usize::from(next[0]) * grid.len() + usize::from(next[1]);
                if seen[key / 64] & (1 << (key % 64)) == 0 {
                    seen[key / 64] |= 1 << (key % 64);
                    level.push(next);
                }
            }
        }
    }
    -1
}
