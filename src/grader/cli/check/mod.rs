//! `check`: judges one output, as the checker of an online judge.

mod protocol;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use crate::cli::Failure;
use crate::cli::budget::search_budget;
use crate::cli::flags::Lang;
use crate::grader::task::{TaskFields, file};
use crate::judge::{CheckResult, Checker, Problem, ProblemSpec, Reason, Tokens};
use crate::locale::Locale;
use crate::puzzle::read::decode;
use crate::puzzle::{Board, BoardError};
use crate::solver::SearchError;
use crate::text::{printable_path, read_within};
use protocol::{Call, Message, Protocol};

/// No protocol takes this for a verdict on the student.
const JUDGE_ERROR: u8 = 3;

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
    #[arg(long, value_name = "P", required_unless_present = "task")]
    problem: Option<Problem>,

    /// A task file, for its problem and move limit
    #[arg(long, value_name = "FILE")]
    task: Option<PathBuf>,

    #[arg(long, value_enum, default_value_t = Protocol::Testlib)]
    protocol: Protocol,

    /// Let the messages that contestants see tell the right answer
    #[arg(long)]
    reveal_answer: bool,

    /// Write testlib's report as XML; also spelt -appes
    #[arg(long)]
    appes: bool,

    /// Passed by testlib's callers, and ignored
    #[arg(long, value_name = "NAME")]
    testset: Option<OsString>,

    /// Passed by testlib's callers, and ignored
    #[arg(long, value_name = "NAME")]
    group: Option<OsString>,

    #[command(flatten)]
    lang: Lang,

    /// The files that the judge passes, in its protocol's order
    #[arg(value_name = "ARGS", required = true)]
    paths: Vec<PathBuf>,
}

/// What keeps us from judging, and is no fault of the student's.
#[derive(Debug, thiserror::Error)]
enum JudgeError {
    #[error("give --problem or --task")]
    NoProblem,
    #[error(transparent)]
    Task(#[from] file::TaskFileError),
    #[error("cannot read {}: {}", printable_path(.0), .1)]
    Unreadable(PathBuf, io::Error),
    #[error("the test is not a board: {0}")]
    NotABoard(#[from] BoardError),
    #[error("the answer file is wrong: {}", .0.sentence(Locale::English))]
    WrongAnswerFile(CheckResult),
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// testlib spells one long flag with a single dash, which clap cannot.
pub fn with_testlib_flag(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|command| command == "check") {
        for argument in arguments
            .iter_mut()
            .filter(|word| word.eq_ignore_ascii_case("-appes"))
        {
            *argument = "--appes".into();
        }
    }
    arguments
}

/// To testlib, clap's own exit code 2 would mean that the student's output is malformed.
pub fn refuse_usage(error: &clap::Error) -> Option<ExitCode> {
    (error.use_stderr() && std::env::args_os().nth(1)? == "check").then(|| {
        _ = error.print();
        JUDGE_ERROR.into()
    })
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let judge_error = |message: &str| {
        Failure::new(format_args!("judge error: {message}")).with_exit_code(JUDGE_ERROR)
    };
    let Some(call) = Call::new(args.protocol, &args.paths, args.appes) else {
        return Err(judge_error(
            "wrong number of files for this protocol; see --help",
        ));
    };

    let message = judge(args, &call).map_err(|error| {
        let cause = error.to_string();
        _ = call.report_judge_error(&cause);
        judge_error(&cause)
    })?;
    let exit_code = call.announce(&message);
    exit_code
        .map(ExitCode::from)
        .map_err(|error| judge_error(&format!("cannot write the verdict: {error}")))
}

fn problem(args: &Args) -> Result<ProblemSpec, JudgeError> {
    let Some(path) = &args.task else {
        return args
            .problem
            .map(ProblemSpec::from)
            .ok_or(JudgeError::NoProblem);
    };
    let flags = TaskFields {
        problem: args.problem,
        ..TaskFields::default()
    };
    Ok(file::open(path, flags)?.cases.spec.problem)
}

fn judge(args: &Args, call: &Call<'_>) -> Result<Message, JudgeError> {
    let board = Board::from_bytes(&read(call.input)?)?;
    let budget = search_budget();
    let checker = Checker::new(&board, problem(args)?, &budget)?;

    if let Some(answer) = call.answer {
        let checked = checker.check(&Tokens::of(decode(&read(answer)?).as_bytes()))?;
        if checked != CheckResult::Correct {
            return Err(JudgeError::WrongAnswerFile(checked));
        }
    }

    let output = read_output(call)?;
    let checked = checker.check(&output)?;
    let locale = args.lang.locale();
    let reason = checked.reason();

    let mut full = format!("{}: {}", reason.as_str(), checked.sentence(locale));
    let mistakes = checker.likely_mistakes(&output, reason);
    if !mistakes.is_empty() {
        let ids: Vec<_> = mistakes.iter().map(|mistake| mistake.id()).collect();
        full += &format!(" Likely mistakes: {}.", ids.join(", "));
    }
    // Even the reason, such as `missed_solution`, can be the whole answer.
    let for_contestant = match reason {
        _ if args.reveal_answer => full.clone(),
        Reason::Correct => full.clone(),
        _ => format!(
            "{}: {}",
            reason.verdict().as_str(),
            checked.discreet_sentence(locale)
        ),
    };
    Ok(Message {
        verdict: reason.verdict(),
        full,
        for_contestant,
    })
}

fn read_output(call: &Call<'_>) -> Result<Tokens, JudgeError> {
    let Some(path) = call.output else {
        return tokens_of(io::stdin().lock())
            .map_err(|error| JudgeError::Unreadable("stdin".into(), error));
    };
    match File::open(path) {
        // To testlib, a program that made no output file is itself at fault.
        Err(error)
            if error.kind() == io::ErrorKind::NotFound && call.protocol == Protocol::Testlib =>
        {
            Ok(Tokens::default())
        }
        opened => opened
            .and_then(tokens_of)
            .map_err(|error| JudgeError::Unreadable(path.to_owned(), error)),
    }
}

fn tokens_of(output: impl Read) -> io::Result<Tokens> {
    Tokens::read(BufReader::with_capacity(64 * 1024, output))
}

fn read(path: &Path) -> Result<Vec<u8>, JudgeError> {
    read_within(path, MAX_FILE_BYTES)
        .map_err(|error| JudgeError::Unreadable(path.to_owned(), error))
}
