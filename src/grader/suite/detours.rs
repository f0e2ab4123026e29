//! Generator 3's board with *detours*: longer ways out beside the shortest.
//!
//! It catches a depth-first search that keeps its last win and not its best. Generator 2 leaves that to its
//! random boards, whose places generator 3 needs.

use rustc_hash::FxHashMap;

use super::Group;
use super::case::Planned;
use super::v2::table::{LIMIT, Pair, Table};
use crate::generate::Generator;
use crate::generate::difficulty::changed;
use crate::generate::random::Random;
use crate::puzzle::{Board, Direction};

/// Found by keeping each random edit that caught no fewer orders of the directions, until it caught all 24.
const STORED: &str = "########## ##..##...# ###.B.#..# ##..##...# ##.##..### #...#...## #..#....R# #........# #O#..#...# ##########";
const EDITS: usize = 200;

/// A random walk from the stored board, among those that still catch every order.
pub fn plan(seed: u64) -> Option<Planned> {
    // No task has a move limit of 0, so this stream is not that of any limit's boards.
    let random = &mut Random::new(Generator::V3, seed, 0);
    let mut board: Board = STORED.parse().ok()?;
    let orders = Direction::orders();
    for _ in 0..EDITS {
        if let Some(edited) = changed(&board, random)
            && catches_all(&Table::new(&edited), &orders)
        {
            board = edited;
        }
    }
    Some(Planned {
        label: "detours".to_owned(),
        group: Group::MoveCount,
        board,
    })
}

fn catches_all(table: &Table, orders: &[[Direction; 4]]) -> bool {
    orders.iter().all(|&order| {
        let mut search = DepthFirst {
            table,
            order,
            least: FxHashMap::default(),
            last_win: None,
        };
        search.visit(table.start, 1, None);
        search.last_win > table.minimum
    })
}

struct DepthFirst<'a> {
    table: &'a Table,
    order: [Direction; 4],
    /// It enters a state again only in fewer moves.
    least: FxHashMap<Pair, usize>,
    last_win: Option<usize>,
}

impl DepthFirst<'_> {
    fn visit(&mut self, pair: Pair, moves: usize, was_vertical: Option<bool>) {
        if moves > LIMIT || self.least.get(&pair).is_some_and(|&least| least <= moves) {
            return;
        }
        self.least.insert(pair, moves);
        for direction in self.order {
            if was_vertical == Some(direction.is_vertical()) {
                continue;
            }
            let tilt = self.table.tilt(pair, direction);
            match tilt.fell {
                [true, false] => {
                    self.last_win = Some(moves);
                    return;
                }
                [false, false] => self.visit(tilt.to, moves + 1, Some(direction.is_vertical())),
                [_, true] => {}
            }
        }
    }
}

#[test]
fn every_seed_gives_its_own_board_that_catches_every_order() {
    let boards: std::collections::HashSet<_> =
        (0..20).map(|seed| plan(seed).unwrap().board).collect();
    assert_eq!(boards.len(), 20);
    assert!(
        boards
            .iter()
            .all(|board| catches_all(&Table::new(board), &Direction::orders()))
    );
}
