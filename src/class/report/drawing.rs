//! A board as an SVG picture.

use maud::{Markup, html};

use crate::puzzle::{Board, Marbles, Position};

const CELL_PIXELS: usize = 20;
/// It fits a phone.
const MAX_PIXELS: usize = 320;

pub fn drawing(board: &Board, marbles: Marbles, caption: &str) -> Markup {
    let mut walls = String::new();
    for row in 0..board.rows() {
        for col in (0..board.cols()).filter(|&col| board.is_wall(Position { row, col })) {
            walls += &format!("M{col} {row}h1v1h-1z");
        }
    }
    let discs = [
        (Some(board.hole()), "#111", "O"),
        (marbles.red, "#d3302f", "R"),
        (marbles.blue, "#1f62d0", "B"),
    ];
    let cell_pixels = CELL_PIXELS.min(MAX_PIXELS / board.rows().max(board.cols()));
    html! {
        figure {
            svg role="img" aria-label=(board.draw(marbles).join(" "))
                width=(board.cols() * cell_pixels) height=(board.rows() * cell_pixels)
                viewBox={ "0 0 " (board.cols()) " " (board.rows()) } {
                path d=(walls) fill="#667085" {}
                @for (place, colour, letter) in discs {
                    @if let Some(Position { row, col }) = place {
                        circle cx={ (col) ".5" } cy={ (row) ".5" } r="0.44" fill=(colour) {}
                        text x={ (col) ".5" } y={ (row) ".5" } { (letter) }
                    }
                }
            }
            figcaption { (caption) }
        }
    }
}
