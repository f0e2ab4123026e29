//! Compiles a submission and returns its command line.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::build_cache::{HEADER, Shared, copy_go_library};
use super::dotnet::Sdk;
use super::run_spec::{Ending, RunLimits, RunSpec};
use super::source_tree::{Names, OUT, SourceTree};
use super::supervisor_handle::SupervisorHandle;
use super::toolchain::Toolchain;
use super::{Runner, java, trouble};
use crate::grader::program::{Language, Naming, NotRunReason, Source};

const COMPILER_LIMITS: RunLimits = RunLimits {
    cpu: Duration::from_secs(60),
    memory_bytes: 2 << 30,
    output_bytes: 1 << 20,
    disk_bytes: 512 << 20,
    threads: 512,
};

impl From<io::Error> for NotRunReason {
    fn from(error: io::Error) -> Self {
        Self::JudgeFault(format!("cannot build it: {error}"))
    }
}

/// What `{mode}` stands for in the build that is graded.
pub const OPTIMISED: &str = "-O2 -w";

pub struct Built {
    pub language: &'static Language,
    pub argv: Vec<OsString>,
    pub environment: Vec<(String, OsString)>,
    pub names: Names,
    /// What the compiler said, though it accepted the program.
    pub warnings: String,
}

pub struct Builder<'a> {
    runner: &'a Runner,
    supervisor: &'a mut SupervisorHandle,
    /// The source's own, or its substitute on this machine.
    language: &'static Language,
    toolchain: &'a Toolchain,
    /// What `{mode}` stands for.
    mode: &'static str,
    /// The folder of the precompiled header, while the compiler is to use it.
    precompiled: Option<PathBuf>,
    /// What the compiler said the last time that it succeeded.
    warnings: String,
}

impl<'a> Builder<'a> {
    pub fn new(
        runner: &'a Runner,
        supervisor: &'a mut SupervisorHandle,
        language: &'static Language,
        toolchain: &'a Toolchain,
        mode: &'static str,
    ) -> Self {
        Self {
            runner,
            supervisor,
            language,
            toolchain,
            mode,
            precompiled: None,
            warnings: String::new(),
        }
    }

    /// Of several standards that all reject it, the first one's complaint is the one that counts.
    pub fn build(&mut self, source: &Source, folder: PathBuf) -> Result<Built, NotRunReason> {
        let languages = self.language.with_fallbacks(source.is_language_certain);
        let mut tree = SourceTree::write(folder, source)?;
        // Only a success counts here. So the cache can neither reject a program nor reword a complaint.
        if self.compile_with_cache(&tree) {
            return self.built(self.language, &tree);
        }

        let mut first_complaint = None;
        for language in languages {
            match self.compile_program(language, &mut tree) {
                Ok(()) => return self.built(language, &tree),
                Err(NotRunReason::Rejected(complaint)) => {
                    _ = first_complaint.get_or_insert(complaint)
                }
                Err(other) => return Err(other),
            }
        }
        if self.mode == OPTIMISED {
            self.check_compiler()?;
        }
        let complaint = first_complaint.unwrap_or_default();
        Err(NotRunReason::Rejected(tree.names().restore(&complaint)))
    }

    fn built(
        &self,
        language: &'static Language,
        tree: &SourceTree<'_>,
    ) -> Result<Built, NotRunReason> {
        make_executable(&tree.folder.join(OUT).join("program"));
        let mut environment = Vec::new();
        if language.naming == Naming::Module {
            // As in an IDE, imports may start from the project's folder.
            environment.extend(
                env::join_paths(tree.search_path()).map(|path| ("PYTHONPATH".to_owned(), path)),
            );
        }
        Ok(Built {
            language,
            argv: self.argv(language.run, language, tree, &[])?,
            environment,
            names: tree.names(),
            warnings: self.warnings.clone(),
        })
    }

    /// Tells whether the main source has compiled alone, with the help of what all students share.
    fn compile_with_cache(&mut self, tree: &SourceTree<'_>) -> bool {
        let Some(shared) = Shared::of(tree.source, self.language) else {
            return false;
        };
        let make = |owner: &mut SupervisorHandle| {
            Builder::new(self.runner, owner, self.language, self.toolchain, self.mode).make(shared)
        };
        let key = (self.language.id, self.mode);
        let Some(folder) = self.runner.cache.folder(key, &self.supervisor.budget, make) else {
            return false;
        };

        match shared {
            Shared::Header => self.precompiled = Some(folder),
            // Go checks what it takes from its cache, so a copy that is cut short does no harm.
            Shared::GoLibrary => _ = copy_go_library(&folder, &tree.folder),
        }
        let compiled = self.compile(self.language, tree, &[]);
        self.precompiled = None;
        matches!(compiled, Ok(None))
    }

