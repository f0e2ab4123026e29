//! Turns a submitted file into a command, with the machine's own compilers.

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use super::process::{self, Ending, Limits, command_in};
use super::{Supervisor, java};
use crate::puzzle::read::decode;

const COMPILER_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(60),
    memory_bytes: 4 << 30,
    output_bytes: 1 << 20,
};
const MAX_SOURCE_BYTES: u64 = 16 << 20;
/// Prints the interpreter's own path, since the `python3` on PATH may be a slow wrapper.
const PYTHON_CHECK: &str =
    "import sys; compile(open('main.py', 'rb').read(), 'main.py', 'exec'); print(sys.executable)";

struct Language {
    extensions: &'static [&'static str],
    file: &'static str,
    compiler: &'static [&'static str],
    /// A compiler that cannot build this is broken, which is no fault of the student's.
    empty_program: &'static str,
    start: Start,
}

#[derive(PartialEq)]
enum Start {
    Native,
    Python,
    Java,
}

const LANGUAGES: [Language; 5] = [
    Language {
        extensions: &["c"],
        file: "main.c",
        compiler: &[
            "cc",
            "-O2",
            "-w",
            "-std=gnu11",
            "-DONLINE_JUDGE",
            "-o",
            "main",
            "main.c",
            "-lm",
        ],
        empty_program: "#include <stdio.h>\nint main() {}",
        start: Start::Native,
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++"],
        file: "main.cpp",
        compiler: &[
            "c++",
            "-O2",
            "-w",
            "-std=gnu++20",
            "-DONLINE_JUDGE",
            "-o",
            "main",
            "main.cpp",
        ],
        empty_program: "#include <cstdio>\nint main() {}",
        start: Start::Native,
    },
    Language {
        extensions: &["rs"],
        file: "main.rs",
        compiler: &[
            "rustc",
            "-O",
            "-Awarnings",
            "--edition=2021",
            "-o",
            "main",
            "main.rs",
        ],
        empty_program: "fn main() {}",
        start: Start::Native,
    },
    Language {
        extensions: &["py"],
        file: "main.py",
        compiler: &["python3", "-c", PYTHON_CHECK],
        empty_program: "",
        start: Start::Python,
    },
    Language {
        extensions: &["java"],
        file: "Main.java",
        compiler: &[
            "javac",
            "-J-Duser.language=en",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-d",
            ".",
            "Main.java",
        ],
        empty_program: "class Main {}",
        start: Start::Java,
    },
];

pub enum BuildError {
    /// The compiler's complaint.
    Rejected(String),
    /// We cannot tell whether the submission is right.
    Ours(String),
}

impl From<io::Error> for BuildError {
    fn from(error: io::Error) -> Self {
        Self::Ours(format!("cannot build it: {error}"))
    }
}

pub struct Builder<'a> {
    pub folder: &'a Path,
    /// The limit that the program will run under.
    pub memory_bytes: u64,
    pub supervisor: &'a Supervisor,
}

impl Builder<'_> {
    /// The words of the command that runs the file.
    pub fn build(&self, path: &Path) -> Result<Vec<OsString>, BuildError> {
        let extension = path.extension().unwrap_or_default();
        let language = LANGUAGES.iter().find(|language| {
            language
                .extensions
                .iter()
                .any(|known| extension.eq_ignore_ascii_case(known))
        });
        match (language, fs::metadata(path)?) {
            (_, file) if !file.is_file() => {
                Err(BuildError::Ours("it is not a readable file".into()))
            }
            (Some(_), file) if file.len() > MAX_SOURCE_BYTES => {
                Err(BuildError::Rejected("The source is over 16 MiB.".into()))
            }
            (Some(language), _) => self.build_source(language, &fs::read(path)?),
            (None, file) if file.permissions().mode() & 0o111 != 0 => Ok(vec![path.into()]),
            (None, _) => Err(BuildError::Ours(
                "it is neither executable nor a .c, .cpp, .py, .java or .rs source".into(),
            )),
        }
    }

    fn build_source(
        &self,
        language: &Language,
        source: &[u8],
    ) -> Result<Vec<OsString>, BuildError> {
        // Editors on Windows save UTF-16 and legacy encodings. Python reads a file's own declaration.
        let text = decode(source);
        let source = if language.start == Start::Python {
            source
        } else {
            text.as_bytes()
        };
        let mut compiled = self.compile(language, language.file, source)?;
        if let (Start::Java, Err(complaint)) = (&language.start, &compiled)
            && let Some(file) = java::file_wanted_in(complaint)
        {
            compiled = self.compile(language, file, source)?;
        }
        match (compiled, &language.start) {
            (Ok(_), Start::Native) => Ok(vec![self.folder.join("main").into()]),
            (Ok(python), Start::Python) => Ok(vec![
                python.trim_end().into(),
                self.folder.join(language.file).into(),
            ]),
            (Ok(_), Start::Java) => java::command(self.folder, self.memory_bytes)
                .ok_or_else(|| BuildError::Rejected("No class has a main method.".into())),
            (Err(complaint), _) => Err(
                match self.compile(language, language.file, language.empty_program.as_bytes())? {
                    Ok(_) => BuildError::Rejected(complaint),
                    Err(complaint) => BuildError::Ours(format!(
                        "{} cannot build even an empty program: {complaint}",
                        language.compiler[0]
                    )),
                },
            ),
        }
    }

    /// What the compiler printed, or its complaint.
    fn compile(
        &self,
        language: &Language,
        file: &str,
        source: &[u8],
    ) -> Result<Result<String, String>, BuildError> {
        fs::write(self.folder.join(file), source)?;
        let words = language
            .compiler
            .iter()
            .map(|&word| if word == language.file { file } else { word });
        let run = process::run(
            &mut command_in(self.folder, words),
            Stdio::null(),
            &COMPILER_LIMITS,
            self.supervisor,
        )
        .map_err(|error| {
            BuildError::Ours(format!("cannot run {}: {error}", language.compiler[0]))
        })?;
        Ok(match run.ending {
            Ending::Exited(status) if status.success() => {
                Ok(String::from_utf8_lossy(&run.stdout).into_owned())
            }
            Ending::Exited(_) => Err(String::from_utf8_lossy(&run.stderr).into_owned()),
            _ => Err("Compiling it takes too much time or memory.".into()),
        })
    }
}
