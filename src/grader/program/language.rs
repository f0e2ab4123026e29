//! The languages, with Baekjoon's flags and allowances. A new language is a row of the table.

use super::tool::{self, Tool};

pub const BASE_TIME_MS: u64 = 2000;
pub const BASE_MEMORY_MB: u64 = 512;

/// In `build` and `run`, the first word names one of `tools`, and words in braces are filled in:
///
/// | Word | Becomes |
/// | --- | --- |
/// | `{main}`, `{sources}` | the source that starts the program; that and the others to compile |
/// | `{script}` | how the interpreter is told to run `{main}` |
/// | `{out}` | the folder for what is built |
/// | `{includes}`, `{source_path}` | where to look for the student's headers, or classes |
/// | `{class}` | the Java class to start |
/// | `{csc}` | .NET's compiler, with its libraries and the implicit usings |
/// | `{mode}` | the flags that optimise C or C++, or those that add checks to it |
/// | `{flag}`, `{heap_mb}` | `flag`; the share of the memory limit that the heap may have |
pub struct Language {
    pub id: &'static str,
    pub family: Family,
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Files that are never the solution itself, but may belong to it.
    pub headers: &'static [&'static str],
    /// A source that starts a program has one of these, spaces aside. Empty for scripts.
    pub entry_signs: &'static [&'static str],
    /// Text that is typical of it, spaces aside, and rare in the other languages.
    pub telltales: &'static [&'static str],
    pub time_limit_ms: u64,
    pub memory_limit_mb: u64,
    /// What the main source is called when `naming` rules its own name out.
    pub main_file: &'static str,
    pub naming: Naming,
    pub tools: &'static [Tool],
    pub build: &'static str,
    /// What tells it from the other standards of its language.
    pub flag: &'static str,
    pub run: &'static str,
    /// A compiler that cannot build this is broken, which is no fault of the student's.
    pub empty_program: &'static str,
    /// Whether to try it on a source that an earlier row with the same extension rejects.
    pub is_fallback: bool,
    /// It has no id of its own, so it is tried on any source that this one rejects.
    newer_edition: Option<&'static Language>,
    /// The same language with other tools, for a machine that lacks these.
    pub substitute: Option<&'static Language>,
}

/// What the standards and runtimes of one language have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    C,
    Cpp,
    CSharp,
    Go,
    JavaScript,
    Jvm,
    Python,
    Rust,
}

/// Which names a language's tools take for the main source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Naming {
    Any,
    Identifier,
    /// A script named as a standard module is, such as `queue.py`, would be imported in its place.
    Module,
}

/// GCC 14 turned these warnings about old C into errors.
const C11: Language = Language {
    id: "c11",
    family: Family::C,
    name: "C11",
    extensions: &["c"],
    headers: &["h"],
    entry_signs: &["main("],
    telltales: &["#include<", "intmain("],
    time_limit_ms: BASE_TIME_MS,
    memory_limit_mb: BASE_MEMORY_MB,
    main_file: "main.c",
    naming: Naming::Any,
    tools: &[tool::CC],
    build: "cc {mode} {flag} -DONLINE_JUDGE -DBOJ -fcommon \
            -Wno-implicit-function-declaration -Wno-implicit-int -Wno-int-conversion \
            -Wno-incompatible-pointer-types -Wno-return-mismatch \
            -Wno-declaration-missing-parameter-type {includes} -o {out}/program {sources} -lm",
    flag: "-std=gnu11",
    run: "{out}/program",
    empty_program: "#include <stdio.h>\nint main() {}",
    is_fallback: false,
    newer_edition: None,
    substitute: None,
};

const CPP17: Language = Language {
    id: "cpp17",
    family: Family::Cpp,
    name: "C++17",
    extensions: &["cpp", "cc", "cxx", "c++"],
    headers: &["h", "hpp", "hh", "hxx"],
    telltales: &[
        "#include<",
        "intmain(",
        "usingnamespace",
        "std::",
        "<iostream>",
        "<bits/stdc++.h>",
        "<cstdio>",
        "<queue>",
        "<vector>",
    ],
    main_file: "main.cpp",
    tools: &[tool::CXX],
    build: "c++ {mode} {flag} -DONLINE_JUDGE -DBOJ {includes} -o {out}/program {sources}",
    flag: "-std=gnu++17",
    empty_program: "#include <cstdio>\nint main() {}",
    is_fallback: true,
    ..C11
};

