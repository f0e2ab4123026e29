//! Compiles a submission and returns its command line.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use super::run_spec::{RunLimits, RunSpec};
use super::supervisor_handle::SupervisorHandle;
use super::toolchain::Toolchain;
use super::{Language, Runner, Source, SourceFile, java};
use crate::grading::{Crash, Exit, NotRunReason, Termination};

const COMPILER_LIMITS: RunLimits = RunLimits {
    cpu: Duration::from_secs(60),
    memory_bytes: 2 << 30,
    output_bytes: 1 << 20,
    disk_bytes: 512 << 20,
    threads: 512,
};

impl From<io::Error> for NotRunReason {
    fn from(error: io::Error) -> Self {
        Self::Ours(format!("cannot build it: {error}"))
    }
}

pub struct Built {
    pub language: &'static Language,
    pub argv: Vec<OsString>,
    /// The name of the main source, as a stack trace shows it.
    pub main_name: String,
}

pub struct Builder<'a, 'b> {
    pub runner: &'a Runner,
    pub supervisor: &'a mut SupervisorHandle<'b>,
    pub toolchain: &'a Toolchain,
    pub folder: PathBuf,
}

impl Builder<'_, '_> {
    /// Of several tries that all fail, the first one's complaint is the one that counts.
    pub fn build(&mut self, source: &Source) -> Result<Built, NotRunReason> {
        let languages = match source.is_language_certain {
            true => vec![source.language],
            false => source.language.with_fallbacks(),
        };
        // Under the name that the student gave it, a file could pass for a flag or a standard module.
        let main = Path::new(&source.main.path).with_file_name(source.language.main_file);
        for file in &source.others {
            self.write(Path::new(&file.path), &file.text)?;
        }

        let mut first_complaint = None;
        for language in languages {
            match self.build_as(language, source, main.clone()) {
                Err(NotRunReason::Rejected(complaint)) => {
                    _ = first_complaint.get_or_insert(complaint)
                }
                other => return other,
            }
        }
        self.check_compiler(source.language)?;
        Err(NotRunReason::Rejected(first_complaint.unwrap_or_default()))
    }

    fn build_as(
        &mut self,
        language: &'static Language,
        source: &Source,
        mut main: PathBuf,
    ) -> Result<Built, NotRunReason> {
        self.write(&main, &source.main.text)?;
        let mut compiled = self.compile(language, &[&main]);

        if let Err(NotRunReason::Rejected(complaint)) = &compiled
            && let Some(name) = java::file_wanted_in(complaint)
        {
            fs::remove_file(self.folder.join(&main))?;
            main.set_file_name(name);
            self.write(&main, &source.main.text)?;
            compiled = self.compile(language, &[&main]);
        }

        // The other sources join only now, so that a stray one cannot spoil a whole program.
        let is_part = |file: &&SourceFile| language.fits(&file.path) && !source.main.includes(file);
        let parts = source.others.iter().filter(is_part);
        let mut sources = vec![main.as_path()];
        sources.extend(parts.map(|file| Path::new(&file.path)));
        if matches!(compiled, Err(NotRunReason::Rejected(_))) && sources.len() > 1 {
            compiled = self.compile(language, &sources);
        }
        compiled?;

        make_executable(&self.folder.join("program"));
        Ok(Built {
            language,
            argv: self.argv(language.run, language, &sources)?,
            main_name: main
                .file_name()
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned(),
        })
    }

    fn check_compiler(&mut self, language: &Language) -> Result<(), NotRunReason> {
        self.folder.set_file_name("check");
        let main = Path::new(language.main_file);
        self.write(main, language.empty_program)?;
        self.compile(language, &[main])
            .map_err(|reason| match reason {
                NotRunReason::Rejected(complaint) => NotRunReason::Ours(format!(
                    "{} cannot build even an empty program: {complaint}",
                    language.tools[0].name
                )),
                other => other,
            })
    }

    fn write(&self, path: &Path, text: &str) -> io::Result<()> {
        if !path
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
        {
            return Err(io::Error::other("a file's name leads out of its folder"));
        }
        let path = self.folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
        fs::write(path, without_encoding_declaration(text))
    }

    fn compile(&mut self, language: &Language, sources: &[&Path]) -> Result<(), NotRunReason> {
        let spec = RunSpec {
            argv: self.argv(language.build, language, sources)?,
            is_folder_fresh: false,
            ..self.runner.spec(
                self.supervisor,
                self.toolchain,
                self.folder.clone(),
                COMPILER_LIMITS,
            )
        };
        let cannot_run =
            |error| NotRunReason::Ours(format!("cannot run {}: {error}", language.tools[0].name));
        let finished = self.supervisor.run(&spec).map_err(cannot_run)?;

        let complaint = finished.stderr + &finished.stdout;
        match finished.termination {
            None => Ok(()),
            Some(Termination::Crash(Crash {
                exit: Exit::Code(_),
                ..
            })) => {
                let folder = format!("{}/", self.folder.display());
                Err(NotRunReason::Rejected(complaint.replace(&folder, "")))
            }
            Some(Termination::Crash(Crash {
                exit: Exit::Signal(signal),
                ..
            })) => Err(NotRunReason::Ours(format!(
                "the compiler was ended by signal {signal}: {complaint}"
            ))),
            _ => Err(NotRunReason::CompilerOverLimit),
        }
    }

    /// Fills in a command of the table. The first of `sources` is the main one.
    fn argv(
        &self,
        command: &str,
        language: &Language,
        sources: &[&Path],
    ) -> Result<Vec<OsString>, NotRunReason> {
        // The rest of the limit is left to the runtime itself.
        let memory_mb = self.runner.limits.for_language(Some(language)).memory_bytes >> 20;
        let heap_mb = (memory_mb * 3 / 4).max(4);
        let as_argument = |source: &Path| Path::new(".").join(source).into_os_string();

        let mut argv = Vec::new();
        for word in command.split_whitespace() {
            match word {
                "{sources}" => argv.extend(sources.iter().copied().map(as_argument)),
                "{main}" => argv.push(as_argument(sources[0])),
                "{flag}" => argv.push(language.flag.into()),
                "{class}" => argv.push(
                    java::main_class(&self.folder)
                        .ok_or(NotRunReason::NoMainClass)?
                        .into(),
                ),
                "{folder}" => argv.push(self.folder.clone().into()),
                "{folder}/{main}" => argv.push(self.folder.join(sources[0]).into()),
                _ => argv.push(
                    match (word.strip_prefix("{folder}/"), self.toolchain.program(word)) {
                        (Some(file), _) => self.folder.join(file).into(),
                        (_, Some(tool)) => tool.into(),
                        _ => word.replace("{heap_mb}", &heap_mb.to_string()).into(),
                    },
                ),
            }
        }
        Ok(argv)
    }
}

/// Every source is UTF-8 by now, whatever a Python file says of itself in its first two lines.
fn without_encoding_declaration(text: &str) -> String {
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| {
            let is_declaration = index < 2
                && line.starts_with('#')
                && (line.contains("coding:") || line.contains("coding="));
            if is_declaration { "#\n" } else { line }
        })
        .collect()
}

/// A confined linker may not change a file's mode.
fn make_executable(program: &Path) {
    #[cfg(unix)]
    if fs::symlink_metadata(program).is_ok_and(|file| file.is_file()) {
        use std::os::unix::fs::PermissionsExt;
        _ = fs::set_permissions(program, fs::Permissions::from_mode(0o700));
    }
    #[cfg(not(unix))]
    let _ = program;
}
