//! Rebuilds a failing C or C++ program with the compiler's checks, to find the line of its fault.
//!
//! The rebuild is confined as the first build was. It only ever adds hints: if it cannot be built or
//! run, as where the sanitizers' libraries are missing, we go without.

mod messages;

use std::time::Duration;

use crate::grader::explain::{Clues, Hint, MemoryFault, Warning};
use crate::grader::program::{Family, Language, Place, Source};
use crate::grader::run::{CaseResult, GradeVerdict};
use crate::grader::runner::Runner;
use crate::grader::runner::program::{BuiltProgram, Measured};
use crate::grader::runner::source_tree::Names;
use crate::judge::ProblemSpec;
use crate::puzzle::Board;
use crate::solver::Budget;
use messages::{Certainty, Location, SanitizerReport};

/// What `{mode}` stands for: the first that builds. GCC has had the zeroing of variables since 12.
const MODES: [&str; 3] = [
    "-O1 -g1 -Wreturn-type -Wuninitialized -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined \
     -fno-sanitize-recover=all -ftrivial-auto-var-init=zero",
    "-O1 -g1 -Wreturn-type -Wuninitialized -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined \
     -fno-sanitize-recover=all",
    "-O1 -Wreturn-type -Wuninitialized",
];

/// A failed assertion of the library then comes with a stack trace, as a fault in the library does.
const OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:handle_abort=1:print_legend=0",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// AddressSanitizer reads its options and its layout there. The paths lead to that one process's files.
const ALSO_READS: [&str; 3] = [
    "/proc/self/cmdline",
    "/proc/self/environ",
    "/proc/self/maps",
];

const CHECKED_FAILURES: usize = 4;
/// A fault that makes a program hang comes early. Writing the report can take half of this.
const LIMIT_AFTER_TIME_OUT: Duration = Duration::from_millis(500);
const MAX_WARNINGS: usize = 2;

pub struct Checks<'a> {
    pub runner: &'a Runner,
    pub source: &'a Source,
    /// The standard that it was graded in.
    pub language: &'static Language,
    pub problem: ProblemSpec,
    pub budget: &'a Budget,
}

/// What the checked program did on the failing boards.
#[derive(Default)]
struct Reruns {
    report: Option<SanitizerReport>,
    last_board: Option<Board>,
    /// Whether it did something else than the graded build, as it may with an uninitialised variable.
    has_changed: bool,
    failures: usize,
}

