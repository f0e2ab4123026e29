//! The benchmark behind `docs/performance.md`: `cargo bench --bench speed [-- SECTION...]`.
//!
//! It needs Linux, two cores, `wrk`, `curl`, `c++`, `python3`, a JDK, `taskset` and GNU `time`. All load goes to servers that it starts on
//! loopback. It exits with 1 if a target is missed.

mod class;
mod command_line;
mod flat;
mod floor;
mod grading;
mod hard;
mod http;
mod levels;
mod load;
mod measure;
mod plain;
mod release;
#[path = "../../tests/binary/support/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod support;
mod textbook;
mod waiting;

use std::process::ExitCode;
use std::time::Instant;

use measure::Report;

type Section = fn(&mut Report);

const SECTIONS: &[(&str, Section)] = &[
    ("small", command_line::small_boards),
    ("large", command_line::large_boards),
    ("easy", command_line::easy_largest_board),
    ("lines", command_line::json_lines),
    ("http", http::single_requests),
    ("batch", http::batches),
    ("flood", load::flood),
    ("leave", load::departure),
    ("suite", grading::suites),
    ("variant", grading::variants),
    ("generate", grading::boards),
    ("levels", levels::packs_and_datasets),
    ("release", release::against_a_release),
    ("grade", grading::submission),
    ("sandbox", class::sandbox),
    ("class", class::class_sizes),
    ("outputs", class::outputs),
    ("seeds", class::outputs_on_many_seeds),
    ("submit", class::submissions),
    ("wait", waiting::for_a_grade),
    ("failure", waiting::for_the_verdict),
    ("hard", hard::served),
    ("worst", hard::worst_family),
    ("independent", hard::against_an_independent_search),
    ("fair", hard::fair_shares),
];

fn main() -> ExitCode {
    let args: Vec<String> = std::env::args()
        .skip(1)
        .filter(|arg| arg != "--bench")
        .collect();
    match args.first().map(String::as_str) {
        // The baselines are this same program, so they are built exactly as the product is.
        Some("textbook") => textbook::run(&args[1]),
        Some("floor") => floor::serve(),
        Some("plain") => plain::serve(),
        _ => {
            let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
            assert!(
                args.iter().all(|arg| names.contains(&&**arg)),
                "the sections are {names:?}"
            );
            let mut report = Report::default();
            for (name, section) in SECTIONS
                .iter()
                .filter(|(name, _)| args.is_empty() || args.iter().any(|arg| arg == name))
            {
                println!("{name}");
                let began = Instant::now();
                let stolen = measure::stolen_seconds();
                section(&mut report);
                let share = (measure::stolen_seconds() - stolen) / began.elapsed().as_secs_f64();
                if share > 0.05 {
                    report.note(
                        "NOISY: CPU time that the host gave to others",
                        100.0 * share,
                        "% of a core",
                    );
                }
            }
            return report.exit_code();
        }
    }
    ExitCode::SUCCESS
}
