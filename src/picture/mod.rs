//! Draws a board as SVG: still, for a page, or as a file that plays moves by itself.

mod animation;
mod wording;

use std::fmt::Write;

use maud::{Markup, html};

use crate::locale::Locale;
use crate::puzzle::{Board, Direction, Marbles, Position, letters};
use animation::Animation;
pub use wording::{no_solution, sequence};

const FLOOR: &str = "#f2f4f8";
const WALL: &str = "#667085";
const INK: &str = "#1d2330";

const CAPTION_HEIGHT: usize = 28;
/// The longest caption fits in this.
const MIN_CAPTIONED_WIDTH: usize = 280;
const MAX_CAPTION_MOVES: usize = 14;

/// From this side on, a cell is too small to find, so each piece gets a halo.
const MIN_SIDE_WITH_HALOS: usize = 40;

#[derive(Clone, Copy)]
struct Piece {
    letter: char,
    colour: &'static str,
}

const HOLE: Piece = Piece {
    letter: 'O',
    colour: "#111",
};
const RED: Piece = Piece {
    letter: 'R',
    colour: "#d3302f",
};
const BLUE: Piece = Piece {
    letter: 'B',
    colour: "#1f62d0",
};

/// One state, to go inside an HTML page. It fits a phone.
pub fn inline(board: &Board, marbles: Marbles) -> Markup {
    let cell = (320 / side(board)).min(20);
    html! {
        svg role="img" aria-label=(board.draw(marbles).join(" "))
            width=(board.cols() * cell) height=(board.rows() * cell)
            viewBox={ "0 0 " (board.cols()) " " (board.rows()) } {
            (scene(board, &still(board, marbles)))
        }
    }
}

/// An SVG file that plays a search's result, or stands still and says that there is none.
pub fn of_solution(
    board: &Board,
    moves: Option<&[Direction]>,
    max_moves: Option<u64>,
    locale: Locale,
) -> String {
    match moves {
        Some(moves) => of_moves(board, moves, locale),
        None => file(
            board,
            &still(board, board.start()),
            Some(&no_solution(max_moves, locale)),
        ),
    }
}

/// An SVG file that plays moves in a loop, up to the one in which a marble falls.
pub fn of_moves(board: &Board, moves: &[Direction], locale: Locale) -> String {
    if moves.is_empty() {
        return file(board, &still(board, board.start()), None);
    }
    let animation = Animation::of(board, moves);
    let played = &moves[..animation.moves()];
    let shown = match played.len() > MAX_CAPTION_MOVES {
        true => letters(&played[..MAX_CAPTION_MOVES - 2]) + "…",
        false => letters(played),
    };
    file(
        board,
        &animation.markup(),
        Some(&sequence(played.len(), &shown, locale)),
    )
}

/// It has a background of its own, so that it reads in a dark theme too.
fn file(board: &Board, marbles: &Markup, caption: Option<&str>) -> String {
    let cell = (768 / side(board)).min(40);
    let board_width = board.cols() * cell;
    let board_height = board.rows() * cell;
    let (width, height) = match caption {
        Some(_) => (
            board_width.max(MIN_CAPTIONED_WIDTH),
            board_height + CAPTION_HEIGHT,
        ),
        None => (board_width, board_height),
    };
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } {
            title { (caption.unwrap_or("Marble Escape")) }
            rect width="100%" height="100%" fill=(FLOOR) {}
            g transform={ "translate(" ((width - board_width) / 2) ") scale(" (cell) ")" } {
                (scene(board, marbles))
            }
            @if let Some(caption) = caption {
                text x="50%" y=(height - 9) fill=(INK) font-family="sans-serif" font-size="14"
                    text-anchor="middle" { (caption) }
            }
        }
    };
    svg.into_string() + "\n"
}

/// The unit is one cell, and whole numbers are the cells' centres.
fn scene(board: &Board, marbles: &Markup) -> Markup {
    html! {
        rect width=(board.cols()) height=(board.rows()) fill=(FLOOR) {}
        path d=(walls(board)) stroke=(WALL) shape-rendering="crispEdges" {}
        g transform="translate(.5 .5)" font-family="sans-serif" font-weight="bold" text-anchor="middle" {
            (piece(HOLE, board.hole(), board, &html! {}))
            (marbles)
        }
    }
}

/// A path that has one stroke for each run of walls in a row.
fn walls(board: &Board) -> String {
    let mut path = String::new();
    for row in 0..board.rows() {
        let cells: Vec<_> = (0..board.cols())
            .map(|col| board.is_wall(Position { row, col }))
            .collect();
        _ = write!(path, "M0 {row}.5");
        for run in cells.chunk_by(PartialEq::eq) {
            _ = match run[0] {
                true => write!(path, "h{}", run.len()),
                false => write!(path, "m{} 0", run.len()),
            };
        }
    }
    path
}

fn still(board: &Board, marbles: Marbles) -> Markup {
    html! {
        @for (marble, place) in [(RED, marbles.red), (BLUE, marbles.blue)] {
            @if let Some(place) = place { (piece(marble, place, board, &html! {})) }
        }
    }
}

fn piece(piece: Piece, at: Position, board: &Board, motion: &Markup) -> Markup {
    html! {
        g transform={ "translate(" (at.col) " " (at.row) ")" } fill=(piece.colour) {
            @if side(board) >= MIN_SIDE_WITH_HALOS { circle r=(side(board) / MIN_SIDE_WITH_HALOS) opacity=".45" {} }
            circle r=".44" {}
            // Scaled down, since browsers round a font's size up to a minimum.
            text transform="scale(.03)" y="7" font-size="20" fill="#fff" { (piece.letter) }
            (motion)
        }
    }
}

fn side(board: &Board) -> usize {
    board.rows().max(board.cols())
}