    /// Gives the folder that then holds it.
    fn make(&mut self, shared: Shared) -> Option<PathBuf> {
        let source = Source::alone(self.language, shared.source());
        let tree = SourceTree::write(self.supervisor.scratch.join("build"), &source).ok()?;
        let mut argv = self
            .argv(self.language.build, self.language, &tree, &[])
            .ok()?;
        if shared == Shared::Header {
            argv.splice(1..1, ["-x".into(), "c++-header".into()]);
        }
        if self.run_compiler(argv, &tree).ok()?.is_some() {
            return None;
        }
        if shared == Shared::GoLibrary {
            return Some(tree.folder);
        }

        let includes = tree.folder.join("include");
        let header = includes.join(format!("{HEADER}.gch"));
        fs::create_dir_all(header.parent()?).ok()?;
        fs::rename(tree.folder.join(OUT).join("program"), header).ok()?;
        Some(includes)
    }

    /// Compiles the main source alone, and then with more and more of the others.
    fn compile_program(
        &mut self,
        language: &Language,
        tree: &mut SourceTree<'_>,
    ) -> Result<(), NotRunReason> {
        let Some(mut complaint) = self.compile(language, tree, &[])? else {
            return Ok(());
        };
        if let Some(name) = java::file_wanted_in(&complaint, &tree.main) {
            tree.rename_main(name)?;
            match self.compile(language, tree, &[])? {
                Some(next) => complaint = next,
                None => return Ok(()),
            }
        }
        if !language.build.contains("{sources}") {
            return Err(NotRunReason::Rejected(complaint));
        }

        for (index, mut others) in tree.companions().into_iter().enumerate() {
            let Some(together) = self.compile(language, tree, &others)? else {
                return Ok(());
            };
            // Those at fault may be no part of the program, such as tests for a framework that we lack.
            let count = others.len();
            others.retain(|path| !is_blamed(path, &together));
            if (1..count).contains(&others.len())
                && self.compile(language, tree, &others)?.is_none()
            {
                return Ok(());
            }
            if index == 0 {
                complaint = together;
            }
        }
        Err(NotRunReason::Rejected(complaint))
    }

    /// A compiler that rejects even an empty program is broken, which is no fault of the student's.
    fn check_compiler(&mut self) -> Result<(), NotRunReason> {
        let language = self.language;
        let empty = Source::alone(language, language.empty_program);
        let tree = SourceTree::write(self.supervisor.scratch.join("check"), &empty)?;
        match self.compile(language, &tree, &[])? {
            None => Ok(()),
            Some(complaint) => Err(NotRunReason::JudgeFault(format!(
                "{} cannot build even an empty program: {}",
                language.tools[0].name,
                tree.names().restore(&complaint)
            ))),
        }
    }

    /// Gives the compiler's complaint, if it rejects them.
    fn compile(
        &mut self,
        language: &Language,
        tree: &SourceTree<'_>,
        others: &[&Path],
    ) -> Result<Option<String>, NotRunReason> {
        self.run_compiler(self.argv(language.build, language, tree, others)?, tree)
    }

    fn run_compiler(
        &mut self,
        argv: Vec<OsString>,
        tree: &SourceTree<'_>,
    ) -> Result<Option<String>, NotRunReason> {
        let spec = self
            .runner
            .spec(self.supervisor, self.toolchain, COMPILER_LIMITS);
        let mut spec = RunSpec {
            argv,
            is_folder_fresh: false,
            ..spec.in_folder(tree.folder.clone())
        };
        if let Some(confinement) = &mut spec.confinement {
            confinement
                .readable
                .extend(self.precompiled.clone().map(OsString::from));
        }
        let compiler = self.language.tools[0].name;
        let cannot_run =
            |error| NotRunReason::JudgeFault(format!("cannot run {compiler}: {error}"));
        let finished = self.supervisor.run(&spec).map_err(cannot_run)?;

        let complaint = format!("{}{}", finished.stderr, finished.stdout);
        match finished.ending {
            Ending::CLEAN => {
                self.warnings = complaint;
                Ok(None)
            }
            Ending::Over(_) => Err(NotRunReason::CompilerOverLimit),
            _ => match trouble::of_compiler(&finished, tree.source) {
                Some(cause) => Err(NotRunReason::JudgeFault(cause)),
                None => Ok(Some(without_notes_on_our_flags(&complaint))),
            },
        }
    }

