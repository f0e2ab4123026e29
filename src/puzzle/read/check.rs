//! Turns rows into a board, or into all of their faults.

use super::line::{Header, cell, symbols};
use crate::puzzle::fault::{FaultKind, Piece};
use crate::puzzle::{Board, BoardError, Fault, MAX_SIDE, Position, Walls};

const MAX_FAULTS: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
}

/// `header` comes with the number of its line.
pub(super) fn check(
    rows: &[Row<'_>],
    header: Option<(usize, Header)>,
) -> Result<Board, BoardError> {
    if rows.is_empty() {
        let line = header.map(|(line, _)| line);
        return Err(Fault::new(FaultKind::NoRows, line).into());
    }
    let cells: Vec<Vec<char>> = rows
        .iter()
        .map(|row| symbols(row.text).take(MAX_SIDE + 1).collect())
        .collect();
    if cells.len() > MAX_SIDE || cells.iter().any(|row| row.len() > MAX_SIDE) {
        return Err(BoardError::TooLarge);
    }

    let mut inspection = Inspection {
        rows,
        cells: &cells,
        faults: Vec::new(),
    };
    let cols = usual_width(&cells);
    inspection.check_shape(header, cols);
    let pieces = inspection.check_cells();

    match pieces {
        [Some(red), Some(blue), Some(hole)] if inspection.faults.is_empty() => {
            let walls = Walls::from_fn(rows.len(), cols, |at| cells[at.row][at.col] == '#');
            Ok(Board::new(walls, [red, blue, hole]))
        }
        _ => Err(BoardError::Invalid {
            faults: inspection.faults,
            rows: cells.iter().map(|row| as_read(row)).collect(),
        }),
    }
}

fn as_read(row: &[char]) -> String {
    row.iter()
        .map(|&symbol| cell(symbol).unwrap_or(symbol))
        .collect()
}

/// The width that most rows have, so that the odd row out gets the blame. A tie goes to the first.
fn usual_width(cells: &[Vec<char>]) -> usize {
    let mut votes = [0; MAX_SIDE + 1];
    for row in cells {
        votes[row.len()] += 1;
    }
    let widths = cells.iter().map(Vec::len);
    widths.rev().max_by_key(|&width| votes[width]).unwrap_or(0)
}

struct Inspection<'a> {
    rows: &'a [Row<'a>],
    cells: &'a [Vec<char>],
    faults: Vec<Fault>,
}

impl Inspection<'_> {
    fn check_shape(&mut self, header: Option<(usize, Header)>, cols: usize) {
        let rows = self.cells.len();
        if let Some((line, header)) = header {
            let said = [header.rows, header.cols];
            let found = [rows, cols];
            if said != found {
                self.faults
                    .push(FaultKind::WrongHeader { said, found }.on_line(line));
            }
        }
        if rows.min(cols) < 3 {
            self.report(0, FaultKind::TooSmall { rows, cols });
        }
        for (row, cells) in self.cells.iter().map(Vec::len).enumerate() {
            if cells != cols {
                let usual = cols;
                self.report(row, FaultKind::Ragged { row, cells, usual });
            }
        }
    }

    /// Finds the pieces, in the order of [`Piece::ALL`].
    fn check_cells(&mut self) -> [Option<Position>; 3] {
        let mut places = [None; 3];
        for (row, symbols) in self.cells.iter().enumerate() {
            for (col, &symbol) in symbols.iter().enumerate() {
                let at = Position { row, col };
                let Some(piece) = self.check_cell(at, symbol) else {
                    continue;
                };
                match places[piece as usize] {
                    None => places[piece as usize] = Some(at),
                    Some(_) => self.report(row, FaultKind::Duplicate { at, piece }),
                }
            }
        }
        for piece in Piece::ALL {
            if places[piece as usize].is_none() {
                self.report(0, FaultKind::Missing(piece));
            }
        }
        places
    }

    /// Gives the piece that stands there, if any.
    fn check_cell(&mut self, at: Position, symbol: char) -> Option<Piece> {
        let Some(cell) = cell(symbol) else {
            self.report(at.row, FaultKind::UnknownCell { at, symbol });
            return None;
        };
        let last_row = self.cells.len() - 1;
        let last_col = self.cells[at.row].len() - 1;
        let is_border = [0, last_row].contains(&at.row) || [0, last_col].contains(&at.col);
        if is_border && cell != '#' {
            self.report(at.row, FaultKind::OpenBorder { at, symbol });
        }
        Piece::ALL.into_iter().find(|piece| piece.symbol() == cell)
    }

    fn report(&mut self, row: usize, kind: FaultKind) {
        if self.faults.len() < MAX_FAULTS {
            self.faults.push(kind.on_line(self.rows[row].line));
        }
    }
}
