//! The files inside the binary: the playground, the API page and the OpenAPI document.

use std::sync::{Arc, LazyLock};

use axum::Router;
use axum::http::header;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use include_dir::{Dir, File, include_dir};

use crate::api::ApiError;
use crate::grader::statement;
use crate::locale::Locale;
use crate::server::App;

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/server/page");
const OPENAPI: &str = include_str!("../../../openapi.yaml");

/// Nothing inline, and nothing from another host. Swagger UI's icons are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub fn router() -> Router<Arc<App>> {
    let mut router = Router::new()
        .route(
            "/openapi.yaml",
            get(async || respond("openapi.yaml", OPENAPI)),
        )
        .route("/openapi.json", get(openapi_json))
        // Relative, so that it works under a proxy's prefix too.
        .route("/docs/", get(async || Redirect::permanent("../docs")));

    for file in files_in(&PAGE) {
        let name = file.path().to_str().unwrap_or_default();
        let path = match name {
            "index.html" => "/".to_owned(),
            "docs.html" => "/docs".to_owned(),
            _ => format!("/assets/{name}"),
        };
        router = router.route(
            &path,
            get(move || async move { respond(name, file.contents()) }),
        );
    }
    for locale in [Locale::English, Locale::Korean] {
        let rules = async move || respond("rules.ftl", statement::source(locale));
        router = router.route(&format!("/assets/rules-{}.ftl", locale.tag()), get(rules));
    }
    for name in ["swagger-ui.css", "swagger-ui-bundle.js"] {
        router = router.route(&format!("/assets/{name}"), get(move || swagger_ui(name)));
    }
    router
}

fn files_in(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    folder
        .files()
        .chain(folder.dirs().flat_map(files_in))
        .collect()
}

async fn openapi_json() -> Result<Response, ApiError> {
    static JSON: LazyLock<Option<String>> = LazyLock::new(|| {
        let document: yaml_serde::Value = yaml_serde::from_str(OPENAPI).ok()?;
        serde_json::to_string(&document).ok()
    });
    Ok(respond(
        "openapi.json",
        JSON.as_deref().ok_or(ApiError::Internal)?,
    ))
}

async fn swagger_ui(name: &'static str) -> Result<Response, ApiError> {
    let file = utoipa_swagger_ui::serve(name, Arc::default())
        .ok()
        .flatten();
    Ok(respond(name, file.ok_or(ApiError::Internal)?.bytes))
}

fn respond(name: &str, contents: impl IntoResponse) -> Response {
    let content_type = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("json") => "application/json",
        Some("yaml") => "application/yaml",
        _ => "text/plain; charset=utf-8",
    };
    let headers = [
        (header::CONTENT_TYPE, content_type),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (headers, contents).into_response()
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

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
            .filter_map(File::contents_utf8);
        let calls = scripts.flat_map(|script| script.split("say(\"").skip(1));
        let used: BTreeSet<_> = calls.flat_map(|call| call.split('"').next()).collect();

        let mut known = messages(Locale::English);
        assert_eq!(messages(Locale::Korean), known);
        known.retain(|key, _| !key.starts_with("handout-"));
        assert_eq!(known.into_keys().collect::<BTreeSet<_>>(), used);
    }
}
