//! The tokens that let callers in. Those of a file are read again whenever it changes.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::RwLock;
use prometheus_client::metrics::gauge::Gauge;
use subtle::ConstantTimeEq;

use crate::puzzle::read::decode;
use crate::text::read_within;

const MAX_FILE_BYTES: u64 = 64 * 1024;
/// The file is polled, since that also sees a link being swapped, on any file system.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// It has no `Debug`, so that it cannot reach a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Token {
    /// For the log's `client`.
    name: Option<Arc<str>>,
    secret: String,
}

impl Token {
    /// `None` unless both are visible ASCII.
    pub fn new(name: Option<&str>, secret: &str) -> Option<Self> {
        let is_visible =
            |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_graphic());
        (is_visible(secret) && name.is_none_or(is_visible)).then(|| Self {
            name: name.map(Arc::from),
            secret: secret.to_owned(),
        })
    }
}

/// None of these quotes the file.
#[derive(Debug, thiserror::Error)]
pub enum TokenFileError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error(
        "it has no token; each line must be `TOKEN` or `NAME TOKEN`, in visible ASCII characters"
    )]
    Empty,
    #[error("line {0} is not `TOKEN` or `NAME TOKEN`, in visible ASCII characters")]
    Malformed(usize),
}

pub fn read_file(path: &Path) -> Result<Vec<Token>, TokenFileError> {
    parse(&decode(&read_within(path, MAX_FILE_BYTES)?))
}

fn parse(text: &str) -> Result<Vec<Token>, TokenFileError> {
    // A comment must never pass for a token, but a file of one word has no comment.
    let may_have_comments = text.split_whitespace().nth(1).is_some();
    let mut tokens = Vec::new();
    for (number, line) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        let token = match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => continue,
            [first, ..] if first.starts_with('#') && may_have_comments => continue,
            [secret] => Token::new(None, secret),
            [name, secret] => Token::new(Some(name), secret),
            _ => None,
        };
        tokens.push(token.ok_or(TokenFileError::Malformed(number))?);
    }
    match tokens.is_empty() {
        true => Err(TokenFileError::Empty),
        false => Ok(tokens),
    }
}

pub struct Tokens(RwLock<Vec<Token>>);

impl Tokens {
    pub fn new(tokens: Vec<Token>) -> Arc<Self> {
        Arc::new(Self(RwLock::new(tokens)))
    }

    /// If it is one of them, its name.
    pub fn name_of(&self, given: &str) -> Option<Option<Arc<str>>> {
        let is_given = |token: &&Token| token.secret.as_bytes().ct_eq(given.as_bytes()).into();
        Some(self.0.read().iter().find(is_given)?.name.clone())
    }

    /// Follows the file for as long as the process lives. `is_broken` is 1 while it cannot be used.
    pub fn follow(self: Arc<Self>, path: PathBuf, is_broken: Gauge) -> io::Result<()> {
        let follow = move || {
            let mut in_force = Ok(self.0.read().clone());
            let mut previous = in_force.clone();
            loop {
                std::thread::sleep(POLL_INTERVAL);
                let latest = read_file(&path).map_err(|error| error.to_string());
                // Only what is read twice counts. A file that is half written may end in half a token.
                if latest == previous && latest != in_force {
                    self.take(&latest);
                    is_broken.set(latest.is_err().into());
                    in_force = latest.clone();
                }
                previous = latest;
            }
        };
        std::thread::Builder::new()
            .name("tokens".into())
            .spawn(follow)
            .map(drop)
    }

    fn take(&self, file: &Result<Vec<Token>, String>) {
        match file {
            Ok(tokens) => {
                self.0.write().clone_from(tokens);
                tracing::info!(tokens = tokens.len(), "the token file has changed");
            }
            Err(cause) => {
                tracing::warn!(cause, "cannot use the token file, so the old tokens stay")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_tokens_let_anyone_in() {
        let tokens = Tokens::new(parse("# the old\r\n#\n#ci gone\r\n\n  ci\tone \rtwo").unwrap());
        assert_eq!(tokens.name_of("one"), Some(Some("ci".into())));
        assert_eq!(tokens.name_of("two"), Some(None));
        for word in ["", "#", "old", "gone", "ci", "on", "ci one"] {
            assert_eq!(tokens.name_of(word), None, "{word}");
        }
        assert!(parse("#word\n").is_ok());

        for (text, cause) in [
            ("a\r\nb c d", "line 2"),
            ("é", "line 1"),
            (" \n", "no token"),
            ("# none", "no token"),
        ] {
            assert!(
                parse(text).err().unwrap().to_string().contains(cause),
                "{text}"
            );
        }
    }
}
