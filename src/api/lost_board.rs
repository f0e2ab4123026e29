//! The two usual ways in which a client loses a board on its way here. Each is told by its cause.

use super::ApiError;
use crate::puzzle::{Board, Fault, FaultKind};

/// A client sends nothing from a bare `#` on, so the query then ends in the start of its board.
pub fn check_query(query: &str) -> Result<(), ApiError> {
    match form_urlencoded::parse(query.as_bytes()).last() {
        Some((name, board)) if name == "board" && !board.contains('#') && is_no_board(&board) => {
            Err(lost(FaultKind::CutUrl))
        }
        _ => Ok(()),
    }
}

pub fn check_body(text: &str) -> Result<(), ApiError> {
    let is_url_encoded = text.split('&').any(|field| field.starts_with("board="));
    let is_multipart = text.starts_with("--") && text.contains("name=\"board\"");
    match (is_url_encoded || is_multipart) && is_no_board(text) {
        true => Err(lost(FaultKind::FormField)),
        false => Ok(()),
    }
}

fn is_no_board(text: &str) -> bool {
    text.parse::<Board>().is_err()
}

fn lost(kind: FaultKind) -> ApiError {
    ApiError::InvalidBoard {
        faults: vec![Fault::new(kind, None)],
        rows: Vec::new(),
    }
}
