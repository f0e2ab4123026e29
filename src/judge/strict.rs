//! Checks that a file is a test input exactly as the problem specifies it, byte for byte.

use crate::puzzle::Board;
use crate::text::printable;

/// More than any legal test has, so a reader may stop here.
pub const ENOUGH_BYTES: u64 = 64 * 1024;

/// A test is legal when it is exactly how its board prints. The error names the first line that is not.
pub fn validate(input: &[u8], max_side: usize) -> Result<Board, String> {
    let board = Board::from_bytes(input).map_err(|error| error.to_string())?;
    if board.rows().max(board.cols()) > max_side {
        return Err(format!(
            "line 1: the board is {} by {}, but the judge's sides are 3 to {max_side}",
            board.rows(),
            board.cols()
        ));
    }
    let legal = board.to_string();
    let mut given = lines(input);
    let mut wanted = lines(legal.as_bytes());
    for number in 1.. {
        match (given.next(), wanted.next()) {
            (None, None) => break,
            (given, wanted) if given == wanted => {}
            (given, wanted) => {
                return Err(format!(
                    "line {number}: expected {}, but found {}",
                    shown(wanted),
                    shown(given)
                ));
            }
        }
    }
    Ok(board)
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

fn shown(line: Option<&[u8]>) -> String {
    line.map_or_else(
        || "the end of the file".to_owned(),
        |line| format!("\"{}\"", printable(&String::from_utf8_lossy(line), 40)),
    )
}
