//! A task's statement: the rules that every view of it shares, and the handout for students.

mod rules;
mod samples;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::generate::GenerateError;
use crate::grader::program::{BASE_MEMORY_MB, BASE_TIME_MS, LANGUAGES};
use crate::grader::suite::Case;
use crate::grader::task::Task;
use crate::judge::ProblemSpec;
use crate::locale::Locale;
use crate::picture;
use crate::solver::Budget;
pub use rules::{Statement, source};
pub use samples::usual_samples;

/// One HTML page that runs no script and loads nothing. `service` is the address of a playground.
pub fn handout(
    task: &Task,
    service: Option<&str>,
    locale: Locale,
    budget: &Budget,
) -> Result<String, GenerateError> {
    let problem = task.cases.spec.problem;
    let rules = Statement::of(problem, locale);
    let samples = samples::samples(&task.cases, budget)?;
    let page = html! {
        (DOCTYPE)
        html lang=(locale.tag()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (rules.text("rules-title")) }
                style { (PreEscaped(include_str!("handout.css"))) }
            }
            body {
                h1 { (rules.text("rules-title")) }
                p { (rules.text("rules-game")) }
                h2 { (rules.text("rules-input-heading")) }
                p { (rules.text("rules-input")) }
                h2 { (rules.text("rules-output-heading")) }
                p { (rules.text("rules-output")) }
                h2 { (rules.text("handout-limits")) }
                p { (limits(task, &rules).join(" ")) }
                @if let Some(link) = service.map(|service| practice_link(service, problem)) {
                    p { (rules.text("handout-practice")) br; a href=(link) { (link) } }
                    p { (rules.text("handout-practice-limits")) }
                }
                @for (number, case) in (1..).zip(&samples) { (sample(number, case, &rules)) }
            }
        }
    };
    Ok(page.into_string() + "\n")
}

/// With no language of the task's own, the limits are those of C, which has the least.
fn limits(task: &Task, rules: &Statement) -> Vec<String> {
    let (usual_ms, usual_megabytes) = match task.language {
        Some(language) => (language.time_limit_ms, language.memory_limit_mb),
        None => (BASE_TIME_MS, BASE_MEMORY_MB),
    };
    let time_ms = task.time_limit_ms.unwrap_or(usual_ms);
    let megabytes = task.memory_limit_mb.unwrap_or(usual_megabytes);
    let scope = |own: Option<u64>| {
        if own.is_some() || task.language.is_some() {
            "exact"
        } else {
            "least"
        }
    };
    let variables = [
        (
            "language",
            task.language
                .map_or_else(all_languages, |language| language.name.to_owned()),
        ),
        ("seconds", (time_ms as f64 / 1000.0).to_string()),
        ("time", scope(task.time_limit_ms).to_owned()),
        ("megabytes", megabytes.to_string()),
        ("memory", scope(task.memory_limit_mb).to_owned()),
        ("points", task.points.unwrap_or(100.0).to_string()),
    ];
    let language = if task.language.is_some() {
        "handout-language"
    } else {
        "handout-languages"
    };
    let keys = [
        "handout-streams",
        language,
        "handout-time",
        "handout-memory",
        "handout-points",
    ];
    keys.map(|key| rules.text_with(key, &variables)).into()
}

fn all_languages() -> String {
    LANGUAGES
        .each_ref()
        .map(|language| language.name)
        .join(", ")
}

/// In version 4 of the playground's links.
fn practice_link(service: &str, problem: ProblemSpec) -> String {
    let mut link = format!(
        "{}/#v=4&view=practice&problem={}",
        service.trim_end_matches('/'),
        problem.base
    );
    if let Some(max_moves) = problem.max_moves {
        link += &format!("&max_moves={max_moves}");
    }
    link + &format!("&max_side={}", problem.max_side)
}

fn sample(number: usize, case: &Case, rules: &Statement) -> Markup {
    html! {
        section {
            h2 { (rules.text_with("handout-sample", &[("number", number.to_string())])) }
            div.row {
                (picture::inline(&case.board, case.board.start()))
                div { (rules.text("rules-sample-input")) pre { (case.board) } }
                div { (rules.text("rules-sample-output")) pre { (case.output) } }
            }
        }
    }
}
