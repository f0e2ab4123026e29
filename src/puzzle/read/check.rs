//! Turns rows into a board, or into all of their faults.

use super::line::{Header, cell, symbols};
use crate::puzzle::{Board, BoardError, Fault, FaultCode, MAX_SIDE, Position, Walls};

const MAX_FAULTS: usize = 20;

/// Each piece's symbol and name, and the faults of having none and of having two.
const PIECES: [(char, &str, FaultCode, FaultCode); 3] = [
    (
        'R',
        "red marble",
        FaultCode::MissingRed,
        FaultCode::DuplicateRed,
    ),
    (
        'B',
        "blue marble",
        FaultCode::MissingBlue,
        FaultCode::DuplicateBlue,
    ),
    (
        'O',
        "hole",
        FaultCode::MissingHole,
        FaultCode::DuplicateHole,
    ),
];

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
        let fault = Fault::new(
            FaultCode::EmptyBoard,
            "there is no board: expected rows of `#`, `.`, `O`, `R` and `B`",
        );
        return Err(Fault {
            line: header.map(|(line, _)| line),
            ..fault
        }
        .into());
    }
    let cells: Vec<Vec<char>> = rows
        .iter()
        .map(|row| symbols(row.text).take(MAX_SIDE + 1).collect())
        .collect();
    if cells.len() > MAX_SIDE || cells.iter().any(|row| row.len() > MAX_SIDE) {
        return Err(BoardError::TooLarge);
    }
    let mut grid = Grid {
        rows,
        cells: &cells,
        faults: Vec::new(),
    };
    let cols = grid.check_shape(header);
    let pieces = grid.check_cells();
    match pieces {
        [Some(red), Some(blue), Some(hole)] if grid.faults.is_empty() => {
            let walls = Walls::from_fn(rows.len(), cols, |at| cells[at.row][at.col] == '#');
            Ok(Board::new(walls, [red, blue, hole]))
        }
        _ => {
            grid.faults.truncate(MAX_FAULTS);
            let as_read = |row: &Vec<char>| {
                row.iter()
                    .map(|&symbol| cell(symbol).unwrap_or(symbol))
                    .collect()
            };
            Err(BoardError::Invalid {
                faults: grid.faults,
                rows: cells.iter().map(as_read).collect(),
            })
        }
    }
}

struct Grid<'a> {
    rows: &'a [Row<'a>],
    cells: &'a [Vec<char>],
    faults: Vec<Fault>,
}

impl Grid<'_> {
    /// Returns the width that most rows have, so that the odd row out gets the blame.
    fn check_shape(&mut self, header: Option<(usize, Header)>) -> usize {
        let mut votes = [0; MAX_SIDE + 1];
        self.cells.iter().for_each(|row| votes[row.len()] += 1);
        let rows = self.cells.len();
        let cols = self
            .cells
            .iter()
            .map(Vec::len)
            .rev()
            .max_by_key(|&width| votes[width])
            .unwrap_or(0);

        if let Some((line, header)) =
            header.filter(|(_, header)| (header.rows, header.cols) != (rows, cols))
        {
            let message = format!(
                "the header says {} rows of {}, but there are {rows} rows of {cols}",
                header.rows, header.cols
            );
            self.faults
                .push(Fault::new(FaultCode::SizeMismatch, message).on_line(line));
        }
        if rows.min(cols) < 3 {
            let message =
                format!("the board is {rows} by {cols}, but each side must be at least 3");
            self.faults
                .push(Fault::new(FaultCode::TooSmall, message).on_line(self.rows[0].line));
        }
        for (row, cells) in self
            .cells
            .iter()
            .enumerate()
            .filter(|(_, cells)| cells.len() != cols)
        {
            let message = format!(
                "row {row} has {} cells, but the others have {cols}",
                cells.len()
            );
            let fault = Fault::new(FaultCode::RaggedRows, message).on_line(self.rows[row].line);
            self.faults.push(Fault {
                row: Some(row),
                ..fault
            });
        }
        cols
    }

    fn check_cells(&mut self) -> [Option<Position>; 3] {
        let mut pieces = [None; 3];
        for (row, symbols) in self.cells.iter().enumerate() {
            for (col, &symbol) in symbols.iter().enumerate() {
                let at = Position { row, col };
                let Some(cell) = cell(symbol) else {
                    self.report(
                        FaultCode::UnknownCell,
                        at,
                        format_args!("{symbol:?} is none of # . O R B"),
                    );
                    continue;
                };
                if cell != '#'
                    && (row == 0
                        || col == 0
                        || row + 1 == self.cells.len()
                        || col + 1 == symbols.len())
                {
                    self.report(
                        FaultCode::OpenBorder,
                        at,
                        format_args!("the border has {symbol:?}, not a wall"),
                    );
                }
                if let Some(index) = PIECES.iter().position(|piece| piece.0 == cell) {
                    let (_, name, _, duplicate) = PIECES[index];
                    match pieces[index] {
                        None => pieces[index] = Some(at),
                        Some(_) => {
                            self.report(duplicate, at, format_args!("there is another {name}"))
                        }
                    }
                }
            }
        }
        for (_, (symbol, name, missing, _)) in
            pieces.iter().zip(PIECES).filter(|(at, _)| at.is_none())
        {
            let message = format!("the board has no {name} ({symbol})");
            self.faults
                .push(Fault::new(missing, message).on_line(self.rows[0].line));
        }
        pieces
    }

    fn report(
        &mut self,
        code: FaultCode,
        Position { row, col }: Position,
        what: std::fmt::Arguments<'_>,
    ) {
        if self.faults.len() < MAX_FAULTS {
            let fault = Fault::new(code, format!("at row {row}, column {col}, {what}"));
            self.faults.push(Fault {
                row: Some(row),
                col: Some(col),
                ..fault.on_line(self.rows[row].line)
            });
        }
    }
}
