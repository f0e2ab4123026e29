//! The baseline for problem 15653: a queue, a visited array or hash set, four directions rolled cell by
//! cell, and quick I/O. It checks nothing about its input.

use std::collections::{HashSet, VecDeque};
use std::io::{BufWriter, Write};

pub fn run(path: &str) {
    let input = std::fs::read(path).unwrap();
    let mut tokens = input
        .split(u8::is_ascii_whitespace)
        .filter(|token| !token.is_empty());
    let mut out = BufWriter::new(std::io::stdout().lock());
    let number = |token: &[u8]| {
        token
            .iter()
            .fold(0, |value, digit| value * 10 + usize::from(digit - b'0'))
    };
    let mut grid = Vec::new();
    let mut queue = VecDeque::new();
    let mut array = Vec::new();
    while let (Some(rows), Some(cols)) = (tokens.next().map(number), tokens.next().map(number)) {
        grid.clear();
        tokens
            .by_ref()
            .take(rows)
            .for_each(|row| grid.extend_from_slice(row));
        let cells = grid.len();
        let answer = if cells <= 100 {
            array.clear();
            array.resize(cells * cells, false);
            search(&grid, cols, &mut queue, |red, blue| {
                !std::mem::replace(&mut array[red * cells + blue], true)
            })
        } else {
            let mut set = HashSet::new();
            search(&grid, cols, &mut queue, |red, blue| {
                set.insert((red * cells + blue) as u32)
            })
        };
        writeln!(out, "{answer}").unwrap();
    }
}

fn search(
    grid: &[u8],
    cols: usize,
    queue: &mut VecDeque<(usize, usize, i32)>,
    mut is_new: impl FnMut(usize, usize) -> bool,
) -> i32 {
    let find = |symbol| grid.iter().position(|&cell| cell == symbol).unwrap();
    let roll = |mut cell: usize, step: isize| {
        let mut distance = 0;
        while grid[cell] != b'O' && grid[cell.wrapping_add_signed(step)] != b'#' {
            (cell, distance) = (cell.wrapping_add_signed(step), distance + 1);
        }
        (cell, distance)
    };
    let (red, blue) = (find(b'R'), find(b'B'));
    is_new(red, blue);
    queue.clear();
    queue.push_back((red, blue, 0));
    while let Some((red, blue, moves)) = queue.pop_front() {
        for step in [cols.cast_signed(), -1, 1, -cols.cast_signed()] {
            let ((mut red, red_distance), (mut blue, blue_distance)) =
                (roll(red, step), roll(blue, step));
            if grid[blue] == b'O' {
                continue;
            }
            if grid[red] == b'O' {
                return moves + 1;
            }
            if red == blue {
                let behind = if red_distance > blue_distance {
                    &mut red
                } else {
                    &mut blue
                };
                *behind = behind.wrapping_add_signed(-step);
            }
            if is_new(red, blue) {
                queue.push_back((red, blue, moves + 1));
            }
        }
    }
    -1
}
