//! Marbles that play moves in a loop, with no script.
//!
//! It uses SVG's own animation elements, which need a few bytes for a move where CSS keyframes need fifty.

use maud::{Markup, html};

use super::{BLUE, Piece, RED, piece, still};
use crate::puzzle::{Board, Direction, Marbles, Position};

/// A beat is the time of one move. A long solution plays faster, down to the shortest beat.
const LONGEST_BEAT_MS: usize = 600;
const SHORTEST_BEAT_MS: usize = 150;
const WANTED_LOOP_MS: usize = 30_000;
/// The pause before the first move, and again after the last.
const PAUSE_BEATS: usize = 2;

/// CSS cannot stop these elements, so it shows a still copy of the marbles in their place.
const REDUCED_MOTION: &str = "@media (prefers-reduced-motion: reduce) { .moving { display: none } .still { display: inline } }";

pub struct Animation<'a> {
    board: &'a Board,
    /// After each move.
    states: Vec<Marbles>,
}

impl<'a> Animation<'a> {
    pub fn of(board: &'a Board, moves: &[Direction]) -> Self {
        let states = board.replay(moves).map(|(_, marbles)| marbles).collect();
        Self { board, states }
    }

    pub fn moves(&self) -> usize {
        self.states.len()
    }

    pub fn markup(&self) -> Markup {
        html! {
            style { (REDUCED_MOTION) }
            g.still display="none" { (still(self.board, self.board.start())) }
            g.moving {
                (self.marble(RED, self.board.red(), |marbles| marbles.red))
                (self.marble(BLUE, self.board.blue(), |marbles| marbles.blue))
            }
        }
    }

    fn marble(
        &self,
        marble: Piece,
        start: Position,
        place_in: fn(&Marbles) -> Option<Position>,
    ) -> Markup {
        let mut places = vec![start; 1 + PAUSE_BEATS];
        places.extend(
            self.states
                .iter()
                .map(|state| place_in(state).unwrap_or(self.board.hole())),
        );
        places.extend([places[places.len() - 1]; PAUSE_BEATS]);
        let values: Vec<_> = places
            .iter()
            .map(|at| format!("{} {}", at.col, at.row))
            .collect();

        let beats = self.moves() + 2 * PAUSE_BEATS;
        let beat_ms = (WANTED_LOOP_MS / beats).clamp(SHORTEST_BEAT_MS, LONGEST_BEAT_MS);
        let duration = format!("{}ms", beats * beat_ms);
        let falls = self
            .states
            .last()
            .is_some_and(|last| place_in(last).is_none());
        let last_move_ends = (beats - PAUSE_BEATS) as f64 / beats as f64;

        let motion = html! {
            animateTransform attributeName="transform" type="translate" values=(values.join(";"))
                dur=(duration) repeatCount="indefinite" {}
            @if falls {
                animate attributeName="opacity" values="1;0" keyTimes=(format!("0;{last_move_ends:.6}"))
                    calcMode="discrete" dur=(duration) repeatCount="indefinite" {}
            }
        };
        piece(marble, start, self.board, &motion)
    }
}