    /// Fills in a command of the table of languages.
    fn argv(
        &self,
        command: &str,
        language: &Language,
        tree: &SourceTree<'_>,
        others: &[&Path],
    ) -> Result<Vec<OsString>, NotRunReason> {
        // The rest of the limit is left to the runtime itself.
        let memory_mb = self.runner.limits.for_language(Some(language)).memory_bytes >> 20;
        let heap_mb = (memory_mb * 3 / 4).max(4).to_string();
        let out = tree.folder.join(OUT);
        // With `./` before it, no name can pass for a flag.
        let argument = |source: &Path| Path::new(".").join(source).into_os_string();

        let mut argv = Vec::new();
        for word in command.split_whitespace() {
            match word {
                "{main}" => argv.push(argument(&tree.main)),
                "{sources}" => {
                    argv.push(argument(&tree.main));
                    argv.extend(others.iter().copied().map(argument));
                }
                "{script}" => argv.extend(script_arguments(tree)),
                "{includes}" => {
                    if let Some(folder) = &self.precompiled {
                        argv.extend(["-I".into(), folder.into()]);
                    }
                    for folder in tree.header_folders() {
                        argv.extend(["-idirafter".into(), folder.into()]);
                    }
                }
                "{source_path}" => {
                    argv.push(env::join_paths(tree.search_path()).unwrap_or_else(|_| ".".into()))
                }
                "{class}" => argv.push(
                    java::main_class(&out, &tree.main)
                        .ok_or(NotRunReason::NoMainClass)?
                        .into(),
                ),
                "{csc}" => {
                    let sdk = self.toolchain.program("dotnet").and_then(Sdk::beside);
                    argv.extend(
                        sdk.ok_or(io::Error::from(io::ErrorKind::NotFound))?
                            .prepare(&out)?,
                    );
                }
                "{mode}" => argv.extend(self.mode.split_whitespace().map(OsString::from)),
                "{flag}" => argv.push(language.flag.into()),
                _ => argv.push(match self.toolchain.program(word) {
                    Some(tool) => tool.into(),
                    None => word
                        .replace("{heap_mb}", &heap_mb)
                        .replace("{out}", &out.to_string_lossy())
                        .into(),
                }),
            }
        }
        Ok(argv)
    }
}

/// Whether a line of the complaint is an error in this file.
fn is_blamed(path: &Path, complaint: &str) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut places = complaint
        .lines()
        .filter(|line| !line.contains("note:"))
        .filter_map(|line| line.split([':', '(']).next());
    places.any(|place| place.rsplit('/').next() == Some(&name))
}

/// A Python file with relative imports runs only as a module of its package.
fn script_arguments(tree: &SourceTree<'_>) -> Vec<OsString> {
    let is_relative = |line: &str| line.trim_start().starts_with("from .");
    let package = tree.main.parent().and_then(Path::file_name);
    if tree.source.language.naming != Naming::Module
        || package.is_none()
        || !tree.source.main().text.lines().any(is_relative)
    {
        return vec![tree.folder.join(&tree.main).into()];
    }

    let module = tree.main.with_extension("");
    let innermost_first = module.iter().rev().map(|part| part.to_string_lossy());
    let mut parts: Vec<_> = innermost_first
        .take_while(|part| !part.contains('.'))
        .collect();
    parts.reverse();
    vec!["-m".into(), parts.join(".").into()]
}

/// A confined linker may not change a file's mode.
fn make_executable(program: &Path) {
    #[cfg(unix)]
    if program.symlink_metadata().is_ok_and(|file| file.is_file()) {
        use std::os::unix::fs::PermissionsExt;
        _ = fs::set_permissions(program, fs::Permissions::from_mode(0o700));
    }
    #[cfg(not(unix))]
    let _ = program;
}

/// An older GCC remarks on each `-Wno-` flag that only a newer one knows, under a heading of their own.
fn without_notes_on_our_flags(complaint: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    for line in complaint.split_inclusive('\n') {
        if line.starts_with("cc1") && line.contains("-Wno-") {
            kept.pop_if(|heading| heading.trim_end().ends_with("At top level:"));
        } else {
            kept.push(line);
        }
    }
    kept.concat()
}
