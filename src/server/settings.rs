//! The flags of `serve`. Each is also a `MARBLE_*` variable.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use axum::http::{HeaderValue, Uri};
use clap::builder::RangedU64ValueParser;

use super::address::{Address, BadPort};
use super::sizing::{MemorySettings, Sizing};
use super::tokens::{self, Token, TokenFileError};
use crate::api::Limits;
use crate::machine::{cpus, memory_limit};
use crate::puzzle::MAX_SIDE;
use crate::text::printable_path;

const DAY_MS: u64 = 24 * 60 * 60 * 1000;

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(transparent)]
    Port(#[from] BadPort),
    #[error(
        "the token (--token, MARBLE_TOKEN) must be one or more visible ASCII characters; for none, unset it"
    )]
    Token,
    #[error(
        "there is both a token (--token, MARBLE_TOKEN) and a token file (--token-file, MARBLE_TOKEN_FILE); leave one out"
    )]
    TokenAndFile,
    #[error("cannot use the token file {} (--token-file, MARBLE_TOKEN_FILE): {}", printable_path(.0), .1)]
    TokenFile(PathBuf, TokenFileError),
}

#[derive(clap::Args)]
pub struct Settings {
    #[command(flatten)]
    pub address: Address,
    /// Threads for heavy work [default: the CPUs this process may use]
    #[arg(long, env = "MARBLE_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    workers: Option<usize>,
    /// Requests that may wait for a worker
    #[arg(long, env = "MARBLE_MAX_QUEUE", value_name = "N", default_value_t = 2048, value_parser = between(0, 1 << 24))]
    pub max_queue: usize,
    /// Open connections; lowered to fit the descriptor limit
    #[arg(long, env = "MARBLE_MAX_CONNECTIONS", value_name = "N", default_value_t = 10_000, value_parser = between(1, 1 << 24))]
    pub max_connections: usize,
    #[command(flatten)]
    memory: MemorySettings,
    /// `memory`, once it is sized.
    #[arg(skip)]
    sizing: OnceLock<Sizing>,
    /// Rows or columns of a board
    #[arg(long, env = "MARBLE_MAX_SIDE", value_name = "N", default_value_t = MAX_SIDE, value_parser = between(3, MAX_SIDE as u64))]
    max_side: usize,

    /// Items in a batch, and boards or cases generated at once
    #[arg(long, env = "MARBLE_MAX_BATCH_ITEMS", value_name = "N", default_value_t = 100_000, value_parser = between(1, 1 << 48))]
    max_batch_items: usize,

    /// Time for a request's work, queueing included
    #[arg(long, env = "MARBLE_DEADLINE_MS", value_name = "MS", default_value_t = 10_000, value_parser = milliseconds(1))]
    pub deadline_ms: u64,
    /// Time for the headers, and for a stalled body or reply
    #[arg(long, env = "MARBLE_READ_TIMEOUT_MS", value_name = "MS", default_value_t = 10_000, value_parser = milliseconds(1))]
    pub read_timeout_ms: u64,
    /// Time that a connection may idle between requests; keep it above your load balancer's
    #[arg(long, env = "MARBLE_IDLE_TIMEOUT_MS", value_name = "MS", default_value_t = 75_000, value_parser = milliseconds(1))]
    pub idle_timeout_ms: u64,

    /// Time from SIGTERM or Ctrl-C to exit
    #[arg(long, env = "MARBLE_DRAIN_MS", value_name = "MS", default_value_t = 8000, value_parser = milliseconds(0))]
    pub drain_ms: u64,
    /// Bearer token that /v1/* and /metrics then require
    #[arg(long, env = "MARBLE_TOKEN", hide_env_values = true)]
    token: Option<String>,
    /// A file with a line for each token, `TOKEN` or `NAME TOKEN`; it is read again when it changes
    #[arg(
        long,
        env = "MARBLE_TOKEN_FILE",
        hide_env_values = true,
        value_name = "FILE"
    )]
    pub(super) token_file: Option<PathBuf>,
    /// Those of either setting, at the start.
    #[arg(skip)]
    pub tokens: Vec<Token>,
    /// Origins whose pages may call the API, separated by commas, or *
    #[arg(long, env = "MARBLE_CORS_ORIGINS", value_name = "ORIGINS", value_delimiter = ',', value_parser = origin)]
    cors_origins: Vec<HeaderValue>,
}

impl Settings {
    /// Reads the token's file, and makes the checks that clap cannot. The token is among them, since clap
    /// would print a bad one.
    pub fn complete(&mut self) -> Result<(), SettingsError> {
        self.tokens = match (&self.token, &self.token_file) {
            (None, None) => Vec::new(),
            (Some(token), None) => vec![Token::new(None, token).ok_or(SettingsError::Token)?],
            (None, Some(path)) => tokens::read_file(path)
                .map_err(|error| SettingsError::TokenFile(path.clone(), error))?,
            (Some(_), Some(_)) => return Err(SettingsError::TokenAndFile),
        };
        Ok(self.address.port().map(drop)?)
    }

    pub fn workers(&self) -> usize {
        self.workers.unwrap_or_else(cpus)
    }

    pub fn read_timeout(&self) -> Duration {
        Duration::from_millis(self.read_timeout_ms)
    }

    pub fn cors_origins(&self) -> Vec<HeaderValue> {
        self.cors_origins
            .iter()
            .filter(|origin| !origin.is_empty())
            .cloned()
            .collect()
    }

    pub fn memory(&self) -> &Sizing {
        self.sizing
            .get_or_init(|| self.memory.sized(memory_limit(), self.workers()))
    }

    pub fn limits(&self) -> Limits {
        Limits {
            max_side: self.max_side,
            max_batch_items: self.max_batch_items,
            max_body_bytes: self.memory().body,
            max_reply_bytes: self.memory().reply,
            max_search_bytes: self.memory().one_search,
        }
    }
}

pub fn between(least: u64, most: u64) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(least..=most)
}

pub fn milliseconds(least: u64) -> RangedU64ValueParser {
    RangedU64ValueParser::new().range(least..=DAY_MS)
}

/// Browsers send an origin in exactly this form, so any other would never match.
fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let text = text.trim().to_ascii_lowercase();
    let rebuilt = text
        .parse::<Uri>()
        .ok()
        .and_then(|uri| Some(format!("{}://{}", uri.scheme()?, uri.authority()?)));
    let is_origin = matches!(&*text, "" | "*")
        || rebuilt.is_some_and(|rebuilt| rebuilt == text && !text.contains('*'));
    // They leave a default port out.
    let default_port = if text.starts_with("https:") {
        ":443"
    } else {
        ":80"
    };
    let text = text.strip_suffix(default_port).unwrap_or(&text);
    let value = HeaderValue::from_str(text).ok().filter(|_| is_origin);
    value.ok_or("expected an origin with no path, such as https://example.com")
}
