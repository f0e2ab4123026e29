//! Reads a student's name and id from the file names in a download.

use serde::Serialize;

use super::download::Entry;
use super::names::without_archive_extension;
use crate::judge::Problem;

pub const BAEKJOON_FOLDER: &str = "백준";

/// As far as the layout tells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Student {
    pub id: Option<String>,
    pub name: Option<String>,
    pub late: Option<bool>,
    /// What `id` would be if the file's name were read in another way.
    #[serde(skip)]
    pub other_id: Option<String>,
    /// Then `id` stands in for the student's own, and means nothing to a gradebook.
    #[serde(skip)]
    pub is_anonymous: bool,
}

/// Whose a file is.
#[derive(Debug, PartialEq, Eq)]
pub struct Owner {
    /// The same for all of one student's files, and for no other's.
    pub label: String,
    pub student: Student,
    /// The file's path among that student's own.
    pub path: String,
    pub feedback: Option<FeedbackSlot>,
}

/// Where a feedback file must stand for the learning system to take it back.
#[derive(Debug, PartialEq, Eq)]
pub struct FeedbackSlot {
    /// Its path, without an extension.
    pub stem: String,
    /// Canvas shows it under the name of the student's own attachment, whatever it holds.
    pub shown_as: Option<String>,
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// What the first number in one of Canvas's file names is. A team's name may end in a number, and a
/// file's own name may begin with one.
enum FirstNumber {
    User,
    PerhapsUser,
    EndOfName,
}

impl FirstNumber {
    fn of(words: &[&str], place: usize) -> Self {
        const MAX_TEAM_DIGITS: usize = 2;
        let is_short = words[place].len() <= MAX_TEAM_DIGITS;
        match words[place + 1..] {
            _ if ["LATE", "anon"].contains(&words[place - 1]) => Self::User,
            ["LATE", user, _, ..] if is_number(user) => Self::EndOfName,
            [user, "text.html" | "link.html"] if is_number(user) => Self::EndOfName,
            [user, attachment, _, ..] if is_number(user) && is_number(attachment) => {
                match is_short && attachment.parse::<Problem>().is_err() {
                    true => Self::EndOfName,
                    false => Self::PerhapsUser,
                }
            }
            _ => Self::User,
        }
    }
}

impl Owner {
    /// `lastfirst_[LATE_]USERID_ATTACHMENTID_file`, `anon_ID_ATTACHMENTID_file` or `lastfirst_USERID_text.html`.
    pub fn in_canvas(path: &str) -> Option<Self> {
        let top = path.split('/').next()?;
        let words: Vec<_> = top.split('_').collect();
        let is_anonymous = words.iter().take(2).any(|word| *word == "anon");
        let is_id =
            |word: &str| is_number(word) || (is_anonymous && !["LATE", "anon"].contains(&word));
        let first = (1..words.len()).find(|&place| is_id(words[place]))?;
        let (id_place, other_place) = match FirstNumber::of(&words, first) {
            FirstNumber::User => (first, None),
            FirstNumber::PerhapsUser => (first, Some(first + 1)),
            FirstNumber::EndOfName => (first + 1 + usize::from(words[first + 1] == "LATE"), None),
        };

        let start = match words[id_place + 1..] {
            ["text.html" | "link.html"] => id_place + 1,
            [attachment, _, ..] if is_number(attachment) => id_place + 2,
            _ => return None,
        };
        let prefix = words[..start].join("_");
        let name_words = words[..id_place].iter().filter(|word| **word != "LATE");
        let name = name_words.copied().collect::<Vec<_>>().join("_");
        Some(Self {
            label: format!("{name}_{}", words[id_place]),
            student: Student {
                id: Some(words[id_place].to_owned()),
                name: Some(name).filter(|name| !is_anonymous && !name.is_empty()),
                late: Some(words[..id_place].contains(&"LATE")),
                other_id: other_place.map(|place| words[place].to_owned()),
                is_anonymous,
            },
            path: path[prefix.len() + 1..].to_owned(),
            feedback: Some(FeedbackSlot {
                stem: format!("{prefix}_feedback"),
                shown_as: Some(words[start..].join("_")),
            }),
        })
    }

