//! What the grader adds to the service: its routes and, with `--run-code`, its pool and its metric.

mod job;
mod judge;
mod settings;
mod submit;

use std::sync::Arc;

use axum::Json;
use axum::response::IntoResponse;
use axum::routing::{get, post};

use super::api::grade::{GradeReply, GradeRequest};
use super::api::submit::{LanguagesReply, SubmitRequest};
use super::api::suite::SuiteRequest;
use super::statement;
use crate::locale::Locale;
use crate::server::Extension;
use crate::server::routes::{Route, files};
use judge::{Judge, StartError};
pub use settings::SubmitSettings;

pub fn extension(settings: SubmitSettings) -> Result<Extension, StartError> {
    let mut extension = Extension {
        needs_token: settings.run_code && !settings.no_token,
        // Its wait, and then its grading.
        deadline_ms: u64::from(settings.run_code) * 2 * settings.submit_deadline_ms,
        ..Extension::default()
    };
    let judge = settings
        .run_code
        .then(|| Judge::start(settings, &mut extension.metrics));
    let judge = judge.transpose()?;
    extension.pool = judge.as_ref().map(|judge| judge.pool.clone());
    extension.routes = routes(judge);
    Ok(extension)
}

pub fn routes(judge: Option<Arc<Judge>>) -> Vec<Route> {
    let submit = post(submit::submit).route_layer(axum::Extension(judge.clone()));
    let languages = get(async move || match &judge {
        Some(judge) => Json(&judge.languages).into_response(),
        None => Json(LanguagesReply::default()).into_response(),
    });
    vec![
        Route::post::<SuiteRequest>("/v1/suite")
            .summary("Make a problem's test cases")
            .details("At the default count, a suite exposes every modelled mistake that can show in its problem.")
            .example("{task: {problem: 13460, seed: 7, count: 2}}"),
        Route::post::<GradeRequest>("/v1/grade")
            .summary("Grade a program by its outputs on a suite")
            .details(
                "For a pipeline that runs programs in its own sandbox. Nothing is stored or run here, so any replica \
                answers any round.",
            )
            .example("{task: {problem: 13460, seed: 7, generator: 3, count: 3}, outputs: [{verdict: time_limit}, '-1', null]}"),
        Route::batch::<GradeRequest>("/v1/grade/batch")
            .summary("Grade many programs")
            .example("[{id: a.cpp, task: {problem: 13460, seed: 7, generator: 3, count: 1}, outputs: [{verdict: time_limit}]}]"),
        Route::post_with::<SubmitRequest, GradeReply>("/v1/submit", submit)
            .summary("Build, run and grade a source")
            .details(
                "Only with `serve --run-code`. The body must be labelled `application/json`. The reply's times vary.\n\n\
                 With `Accept: text/event-stream` the reply is `progress` events of `{stage, done, total}`, where the stage is \
                 `queued`, `building`, `running` or `shrinking`, and then a `result` with this reply or an `error` with a problem. \
                 A program that fails also gets one `failure` of `{case, verdict, message}`, as soon as its verdict is certain.",
            )
            .example("{task: {problem: 13460, seed: 7}, language: python3, source: print(-1)}"),
        Route::get_with::<LanguagesReply>("/v1/languages", languages)
            .summary("The languages that /v1/submit takes here"),
        files::text("/assets/rules-en.ftl", statement::source(Locale::English)),
        files::text("/assets/rules-ko.ftl", statement::source(Locale::Korean)),
    ]
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::files::{PAGE, files_in};
    use super::*;

    /// Each key that the page loads, with its variables.
    fn messages(locale: Locale) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let own = PAGE
            .get_file(format!("{}.ftl", locale.tag()))
            .unwrap()
            .contents_utf8()
            .unwrap();
        let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
        let mut key = "";
        for line in own
            .lines()
            .chain(statement::source(locale).lines())
            .filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            if !line.starts_with(' ') {
                key = line.split(' ').next().unwrap();
            }
            let variables = line
                .split('$')
                .skip(1)
                .flat_map(|rest| rest.split(' ').next());
            messages.entry(key).or_default().extend(variables);
        }
        messages
    }

    #[test]
    fn every_sentence_of_the_page_is_in_both_languages() {
        let scripts = files_in(&PAGE)
            .into_iter()
            .filter(|file| !file.path().starts_with("vendor"))
            .filter_map(include_dir::File::contents_utf8);
        let calls = scripts.flat_map(|script| script.split("say(\"").skip(1));
        let used: BTreeSet<_> = calls.flat_map(|call| call.split('"').next()).collect();

        let mut known = messages(Locale::English);
        assert_eq!(messages(Locale::Korean), known);
        known.retain(|key, _| !key.starts_with("handout-"));
        assert_eq!(known.into_keys().collect::<BTreeSet<_>>(), used);
    }
}
