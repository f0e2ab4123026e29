//! Lays a student's files out in the build folder, under their own names.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};

use crate::grader::program::{Naming, Source, SourceFile};

/// Where the compiler's output goes. Hidden files are never read from a submission, so none can clash.
pub const OUT: &str = ".out";

pub struct SourceTree<'a> {
    pub folder: PathBuf,
    pub source: &'a Source,
    /// The main source as the tools know it, relative to `folder`.
    pub main: PathBuf,
}

impl<'a> SourceTree<'a> {
    pub fn write(folder: PathBuf, source: &'a Source) -> io::Result<Self> {
        fs::create_dir_all(folder.join(OUT))?;
        let tree = Self {
            folder,
            source,
            main: name_for_main(source),
        };

        let headers = source
            .files
            .iter()
            .filter(|file| source.language.has_header(&file.path));
        let is_imported = source.siblings().next().is_some();
        for file in source
            .siblings()
            .chain(headers)
            .chain(is_imported.then(|| source.main()))
        {
            tree.write_file(Path::new(&file.path), file)?;
            if let Some(path) = &file.original_path {
                tree.write_file(Path::new(path), file)?;
            }
        }
        tree.write_file(&tree.main, source.main())?;
        Ok(tree)
    }

    /// Gives the main source the name that a compiler has asked for.
    pub fn rename_main(&mut self, name: &str) -> io::Result<()> {
        self.main.set_file_name(name);
        self.write_file(&self.main, self.source.main())
    }

    fn write_file(&self, path: &Path, file: &SourceFile) -> io::Result<()> {
        if !path
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(io::Error::other("a file's name leads out of its folder"));
        }
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        let text = match self.source.language.naming {
            Naming::Module => without_encoding_declaration(&file.text).into(),
            _ => Cow::from(&file.text),
        };
        fs::write(path, text.as_bytes())
    }

    /// The main source's folder, and each above it up to the student's own.
    pub fn search_path(&self) -> Vec<PathBuf> {
        self.main
            .ancestors()
            .skip(1)
            .map(|folder| self.folder.join(folder))
            .collect()
    }

    pub fn header_folders(&self) -> BTreeSet<PathBuf> {
        let files = self.source.files.iter();
        let headers = files.filter(|file| self.source.language.has_header(&file.path));
        let folders = headers.flat_map(|file| Path::new(&file.path).ancestors().skip(1));
        folders.map(|folder| Path::new(".").join(folder)).collect()
    }

    /// The sets of other sources to compile the main one with, the likeliest first. It is tried
    /// alone before them, so that a stray file cannot spoil a whole program.
    pub fn companions(&self) -> Vec<Vec<&'a Path>> {
        let source = self.source;
        let is_included = |file: &SourceFile| {
            let mut included = source.files.iter().flat_map(SourceFile::includes);
            included
                .any(|name| Path::new(name).file_name() == Path::new(file.build_path()).file_name())
        };
        let all: Vec<_> = source
            .siblings()
            .filter(|file| !is_included(file))
            .collect();
        let is_part = |file: &SourceFile| !file.may_start_a_program(source.language);
        let is_near = |file: &SourceFile| {
            self.main
                .parent()
                .is_some_and(|folder| Path::new(&file.path).starts_with(folder))
        };
        let those = |is_wanted: &dyn Fn(&SourceFile) -> bool| -> Vec<&'a Path> {
            all.iter()
                .filter(|file| is_wanted(file))
                .map(|file| Path::new(file.build_path()))
                .collect()
        };

        let mut sets = vec![
            those(&|file| is_part(file) && is_near(file)),
            those(&is_part),
            those(&|_| true),
        ];
        sets.retain(|set| !set.is_empty());
        sets.dedup();
        sets
    }

    pub fn names(&self) -> Names {
        Names {
            folder: format!("{}/", self.folder.display()),
            built_main: self.main.to_string_lossy().into_owned(),
            own_main: self.source.main().path.clone(),
        }
    }
}

/// Puts the student's own names back into what a compiler or a runtime has printed.
#[derive(Clone)]
pub struct Names {
    folder: String,
    built_main: String,
    own_main: String,
}

impl Names {
    pub fn restore(&self, message: &str) -> String {
        let message = message.replace(&self.folder, "");
        message.replace(file_name(&self.built_main), self.main())
    }

    /// The path under which the main source was compiled.
    pub fn built_main(&self) -> &str {
        &self.built_main
    }

    pub fn main(&self) -> &str {
        file_name(&self.own_main)
    }
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Its own name, unless the tools would refuse or misread that. Then it is a copy, under a free name.
fn name_for_main(source: &Source) -> PathBuf {
    let language = source.language;
    let own = Path::new(source.main().build_path());
    let stem = own.file_stem().unwrap_or_default().to_string_lossy();
    let has_usual_extension = language
        .extensions
        .iter()
        .any(|usual| own.extension() == Some(usual.as_ref()));
    let is_usable = match language.naming {
        Naming::Any => true,
        Naming::Identifier => {
            stem.starts_with(|c: char| c.is_ascii_alphabetic())
                && stem.chars().all(|c| c.is_ascii_alphanumeric())
        }
        // Beside other scripts it may be imported, and would hide a module at home too.
        Naming::Module => source.siblings().next().is_some(),
    };
    if has_usual_extension && is_usable {
        return own.to_owned();
    }

    let mut name = language.main_file.to_owned();
    while source
        .siblings()
        .any(|file| Path::new(file.build_path()) == own.with_file_name(&name))
    {
        name = name.replacen('.', "2.", 1);
    }
    own.with_file_name(name)
}

/// Every source is UTF-8 by now, whatever a Python file says of itself in its first two lines.
fn without_encoding_declaration(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| {
            let is_declaration = index < 2
                && line.trim_start().starts_with('#')
                && (line.contains("coding:") || line.contains("coding="));
            if is_declaration { "#\n" } else { line }
        })
        .collect()
}
