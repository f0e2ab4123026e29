//! Starts the binary and talks to it.

pub mod boards;
mod http;
mod server;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub use http::{Connection, Reply};
pub use server::Server;

pub const BINARY: &str = env!("CARGO_BIN_EXE_marble-escape");

/// Only a hang takes this long. No test measures speed.
pub const PATIENCE: Duration = Duration::from_secs(60);

/// The binary, with none of the settings that the developer's shell may have.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    let prefixes = [
        "MARBLE_", "OTEL_", "PORT", "RUST_LOG", "NO_COLOR", "CLICOLOR", "LANG", "LC_",
    ];
    for (name, _) in std::env::vars_os() {
        if prefixes
            .iter()
            .any(|prefix| name.to_string_lossy().starts_with(prefix))
        {
            command.env_remove(name);
        }
    }
    command.args(args);
    command
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

pub fn run(args: &[&str], stdin: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(args), stdin)
}

pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, stdin) = (child.stdin.take().unwrap(), stdin.as_ref());
    let output = std::thread::scope(|scope| {
        // A command may rightly stop reading early.
        scope.spawn(move || pipe.write_all(stdin).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        code: output.status.code().unwrap(),
        stdout: text(output.stdout),
        stderr: text(output.stderr),
    }
}

/// Tries until the attempt gives a value. A test that must act within one of the server's time limits
/// is such an attempt, since a busy machine can make any one try too late.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(began.elapsed() < PATIENCE, "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// FNV-1a, which unlike the standard library's hash never changes.
pub fn fingerprint(text: &str) -> String {
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

/// `path`, with these fields as its query.
pub fn with_query(path: &str, fields: &serde_json::Value) -> String {
    let mut query = form_urlencoded::Serializer::new(String::new());
    for (name, value) in fields.as_object().unwrap() {
        query.append_pair(
            name,
            &value.as_str().map_or(value.to_string(), str::to_owned),
        );
    }
    format!("{path}?{}", query.finish())
}
