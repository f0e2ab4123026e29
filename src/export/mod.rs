//! A suite as the files that other judges read. Nothing here touches the disk.

mod kattis;

pub use kattis::kattis;

use crate::generate::Case;

/// Relative paths, and their text.
pub type Files = Vec<(String, String)>;

pub fn oj(cases: &[Case]) -> Files {
    data_files("", "out", cases)
}

fn data_files(folder: &str, answer_extension: &str, cases: &[Case]) -> Files {
    // Judges run cases in the order of their names, so all numbers get one width.
    let width = cases.len().to_string().len();
    let files = cases.iter().flat_map(
        |Case {
             name,
             board,
             output,
         }| {
            let (number, label) = name.split_once('-').unwrap_or_default();
            let stem = format!("{folder}{number:0>width$}-{label}");
            [
                (format!("{stem}.in"), board.to_string()),
                (format!("{stem}.{answer_extension}"), output.clone()),
            ]
        },
    );
    files.collect()
}
