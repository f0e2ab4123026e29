//! One design's mutants, compiled into one program that runs any of them.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::fs;
use std::hash::BuildHasher;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use super::mutate::{Mutant, mutants};
use crate::grader::run::{Crash, Exit, Run, Termination};
use crate::judge::Problem;
use crate::puzzle::Board;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/measures/mutation/solutions");
const BUILT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/mutation");
const NO_LIMIT: i32 = 1000;

pub struct Design {
    /// The original first.
    pub mutants: Vec<Mutant>,
    driver: Child,
    answers: BufReader<ChildStdout>,
}

impl Design {
    pub fn build(name: &str) -> Self {
        Self::with_mutants(name, mutants(&source_of(name)))
    }

    pub fn with_mutants(name: &str, mut mutants: Vec<Mutant>) -> Self {
        fs::create_dir_all(BUILT).unwrap();

        // Each mutant is compiled under its number as a file name, which its errors then begin with.
        let complaints = compile(name, &mutants, &["-fsyntax-only"])
            .err()
            .unwrap_or_default();
        let errors = complaints.lines().filter(|line| line.contains("error"));
        let broken: HashSet<usize> = errors
            .filter_map(|line| line.split(':').next()?.parse().ok())
            .collect();
        let mut numbers = 0..;
        mutants.retain(|_| !broken.contains(&numbers.next().unwrap()));

        let harness = ["harness.hpp", "driver.cpp"]
            .map(|file| fs::read(format!("{SOURCES}/{file}")).unwrap());
        let fingerprint = rustc_hash::FxBuildHasher.hash_one((joined(&mutants), harness));
        let program = format!("{BUILT}/{name}-{fingerprint:x}");
        if !Path::new(&program).exists() {
            let driver = format!("{SOURCES}/driver.cpp");
            let flags = ["-O1", "-fwrapv", &driver, "-o", &program];
            compile(name, &mutants, &flags).unwrap();
        }

        let mut driver = Command::new(program)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(driver.stdout.take().unwrap());
        Self {
            mutants,
            driver,
            answers,
        }
    }

    /// Few enough boards that their answers fit in a pipe.
    pub fn run(&mut self, mutant: usize, problem: Problem, boards: &[Record]) -> Vec<Run> {
        let limit = problem.max_moves().map_or(NO_LIMIT, |limit| limit as i32);
        let mut request = [mutant as i32, limit, boards.len() as i32]
            .map(i32::to_ne_bytes)
            .concat();
        request.extend(boards.as_flattened());
        self.driver
            .stdin
            .as_mut()
            .unwrap()
            .write_all(&request)
            .unwrap();

        let mut line = String::new();
        let mut next = || {
            line.clear();
            self.answers.read_line(&mut line).unwrap();
            run_of(line.trim(), problem)
                .unwrap_or_else(|| panic!("{}", self.mutants[mutant].change))
        };
        boards.iter().map(|_| next()).collect()
    }
}

impl Drop for Design {
    fn drop(&mut self) {
        _ = self.driver.wait();
    }
}

pub fn source_of(name: &str) -> String {
    fs::read_to_string(format!("{SOURCES}/{name}.cpp")).unwrap()
}

/// The harness's `Input`.
pub type Record = [u8; 102];

pub fn record(board: &Board) -> Record {
    let mut record = [0; 102];
    record[..2].copy_from_slice(&[board.rows() as u8, board.cols() as u8]);
    for (cells, row) in record[2..].chunks_mut(10).zip(board.draw(board.start())) {
        cells[..row.len()].copy_from_slice(row.as_bytes());
    }
    record
}

fn run_of(line: &str, problem: Problem) -> Option<Run> {
    let halted = |termination| {
        Some(Run {
            output: String::new(),
            termination: Some(termination),
        })
    };
    match line {
        "endless" => return halted(Termination::CpuTime { limit_ms: 0 }),
        "crashed" => {
            return halted(Termination::Crash(Crash {
                exit: Exit::Code(1),
                line: None,
                stderr_tail: String::new(),
            }));
        }
        _ => {}
    }

    let (moves, path) = line.split_once(' ')?;
    let output = match (problem, moves.parse::<i32>().ok()?) {
        (Problem::Escape, moves) => format!("{}\n", u8::from(moves > 0)),
        (Problem::Path, moves @ 1..=32) => {
            let path: u64 = path.parse().ok()?;
            let letter = |place: i32| char::from(b"UDLR"[(path >> (2 * place)) as usize % 4]);
            format!(
                "{moves}\n{}\n",
                (0..moves).rev().map(letter).collect::<String>()
            )
        }
        (_, moves) => format!("{moves}\n"),
    };
    Some(Run {
        output,
        termination: None,
    })
}

fn joined(mutants: &[Mutant]) -> String {
    let mut text = "#include \"harness.hpp\"\n".to_owned();
    text += "#define while(...) while (tick() && (__VA_ARGS__))\n";
    text += "#define for(...) for (__VA_ARGS__) if (tick())\n";
    let mut table = String::new();
    for (number, mutant) in mutants.iter().enumerate() {
        writeln!(
            text,
            "#line 1 \"{number}\"\nnamespace m{number} {{\n{}\n}}",
            mutant.source
        )
        .unwrap();
        write!(table, "m{number}::solve, ").unwrap();
    }
    text + &format!("#line 1 \"table\"\nextern const Solve MUTANTS[] = {{{table}}};\n")
}

fn compile(name: &str, mutants: &[Mutant], flags: &[&str]) -> Result<(), String> {
    let source = format!("{BUILT}/{name}.cpp");
    fs::write(&source, joined(mutants)).unwrap();
    let mut compiler = Command::new("c++");
    compiler
        .args(["-std=c++17", "-Werror=return-type", "-I", SOURCES, &source])
        .args(flags);
    let output = compiler.output().expect("a C++ compiler is needed");
    match output.status.success() {
        true => Ok(()),
        false => Err(String::from_utf8_lossy(&output.stderr).into_owned()),
    }
}
