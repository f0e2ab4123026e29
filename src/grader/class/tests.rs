//! Damaged archives. A student's mark follows from their code, so these compare the code that would be graded.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use zip::CompressionMethod::{self, Deflated, Stored};
use zip::write::SimpleFileOptions;

use super::{Assignment, Layout, Roster};
use crate::grader::program::Program;
use crate::judge::Problem;

type Files = [(&'static str, Vec<u8>)];

fn code(name: &str) -> Vec<u8> {
    format!("# {name}\nprint(len(input()))\n").into()
}

fn zipped(files: &Files, method: CompressionMethod) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(*name, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tarred(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, name, &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

fn gzipped(bytes: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Each student's programs, or `None` for one who gets no mark.
type Class = BTreeMap<String, Option<Vec<String>>>;

/// A file named `class.*` is the download. Any other is one student's, in a folder beside a classmate.
fn read(name: &str, bytes: &[u8]) -> Result<Class, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let path = if name.starts_with("class.") {
        folder.path().join(name)
    } else {
        std::fs::write(folder.path().join("other.py"), code("other")).unwrap();
        folder.path().to_owned()
    };
    let assignment = Assignment {
        problem: Problem::Minimum,
        language: None,
    };
    let roster = Roster::of_paths(&[path], Some(Layout::Folders), assignment);

    let mut class = Class::new();
    for submission in roster.map_err(|error| error.to_string())?.submissions {
        let candidates = submission.candidates(assignment);
        let text = |program: &Program| match program {
            Program::Source(source) => source.main().text.clone(),
            _ => panic!("only sources were handed in"),
        };
        let programs: Vec<_> = candidates.likely.iter().map(text).collect();
        let has_no_mark = candidates.blocker.is_some() && programs.is_empty();
        class.insert(submission.name, (!has_no_mark).then_some(programs));
    }
    Ok(class)
}

/// Every cut, and a seeded change to every byte. A plain tar has no checksum of its files, so it is only cut.
fn damaged(name: &str, archive: &[u8]) -> Vec<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(13460);
    let mut copies = Vec::new();
    for place in 0..archive.len() {
        let is_in_padding = archive[place.saturating_sub(1)..=place]
            .iter()
            .all(|&byte| byte == 0);
        if archive.len() > 2000 && is_in_padding && place % 64 != 0 {
            continue;
        }
        copies.push(archive[..place].to_vec());
        if !name.ends_with(".tar") {
            for change in [1 << random.u8(..8), random.u8(1..)] {
                let mut copy = archive.to_vec();
                copy[place] ^= change;
                copies.push(copy);
            }
        }
    }
    copies
}

fn in_every_format(stem: &str, files: &Files) -> [(String, Vec<u8>); 5] {
    [
        ("zip", zipped(files, Stored)),
        ("zip", zipped(files, Deflated)),
        ("tar", tarred(files)),
        ("tar.gz", gzipped(&tarred(files), Compression::none())),
        ("tar.gz", gzipped(&tarred(files), Compression::best())),
    ]
    .map(|(extension, bytes)| (format!("{stem}.{extension}"), bytes))
}

#[test]
fn a_damaged_download_is_refused_or_reads_as_the_whole_one() {
    let files = [
        ("s1/a.py", code("1")),
        ("s2/a.py", code("2")),
        ("s2/b.py", code("2b")),
        ("s3.zip", zipped(&[("x/a.py", code("3"))], Stored)),
    ];
    for (name, archive) in in_every_format("class", &files) {
        let whole = read(&name, &archive).unwrap();
        assert_eq!(whole.values().flatten().flatten().count(), 4);
        for copy in damaged(&name, &archive) {
            match read(&name, &copy) {
                Ok(class) => assert_eq!(class, whole, "{name}: {copy:?}"),
                Err(cause) => assert!(cause.contains("damaged or cut short"), "{name}: {cause}"),
            }
        }
    }
}

#[test]
fn a_students_damaged_archive_costs_only_their_own_mark() {
    for (name, archive) in in_every_format("ana", &[("a.py", code("a")), ("b.py", code("b"))]) {
        let whole = read(&name, &archive).unwrap();
        let mut without_a_mark = whole.clone();
        assert_eq!(
            without_a_mark.get_mut("ana").unwrap().take().unwrap().len(),
            2
        );
        for copy in damaged(&name, &archive) {
            let class = read(&name, &copy).unwrap();
            assert!(
                class == whole || class == without_a_mark,
                "{name}: {class:?}"
            );
        }
    }
}

#[test]
fn a_tar_opens_however_it_was_saved() {
    let tar = tarred(&[("s1/a.py", code("1")), ("s2/a.py", code("2"))]);
    let gzip = |bytes| gzipped(bytes, Compression::fast());
    let whole = read("class.tar", &tar).unwrap();
    for (name, bytes) in [
        ("class.tar", gzip(&tar)),
        ("class.tar.gz", tar.clone()),
        ("class.tgz", [gzip(&tar), vec![0; 9000]].concat()),
        ("class.tgz", [gzip(&tar[..700]), gzip(&tar[700..])].concat()),
    ] {
        assert_eq!(read(name, &bytes).as_ref(), Ok(&whole), "{name}");
    }
}

#[test]
fn the_later_of_two_files_of_one_name_counts() {
    let old = [
        ("s1/a.py", code("old")),
        ("s2.zip", zipped(&[("old.py", code("old"))], Stored)),
    ];
    let new = [
        ("s1/a.py", code("new")),
        ("s2.zip", zipped(&[("new.py", code("new"))], Stored)),
    ];
    let appended = tarred(&[old, new.clone()].concat());
    assert_eq!(
        read("class.tar", &appended).unwrap(),
        read("class.tar", &tarred(&new)).unwrap()
    );
}