    /// `Full Name_ID_assignsubmission_file/file`, with a `_` after it in old versions, or flat. The
    /// group of those who are in no team has no id.
    pub fn in_moodle(path: &str) -> Option<Self> {
        let (who, rest) = path.split_once("_assignsubmission_")?;
        let (name, id) = match who.rsplit_once('_') {
            Some((name, id)) if is_number(id) => (name, Some(id)),
            _ => (who, None),
        };
        let file = &rest[rest.find(['_', '/'])?..];
        let separator = ["_/", "/", "_"]
            .into_iter()
            .find(|separator| file.starts_with(separator))?;
        if name.contains('/') {
            return None;
        }
        Some(Self {
            label: who.to_owned(),
            student: Student {
                id: id.map(str::to_owned),
                name: Some(name.to_owned()),
                ..Student::default()
            },
            path: file[separator.len()..].to_owned(),
            feedback: Some(FeedbackSlot {
                stem: format!("{who}_assignsubmission_file{separator}feedback"),
                shown_as: None,
            }),
        })
    }

    /// `submission_ID/file`. The metadata has the rest.
    pub fn in_gradescope(path: &str) -> Option<Self> {
        Self::in_folders(path).filter(|owner| {
            owner
                .label
                .strip_prefix("submission_")
                .is_some_and(is_number)
        })
    }

    /// `student/[language/]백준/level/problem/file`.
    pub fn in_baekjoonhub(path: &str) -> Option<Self> {
        Self::in_folders(path)
            .filter(|owner| owner.path.split('/').any(|part| part == BAEKJOON_FOLDER))
    }

    /// `student/file`. An archive counts as a folder.
    pub fn in_folders(path: &str) -> Option<Self> {
        let (folder, rest) = path.split_once('/')?;
        Some(Self::named(without_archive_extension(folder), rest))
    }

    pub fn named(name: &str, path: &str) -> Self {
        Self {
            label: name.to_owned(),
            student: Student {
                name: Some(name.to_owned()),
                ..Student::default()
            },
            path: path.to_owned(),
            feedback: None,
        }
    }
}

/// Canvas renames a file that is handed in again, `board.h` to `board-1.h`, which breaks an `#include`.
/// But `util-2.h` may be the student's own name. So such a file keeps its name, and also gets the
/// shorter one if that is free.
pub fn restore_canvas_names(files: &mut [Entry]) {
    let mut copies: Vec<_> = (0..files.len())
        .filter_map(|index| Some((copy_number(&files[index].path)?, index)))
        .collect();
    // The latest copy has the first claim.
    copies.sort_by_key(|&((number, _), _)| std::cmp::Reverse(number));
    for ((_, original), index) in copies {
        let is_taken =
            |file: &Entry| file.path == original || file.original_path.as_ref() == Some(&original);
        if !files.iter().any(is_taken) {
            files[index].original_path = Some(original);
        }
    }
}

/// The `1` of `board-1.h`, and the name without it.
fn copy_number(name: &str) -> Option<(u8, String)> {
    let (stem, extension) = name.rsplit_once('.').filter(|_| !name.contains('/'))?;
    let (original, number) = stem.rsplit_once('-')?;
    Some((number.parse().ok()?, format!("{original}.{extension}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_names_that_canvas_gives() {
        for (path, id, late, file) in [
            (
                "kimmina_101_9001_my_main-2.cpp",
                "101",
                false,
                "my_main-2.cpp",
            ),
            (
                "de_la_cruzana_LATE_102_9002_13460.py",
                "102",
                true,
                "13460.py",
            ),
            (
                "anon_a1B2c_9003_code.zip/src/Main.java",
                "a1B2c",
                false,
                "code.zip/src/Main.java",
            ),
            ("_104_text.html", "104", false, "text.html"),
            ("team_2_101_9001_a.c", "101", false, "a.c"),
            ("team_2_101_9001_13460_a.c", "101", false, "13460_a.c"),
            ("team_2026_LATE_101_9001_a.c", "101", true, "a.c"),
            ("team_2_101_text.html", "101", false, "text.html"),
            ("kim_101_9001_2_a.c", "101", false, "2_a.c"),
            ("kim_7_9001_13460_a.c", "7", false, "13460_a.c"),
            ("kim_LATE_7_9001_2_a.c", "7", true, "2_a.c"),
        ] {
            let Owner { student, path, .. } = Owner::in_canvas(path).unwrap();
            assert_eq!(
                (student.id.as_deref(), student.late, &*path),
                (Some(id), Some(late), file)
            );
        }
        assert_eq!(Owner::in_canvas("kim_13460_final.cpp"), None);
    }

    #[test]
    fn reads_each_form_that_moodle_gives() {
        for separator in ["/", "_/", "_"] {
            let prefix = format!("김 민_아_77_assignsubmission_file{separator}");
            let owner = Owner::in_moodle(&format!("{prefix}a_b.c")).unwrap();
            assert_eq!(owner.student.name.as_deref(), Some("김 민_아"));
            assert_eq!(owner.path, "a_b.c");
            assert_eq!(owner.feedback.unwrap().stem, format!("{prefix}feedback"));
        }
    }
}
