use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::Failure;
use crate::judge::{Judgement, Problem, Reason, Referee, Tokens, Verdict};
use crate::printable::printable_path;
use crate::puzzle::{Board, read::decode};
use crate::solver::Budget;

/// No protocol takes this for a verdict on the student.
pub const JUDGE_ERROR: u8 = 3;
/// Bounds what a test or answer file, or a wrong argument in its place, can make us hold.
const MAX_FILE_BYTES: u64 = 16 << 20;

/// Judge one output, as the checker of an online judge
///
/// A bad test, a wrong answer file or wrong usage is exit code 3, never a verdict.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  marble-escape check --problem 15644 test.in student.out test.ans"
)]
pub struct Args {
    /// 13459, 13460, 15644 or 15653
    #[arg(long, value_name = "P")]
    problem: Problem,
    #[arg(long, value_enum, default_value_t = Protocol::Testlib)]
    protocol: Protocol,
    /// The files that the judge passes, in its protocol's order
    #[arg(value_name = "ARGS", required = true)]
    paths: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT]]; for Polygon and oj
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on stdin; for DOMjudge too
    Kattis,
    /// INPUT ANSWER OUTPUT
    Cms,
    /// INPUT OUTPUT ANSWER
    Dmoj,
}

struct Files<'a> {
    input: &'a Path,
    /// None for stdin.
    output: Option<&'a Path>,
    answer: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback directory.
    feedback: Option<&'a Path>,
}

impl<'a> Files<'a> {
    fn of(protocol: Protocol, paths: &'a [PathBuf]) -> Option<Self> {
        let (output, answer, feedback) = match (protocol, paths.len()) {
            (Protocol::Testlib, 2..=4) | (Protocol::Dmoj, 3) => {
                (paths.get(1), paths.get(2), paths.get(3))
            }
            // Kattis appends the package's validator flags.
            (Protocol::Kattis, 3..) => (None, paths.get(1), paths.get(2)),
            (Protocol::Cms, 3) => (paths.get(2), paths.get(1), None),
            _ => return None,
        };
        let [output, answer, feedback] =
            [output, answer, feedback].map(|path| path.map(PathBuf::as_path));
        Some(Self {
            input: &paths[0],
            output,
            answer,
            feedback,
        })
    }
}

pub fn run(
    Args {
        problem,
        protocol,
        paths,
    }: &Args,
) -> Result<ExitCode, Failure> {
    let judge_error = |message: String| {
        Failure::new(format_args!("judge error: {message}")).with_exit_code(JUDGE_ERROR)
    };
    let files = Files::of(*protocol, paths)
        .ok_or_else(|| judge_error("wrong number of files for this protocol; see --help".into()))?;
    let judgement = judge(*problem, &files).map_err(|message| {
        // These two judges do not show stderr.
        _ = match (protocol, files.feedback) {
            (Protocol::Kattis, Some(folder)) => {
                fs::write(folder.join("judgemessage.txt"), format!("{message}\n"))
            }
            (Protocol::Dmoj, _) => writeln!(io::stdout(), "{message}"),
            _ => Ok(()),
        };
        judge_error(message)
    })?;
    announce(*protocol, &judgement, files.feedback)
        .map_err(|error| judge_error(format!("cannot write the verdict: {error}")))
}

fn judge(problem: Problem, files: &Files<'_>) -> Result<Judgement, String> {
    let board = Board::from_bytes(&read(files.input)?)
        .map_err(|error| format!("the test is not a board: {error}"))?;
    let budget = Budget::default();
    let referee = Referee::new(&board, problem, &budget).map_err(|error| error.to_string())?;
    if let Some(answer) = files.answer {
        let answer = Tokens::of(decode(&read(answer)?).as_bytes());
        let (reason, message) = referee.rule(&answer).map_err(|error| error.to_string())?;
        if reason != Reason::Correct {
            return Err(format!("the answer file is wrong: {message}"));
        }
    }
    let output = match files.output {
        Some(path) => File::open(path)
            .and_then(tokens_of)
            .map_err(|error| unreadable(path, &error))?,
        None => {
            tokens_of(io::stdin().lock()).map_err(|error| format!("cannot read stdin: {error}"))?
        }
    };
    referee.judge(&output).map_err(|error| error.to_string())
}

fn tokens_of(output: impl Read) -> io::Result<Tokens> {
    Tokens::read(BufReader::with_capacity(64 * 1024, output))
}

fn read(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let length =
        File::open(path).and_then(|file| file.take(MAX_FILE_BYTES).read_to_end(&mut bytes));
    match length.map_err(|error| unreadable(path, &error))? as u64 {
        MAX_FILE_BYTES => Err(unreadable(path, &io::ErrorKind::FileTooLarge.into())),
        _ => Ok(bytes),
    }
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", printable_path(path))
}

fn announce(
    protocol: Protocol,
    judgement: &Judgement,
    feedback: Option<&Path>,
) -> io::Result<ExitCode> {
    let Judgement {
        reason,
        message,
        likely_mistakes,
        ..
    } = judgement;
    let (verdict, accepted) = (reason.verdict(), *reason == Reason::Correct);
    let ids: Vec<_> = likely_mistakes.iter().map(|mistake| mistake.id()).collect();
    let advice = if ids.is_empty() {
        String::new()
    } else {
        format!(" Likely mistakes: {}.", ids.join(", "))
    };
    let line = format!("{}: {message}{advice}\n", reason.as_str());
    Ok(ExitCode::from(match protocol {
        Protocol::Testlib => {
            io::stderr().write_all(line.as_bytes())?;
            feedback
                .map(|report| fs::write(report, &line))
                .transpose()?;
            u8::from(!accepted) + u8::from(verdict == Verdict::MalformedOutput)
        }
        Protocol::Kattis => {
            let for_team = if reason.gives_the_answer_away() {
                "The answer is wrong."
            } else {
                message
            };
            if let Some(folder) = feedback {
                fs::write(folder.join("judgemessage.txt"), &line)?;
                fs::write(folder.join("teammessage.txt"), format!("{for_team}\n"))?;
            }
            if accepted { 42 } else { 43 }
        }
        Protocol::Cms => {
            writeln!(io::stdout(), "{}", if accepted { "1.0" } else { "0.0" })?;
            io::stderr().write_all(line.as_bytes())?;
            0
        }
        Protocol::Dmoj => {
            io::stdout().write_all(line.as_bytes())?;
            u8::from(!accepted)
        }
    }))
}
