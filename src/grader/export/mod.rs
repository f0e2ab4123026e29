//! A suite as the files that other judges read. Nothing here touches the disk.

mod kattis;

pub use kattis::kattis;

use crate::grader::suite::Case;

/// Relative paths, and their text.
pub type Files = Vec<(String, String)>;

pub fn oj(cases: &[Case]) -> Files {
    data_files("", "out", cases)
}

fn data_files(folder: &str, answer_extension: &str, cases: &[Case]) -> Files {
    // Judges run cases in the order of their names, so all numbers get one width.
    let width = cases.len().to_string().len();
    let mut files = Files::new();
    for case in cases {
        let (number, label) = case.name.split_once('-').unwrap_or_default();
        let stem = format!("{folder}{number:0>width$}-{label}");
        files.push((format!("{stem}.in"), case.board.to_string()));
        files.push((format!("{stem}.{answer_extension}"), case.output.clone()));
    }
    files
}
