//! The size limits of a request, and the error for passing each.

use crate::api::{ApiError, Setting};
use crate::fields::BoardField;
use crate::puzzle::{Board, BoardError, MAX_SIDE};

#[derive(Clone, Copy)]
pub struct Limits {
    pub max_side: usize,
    pub max_batch_items: usize,
    pub max_body_bytes: usize,
    pub max_reply_bytes: usize,
    pub max_search_bytes: usize,
}

impl Limits {
    /// For the command line, where the machine is the user's own.
    pub const NONE: Self = Self {
        max_side: MAX_SIDE,
        // Generated boards and a graph's states are all held in memory.
        max_batch_items: 1_000_000,
        max_body_bytes: usize::MAX,
        max_reply_bytes: usize::MAX,
        max_search_bytes: usize::MAX,
    };

    pub fn check_reply(&self, bytes: usize) -> Result<(), ApiError> {
        if bytes > self.max_reply_bytes {
            Err(ApiError::LimitExceeded {
                what: "the size of the reply",
                limit: self.max_reply_bytes,
                setting: Setting::ReplyBytes,
            })
        } else {
            Ok(())
        }
    }

    pub fn board<'a>(&self, BoardField(board): &'a BoardField) -> Result<&'a Board, ApiError> {
        match board {
            Ok(board) if board.rows().max(board.cols()) <= self.max_side => Ok(board),
            Ok(_) => Err(self.side_too_long()),
            Err(error) => Err(self.explain(error.clone())),
        }
    }

    pub fn explain(&self, error: BoardError) -> ApiError {
        match error {
            BoardError::TooLarge => self.side_too_long(),
            BoardError::Invalid { faults, rows } => ApiError::InvalidBoard { faults, rows },
        }
    }

    pub fn side_too_long(&self) -> ApiError {
        ApiError::LimitExceeded {
            what: "a side of the board",
            limit: self.max_side,
            setting: Setting::Side,
        }
    }

    pub fn too_many(&self, what: &'static str) -> ApiError {
        ApiError::LimitExceeded {
            what,
            limit: self.max_batch_items,
            setting: Setting::BatchItems,
        }
    }
}
