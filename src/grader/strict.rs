//! Checks that a file is a test input exactly as the problem specifies it, byte for byte.

use crate::puzzle::{Board, BoardError};
use crate::text::printable;

/// More than any legal test has, so a reader may stop here.
pub const ENOUGH_BYTES: u64 = 64 * 1024;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalTest {
    #[error(transparent)]
    NotABoard(#[from] BoardError),
    #[error("line 1: the board is {rows} by {cols}, but the judge's sides are 3 to {max_side}")]
    TooLarge {
        rows: usize,
        cols: usize,
        max_side: usize,
    },
    #[error("line {number}: expected {wanted}, but found {given}")]
    WrongLine {
        number: usize,
        wanted: String,
        given: String,
    },
}

/// A test is legal when it is exactly how its board prints. The error names the first line that is not.
pub fn validate(input: &[u8], max_side: usize) -> Result<Board, IllegalTest> {
    let board = Board::from_bytes(input)?;
    if board.rows().max(board.cols()) > max_side {
        return Err(IllegalTest::TooLarge {
            rows: board.rows(),
            cols: board.cols(),
            max_side,
        });
    }
    let legal = board.to_string();
    let mut given = lines(input);
    let mut wanted = lines(legal.as_bytes());
    for number in 1.. {
        match (given.next(), wanted.next()) {
            (None, None) => break,
            (given, wanted) if given == wanted => {}
            (given, wanted) => {
                return Err(IllegalTest::WrongLine {
                    number,
                    wanted: shown(wanted),
                    given: shown(given),
                });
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_exact_judge_text_is_a_legal_test() {
        let legal = "3 5\n#####\n#ROB#\n#####\n";
        assert!(validate(legal.as_bytes(), 10).is_ok());
        let wide = format!("3 11\n{0}\n#ROB......#\n{0}\n", "#".repeat(11));
        for (input, mention) in [
            (
                legal.trim_end(),
                r######"line 4: expected "#####\n", but found "#####""######,
            ),
            (&legal.replace('\n', "\r\n"), "line 1"),
            (
                &format!("{legal}\n"),
                "line 5: expected the end of the file",
            ),
            (&format!("\u{FEFF}{legal}"), "\\u{feff}"),
            (&legal.replace('O', "0"), "line 3"),
            (&legal.replace('B', "."), "no blue"),
            (&legal[4..], "line 1"),
            (&wide, "3 to 10"),
        ] {
            let error = validate(input.as_bytes(), 10).unwrap_err().to_string();
            assert!(error.contains(mention), "{error}");
        }
    }
}
