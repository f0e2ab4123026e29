//! The headers that we read or add, beyond those that hyper knows.

use axum::http::{HeaderMap, HeaderName, HeaderValue, header};

use crate::locale::Locale;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
pub const SERVER_TIMING: HeaderName = HeaderName::from_static("server-timing");

/// The caller's own if it is fit for a log, else a random one. tower-http's layer takes any text.
pub fn request_id(headers: &HeaderMap) -> HeaderValue {
    if let Some(id) = headers.get(REQUEST_ID)
        && (1..=128).contains(&id.len())
        && id.as_bytes().iter().all(u8::is_ascii_graphic)
    {
        return id.clone();
    }
    let mut digits = [0; 32];
    fastrand::fill(&mut digits);
    let digits = digits.map(|random| b"0123456789abcdef"[usize::from(random % 16)]);
    HeaderValue::from_bytes(&digits).expect("it is plain ASCII")
}

/// The choices of an `Accept` header or one of its kin, with their weights, but for those refused.
fn accepted(headers: &HeaderMap, name: HeaderName) -> impl Iterator<Item = (&str, f32)> {
    let values = headers
        .get_all(name)
        .into_iter()
        .flat_map(HeaderValue::to_str);
    values
        .flat_map(|value| value.split(','))
        .filter_map(|item| {
            let mut parts = item.split(';').map(str::trim);
            let choice = parts.next()?;
            let weight =
                match parts.find_map(|part| part.strip_prefix(['q', 'Q'])?.strip_prefix('=')) {
                    Some(weight) => weight.parse().ok()?,
                    None => 1.0,
                };
            (weight > 0.0).then_some((choice, weight))
        })
}

pub fn accepts(headers: &HeaderMap, name: HeaderName, wanted: &str) -> bool {
    accepted(headers, name).any(|(choice, _)| choice.eq_ignore_ascii_case(wanted))
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    accepts(headers, header::ACCEPT_ENCODING, "gzip")
}

/// Of the languages that we speak, the one that the caller likes best.
pub fn locale(headers: &HeaderMap) -> Locale {
    let mut best = Locale::English;
    let mut best_weight = 0.0;
    for (tag, weight) in accepted(headers, header::ACCEPT_LANGUAGE) {
        if let Some(locale) = Locale::of_tag(tag)
            && weight > best_weight
        {
            best = locale;
            best_weight = weight;
        }
    }
    best
}

fn media_type(headers: &HeaderMap) -> &str {
    let label = headers
        .get(header::CONTENT_TYPE)
        .and_then(|label| label.to_str().ok());
    label
        .unwrap_or_default()
        .split(';')
        .next()
        .unwrap_or_default()
        .trim()
}

pub fn is_labelled(headers: &HeaderMap, wanted: &str) -> bool {
    media_type(headers).eq_ignore_ascii_case(wanted)
}

/// In any of JSON's spellings, such as `text/json` and `application/x+json`.
pub fn is_labelled_json(headers: &HeaderMap) -> bool {
    let subtype = media_type(headers).rsplit(['/', '+']).next();
    subtype.is_some_and(|subtype| subtype.eq_ignore_ascii_case("json"))
}
