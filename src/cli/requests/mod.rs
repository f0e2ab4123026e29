//! Reads boards and requests from a file.

pub mod boards;
mod in_order;
pub mod json;
pub mod line_endings;
mod lines;
pub mod stray_request;