const PYTHON3: Language = Language {
    id: "python3",
    family: Family::Python,
    name: "Python 3",
    extensions: &["py"],
    headers: &[],
    entry_signs: &[],
    telltales: &[
        "inrange(",
        "map(int,",
        "fromcollectionsimport",
        "importsys",
        "sys.stdin",
        "input()",
    ],
    time_limit_ms: 3 * BASE_TIME_MS + 2000,
    memory_limit_mb: 2 * BASE_MEMORY_MB + 32,
    main_file: "main.py",
    naming: Naming::Module,
    tools: &[tool::PYTHON],
    build: "python3 -I -W ignore -m py_compile {main}",
    flag: "",
    run: "python3 -s -B -W ignore {script}",
    empty_program: "",
    is_fallback: false,
    newer_edition: None,
    substitute: None,
};

const JAVA: Language = Language {
    id: "java",
    family: Family::Jvm,
    name: "Java",
    extensions: &["java"],
    entry_signs: &["voidmain("],
    telltales: &[
        "importjava.",
        "publicstaticvoidmain(",
        "System.out.",
        "newScanner(",
        "newBufferedReader(",
    ],
    time_limit_ms: 2 * BASE_TIME_MS + 1000,
    memory_limit_mb: 2 * BASE_MEMORY_MB + 16,
    main_file: "Main.java",
    naming: Naming::Identifier,
    tools: &[tool::JAVAC, tool::JAVA],
    build: "javac -J-Duser.language=en -J-XX:-UsePerfData -J-XX:+UseSerialGC \
            -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -nowarn -proc:none \
            -sourcepath {source_path} -d {out} {sources}",
    // Without `-Xrs`, a SIGTERM from outside would look like an exit code of the program's own.
    run: "java -Xrs -Xss512m -Xmx{heap_mb}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 \
          -DONLINE_JUDGE=1 -DBOJ=1 -cp {out} {class}",
    empty_program: "class Main {}",
    ..PYTHON3
};

const RUST: Language = Language {
    id: "rust",
    family: Family::Rust,
    name: "Rust",
    extensions: &["rs"],
    headers: &[],
    entry_signs: &["fnmain("],
    telltales: &["fnmain(", "println!(", "letmut", "usestd::"],
    memory_limit_mb: BASE_MEMORY_MB + 16,
    main_file: "main.rs",
    tools: &[tool::RUSTC, tool::CC],
    build: "rustc -O -Awarnings {flag} --crate-name main -o {out}/program {main}",
    flag: "--edition=2021",
    empty_program: "fn main() {}",
    ..C11
};

const RUST_2024: Language = Language {
    flag: "--edition=2024",
    ..RUST
};

/// Its compiler stops at C# 7.
const CSHARP_ON_MONO: Language = Language {
    id: "csharp",
    family: Family::CSharp,
    name: "C#",
    extensions: &["cs"],
    // A program of top-level statements has no `Main`, but it does read its input.
    entry_signs: &["Main(", "ReadLine(", "Console.In", "OpenStandardInput("],
    telltales: &["usingSystem", "Console.ReadLine(", "Console.Write"],
    time_limit_ms: BASE_TIME_MS + 5000,
    main_file: "Main.cs",
    naming: Naming::Any,
    tools: &[tool::MCS, tool::MONO],
    build: "mcs -codepage:utf8 -warn:0 -optimize+ -debug -define:ONLINE_JUDGE -define:BOJ \
            -r:System.Numerics -out:{out}/program.exe {sources}",
    run: "mono --debug {out}/program.exe",
    empty_program: "class Program { static void Main() {} }",
    ..JAVA
};

