//! Draws each state of a solution, in colour where that is wanted.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::puzzle::{Board, Direction, Marbles, Outcome};

/// True on a terminal, unless `NO_COLOR` and its kin say otherwise.
pub fn wants_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

pub fn draw_steps(
    out: &mut impl Write,
    board: &Board,
    moves: &[Direction],
    colour: bool,
) -> io::Result<()> {
    draw(out, "start", board, board.start(), colour)?;
    for (number, (direction, marbles)) in (1..).zip(board.replay(moves)) {
        let ending = if marbles.outcome() == Outcome::RedEscaped {
            ", red escapes"
        } else {
            ""
        };
        draw(
            out,
            &format!("move {number}: {direction}{ending}"),
            board,
            marbles,
            colour,
        )?;
    }
    Ok(())
}

fn draw(
    out: &mut impl Write,
    title: &str,
    board: &Board,
    marbles: Marbles,
    colour: bool,
) -> io::Result<()> {
    writeln!(out, "{title}")?;
    for row in board.draw(marbles) {
        for cell in row.chars() {
            let style = if colour { style_of(cell) } else { Style::new() };
            write!(out, "{style}{cell}{style:#}")?;
        }
        writeln!(out)?;
    }
    writeln!(out)
}

fn style_of(cell: char) -> Style {
    match cell {
        'R' => AnsiColor::BrightRed.on_default().bold(),
        'B' => AnsiColor::BrightBlue.on_default().bold(),
        'O' => AnsiColor::Green.on_default().bold(),
        '#' => Style::new().dimmed(),
        _ => Style::new(),
    }
}