impl Checks<'_> {
    /// Adds what it finds to `clues`.
    pub fn run<'r>(&self, failures: impl Iterator<Item = &'r CaseResult>, clues: &mut Clues) {
        let _span = tracing::info_span!("check").entered();
        let Some((mut built_program, mode)) = self.rebuild() else {
            return;
        };
        let reruns = match mode.contains("-fsanitize") {
            true => Some(self.rerun(&mut built_program, failures)),
            false => None,
        };

        let place =
            |location: &Location| self.place(location, built_program.launch.names.as_ref()?);
        if let Some(SanitizerReport::Fault(fault, trace)) =
            reruns.as_ref().and_then(|runs| runs.report.as_ref())
        {
            clues.findings = vec![Hint::MemoryError(*fault, trace.iter().find_map(place))];
            clues.board_of_fault = reruns.and_then(|runs| runs.last_board);
            return;
        }

        let mut hints = Vec::new();
        for (warning, certainty, location) in messages::warnings(&built_program.warnings) {
            if let Some(place) = place(&location)
                && self.matters(&warning, certainty, reruns.as_ref())
                && !is_told(&hints, &warning, &place)
            {
                hints.push(Hint::CompilerWarning(warning, place));
            }
        }
        hints.truncate(MAX_WARNINGS);

        // The optimiser often removes the read of such a variable before it would warn of it.
        let is_cured = reruns.is_some_and(|reruns| {
            reruns.report.is_none() && reruns.failures == 0 && reruns.has_changed
        });
        if hints.is_empty() && is_cured && mode.contains("-ftrivial-auto-var-init") {
            hints.push(Hint::MemoryError(MemoryFault::Uninitialised, None));
        }
        clues.findings = hints;
    }

    /// The student's line, unless the location is in a library.
    fn place(&self, location: &Location, names: &Names) -> Option<Place> {
        let files = self
            .source
            .files
            .iter()
            .map(|file| (file.build_path(), file));
        let paths = files.chain([(names.built_main(), self.source.main())]);
        let fitting = paths.filter(|(path, _)| location.is_in(path));
        let (_, file) = fitting.max_by_key(|(path, _)| path.len())?;
        file.place(location.line)
    }

    fn rebuild(&self) -> Option<(BuiltProgram<'_>, &'static str)> {
        let source = Source {
            language: self.language,
            is_language_certain: true,
            files: self.source.files.clone(),
            main: self.source.main,
        };
        let (mut built_program, mode) = MODES.into_iter().find_map(|mode| {
            let built_program = BuiltProgram::of_source(self.runner, &source, mode, self.budget);
            Some((built_program.ok()?, mode))
        })?;
        let options = OPTIONS.map(|(name, value)| (name.into(), value.into()));
        built_program.launch.spec.environment.extend(options);
        if let Some(confinement) = &mut built_program.launch.spec.confinement {
            confinement.readable.extend(ALSO_READS.map(Into::into));
        }
        Some((built_program, mode))
    }

    fn rerun<'r>(
        &self,
        built_program: &mut BuiltProgram<'_>,
        failures: impl Iterator<Item = &'r CaseResult>,
    ) -> Reruns {
        let mut reruns = Reruns::default();
        for failure in failures.take(CHECKED_FAILURES) {
            let limit = match failure.verdict() {
                GradeVerdict::TimeLimit => LIMIT_AFTER_TIME_OUT,
                _ => built_program.time_limit(),
            };
            let Ok(Measured { result, stderr, .. }) =
                built_program.run(&failure.board, self.problem, limit)
            else {
                break;
            };
            // A program that ends well may print what it likes.
            let has_crashed = result.verdict() == GradeVerdict::RuntimeError;
            reruns.report = has_crashed.then(|| messages::report(&stderr)).flatten();
            reruns.last_board = Some(failure.board.clone());
            reruns.has_changed |=
                result.verdict() != failure.verdict() || result.got != failure.got;
            reruns.failures += usize::from(!result.passed());
            if reruns.report.is_some() || result.verdict() == GradeVerdict::TimeLimit {
                break;
            }
        }
        reruns
    }

    /// Right programs draw warnings too, and those would point away from the cause.
    fn matters(&self, warning: &Warning, certainty: Certainty, reruns: Option<&Reruns>) -> bool {
        match (warning, reruns) {
            // Only in C++ do the checks tell whether the end of the function is reached.
            (Warning::MissingReturn, Some(reruns)) if self.language.family == Family::Cpp => {
                reruns.report == Some(SanitizerReport::MissingReturn)
            }
            (Warning::MissingReturn, _) => true,
            (Warning::Uninitialised(_), _) if certainty == Certainty::Sure => true,
            (Warning::Uninitialised(variable), reruns) => {
                reruns.is_some_and(|reruns| reruns.has_changed)
                    && !self.is_a_marbles_start(variable)
            }
        }
    }

    /// Whether a variable is set where `R` or `B` is found. The compiler cannot know that they always are.
    fn is_a_marbles_start(&self, variable: &str) -> bool {
        let lines: Vec<_> = self.source.main().squeezed_lines().collect();
        let assignment = format!("{variable}=");
        lines.windows(4).any(|lines| {
            (lines[0].contains("'R'") || lines[0].contains("'B'"))
                && lines.iter().any(|line| line.contains(&assignment))
        })
    }
}

fn is_told(hints: &[Hint], warning: &Warning, place: &Place) -> bool {
    hints.iter().any(|hint| match hint {
        Hint::CompilerWarning(told @ Warning::Uninitialised(_), _) => told == warning,
        _ => hint.place() == Some(place),
    })
}