/// Of the rows that share an extension, the first is the default.
pub static LANGUAGES: [Language; 14] = [
    C11,
    Language {
        id: "c99",
        name: "C99",
        flag: "-std=gnu99",
        ..C11
    },
    // C++20 bounds `cin >> char[10]`, and so compiles some right programs into wrong ones.
    CPP17,
    Language {
        id: "cpp20",
        name: "C++20",
        flag: "-std=gnu++20",
        ..CPP17
    },
    Language {
        id: "cpp14",
        name: "C++14",
        flag: "-std=gnu++14",
        ..CPP17
    },
    Language {
        id: "cpp23",
        name: "C++23",
        flag: "-std=gnu++2b",
        ..CPP17
    },
    PYTHON3,
    Language {
        id: "pypy3",
        name: "PyPy3",
        memory_limit_mb: 2 * BASE_MEMORY_MB + 128,
        tools: &[tool::PYPY],
        build: "pypy3 -I -W ignore -m py_compile {main}",
        run: "pypy3 -s -B -W ignore {script}",
        ..PYTHON3
    },
    JAVA,
    Language {
        id: "kotlin",
        name: "Kotlin",
        extensions: &["kt"],
        entry_signs: &["funmain("],
        telltales: &[
            "funmain(",
            ".toInt()",
            "readLine()!!",
            "readln()",
            "listOf(",
            "intArrayOf(",
        ],
        main_file: "Main.kt",
        naming: Naming::Any,
        tools: &[tool::KOTLINC, tool::JAVA],
        build: "kotlinc -J-Xmx1g -J-XX:-UsePerfData -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 \
                -J-Djava.io.tmpdir=. -nowarn -include-runtime -d {out}/program.jar {sources}",
        run: "java -Xrs -Xss512m -Xmx{heap_mb}m -XX:+UseSerialGC -XX:-UsePerfData \
              -Dfile.encoding=UTF-8 -DONLINE_JUDGE=1 -DBOJ=1 -jar {out}/program.jar",
        empty_program: "fun main() {}",
        ..JAVA
    },
    Language {
        id: "nodejs",
        family: Family::JavaScript,
        name: "node.js",
        extensions: &["js", "mjs", "cjs"],
        telltales: &["console.log(", "require(", "readFileSync(", "process.stdin"],
        memory_limit_mb: 2 * BASE_MEMORY_MB,
        main_file: "main.js",
        naming: Naming::Any,
        tools: &[tool::NODE],
        build: "node --check {main}",
        run: "node --stack-size=65536 --max-old-space-size={heap_mb} {script}",
        ..PYTHON3
    },
    Language {
        id: "go",
        family: Family::Go,
        name: "Go",
        extensions: &["go"],
        headers: &[],
        entry_signs: &["funcmain("],
        telltales: &["packagemain", "funcmain(", "fmt."],
        time_limit_ms: BASE_TIME_MS + 2000,
        memory_limit_mb: BASE_MEMORY_MB + 512,
        main_file: "main.go",
        naming: Naming::Identifier,
        tools: &[tool::GO],
        build: "go build -o {out}/program {sources}",
        empty_program: "package main\nfunc main() {}",
        ..C11
    },
    Language {
        newer_edition: Some(&RUST_2024),
        ..RUST
    },
    Language {
        tools: &[tool::DOTNET],
        build: "dotnet {csc} -nologo -warn:0 -optimize+ -unsafe -debug:embedded \
                -define:ONLINE_JUDGE -define:BOJ -out:{out}/program.dll {sources}",
        run: "dotnet {out}/program.dll",
        substitute: Some(&CSHARP_ON_MONO),
        ..CSHARP_ON_MONO
    },
];

impl Language {
    pub fn with_id(id: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.id == id)
    }

    /// The default for a file of this name.
    pub fn of_file(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.fits(name))
    }

    /// Notepad, and systems that take only documents, make `main.py.txt` of `main.py`.
    pub fn fits(&self, name: &str) -> bool {
        has_extension(name.strip_suffix(".txt").unwrap_or(name), self.extensions)
    }

    /// Whether it can be rebuilt with checks for undefined behaviour.
    pub fn has_checks(&self) -> bool {
        matches!(self.family, Family::C | Family::Cpp)
    }

    pub fn has_header(&self, name: &str) -> bool {
        has_extension(name, self.headers)
    }

    /// Itself, then the others to try. A standard that somebody has named is the only one.
    pub fn with_fallbacks(&'static self, is_named: bool) -> Vec<&'static Self> {
        let is_fallback = |other: &&Self| {
            !is_named
                && other.is_fallback
                && other.id != self.id
                && other.extensions == self.extensions
        };
        std::iter::once(self)
            .chain(self.newer_edition)
            .chain(LANGUAGES.iter().filter(is_fallback))
            .collect()
    }
}

fn has_extension(name: &str, extensions: &[&str]) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else {
        return false;
    };
    extensions
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known))
}
