//! The files inside the binary: the playground, the API page and the OpenAPI document.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::api::ApiError;

/// Nothing inline, and nothing from another host. Swagger UI's icons are `data:` images.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub struct File {
    pub path: &'static str,
    name: &'static str,
    /// `None` for a file of Swagger UI.
    text: Option<&'static str>,
}

macro_rules! page {
    ($name:literal) => {
        page!(concat!("/assets/", $name), $name)
    };
    ($path:expr, $name:literal) => {
        File {
            path: $path,
            name: $name,
            text: Some(include_str!(concat!("../page/", $name))),
        }
    };
}

pub const FILES: &[File] = &[
    page!("/", "index.html"),
    page!("style.css"),
    page!("icon.svg"),
    page!("en.ftl"),
    page!("ko.ftl"),
    page!("actions.js"),
    page!("answers.js"),
    page!("api.js"),
    page!("cells.js"),
    page!("game.js"),
    page!("keys.js"),
    page!("link.js"),
    page!("main.js"),
    page!("state.js"),
    page!("submit.js"),
    page!("words.js"),
    page!("vendor/editor.js"),
    page!("vendor/ui.js"),
    page!("vendor/licences.txt"),
    page!("views/app.js"),
    page!("views/board.js"),
    page!("views/edit.js"),
    page!("views/fields.js"),
    page!("views/game.js"),
    page!("views/judge.js"),
    page!("views/practice.js"),
    page!("views/result.js"),
    page!("views/share.js"),
    page!("/docs", "docs.html"),
    page!("docs.js"),
    File {
        path: "/assets/swagger-ui.css",
        name: "swagger-ui.css",
        text: None,
    },
    File {
        path: "/assets/swagger-ui-bundle.js",
        name: "swagger-ui-bundle.js",
        text: None,
    },
    File {
        path: "/openapi.yaml",
        name: "openapi.yaml",
        text: Some(include_str!("../../../openapi.yaml")),
    },
];

impl File {
    pub fn response(&self) -> Result<Response, ApiError> {
        let content_type = match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("ftl" | "txt") => "text/plain; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/yaml",
        };
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        Ok((headers, self.bytes().ok_or(ApiError::Internal)?).into_response())
    }

    fn bytes(&self) -> Option<Bytes> {
        match self.text {
            Some(text) => Some(text.into()),
            None => Some(Bytes::from_owner(
                utoipa_swagger_ui::serve(self.name, Arc::default())
                    .ok()??
                    .bytes,
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each key of a Fluent file, with its variables.
    fn messages(name: &str) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let source = FILES
            .iter()
            .find(|file| file.name == name)
            .unwrap()
            .text
            .unwrap();
        let mut messages = BTreeMap::<_, BTreeSet<_>>::new();
        let mut key = "";
        for line in source
            .lines()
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
        let scripts = FILES
            .iter()
            .filter(|file| !file.name.starts_with("vendor"))
            .filter_map(|file| file.text);
        let calls = scripts.flat_map(|script| script.split("say(\"").skip(1));
        let used: BTreeSet<_> = calls.flat_map(|call| call.split('"').next()).collect();

        assert_eq!(
            messages("en.ftl").into_keys().collect::<BTreeSet<_>>(),
            used
        );
        assert_eq!(messages("ko.ftl"), messages("en.ftl"));
    }
}
