//! Still expands a state that has used ten moves.

use std::collections::{HashSet, VecDeque};

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows: Vec<_> = input.lines().skip(1).collect();
    let (grid, cols) = (rows.concat(), rows[0].len() as isize);
    let cell = |at: isize| grid.as_bytes()[at as usize];
    let [red, blue] = ['R', 'B'].map(|marble| grid.find(marble).unwrap() as isize);
    let (mut seen, mut queue) = (
        HashSet::new(),
        VecDeque::from([([red, blue], String::new())]),
    );
    while let Some((from, path)) = queue.pop_front().filter(|(_, path)| path.len() <= 10) {
        for (letter, step) in [('R', 1), ('L', -1), ('D', cols), ('U', -cols)] {
            let rests = |at: &isize| cell(*at) == b'O' || cell(at + step) == b'#';
            let mut to = from.map(|at| (0..).map(|n| at + n * step).find(rests).unwrap());
            if cell(to[1]) == b'O' {
                continue;
            } else if cell(to[0]) == b'O' {
                return println!("{}\n{path}{letter}", path.len() + 1);
            } else if to[0] == to[1] {
                to[usize::from((from[0] - from[1]) * step > 0)] -= step;
            }
            if seen.insert(to) {
                queue.push_back((to, format!("{path}{letter}")));
            }
        }
    }
    println!("-1");
}
