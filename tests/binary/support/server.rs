use std::io::{BufRead, BufReader};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use serde_json::Value;

use super::{Connection, Reply, command, eventually};

/// A running `serve`, which ends with this value.
pub struct Server {
    child: Child,
    pub address: String,
    log: Arc<Mutex<Vec<Value>>>,
}

impl Server {
    /// A debug build on a busy machine can pass the usual deadline, so there is none within reach
    /// unless a flag sets one.
    pub fn start(flags: &[&str]) -> Self {
        let mut serve = command(&["serve", "--port", "0"]);
        Self::of(serve.env("MARBLE_DEADLINE_MS", "600000").args(flags))
    }

    pub fn of(command: &mut Command) -> Self {
        let (server, pipe) = Self::with_unread_log(command);
        let log = server.log.clone();
        std::thread::spawn(move || {
            for line in pipe.lines() {
                log.lock()
                    .unwrap()
                    .extend(serde_json::from_str::<Value>(&line.unwrap()));
            }
        });
        server
    }

    pub fn with_unread_log(command: &mut Command) -> (Self, BufReader<ChildStdout>) {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let (mut pipe, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        pipe.read_line(&mut line).unwrap();
        let address = serde_json::from_str::<Value>(&line).unwrap()["address"]
            .as_str()
            .unwrap()
            .to_owned();
        (
            Self {
                child,
                address,
                log: Arc::default(),
            },
            pipe,
        )
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn connect(&self) -> Connection {
        Connection::open(&self.address)
    }

    pub fn ask(&self, target: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Reply {
        self.connect().send(target, headers, body).reply()
    }

    pub fn get(&self, path: &str) -> Reply {
        self.ask(&format!("GET {path}"), &[], "")
    }

    pub fn post(&self, path: &str, body: &Value) -> Reply {
        self.begin(path, body).reply()
    }

    /// Sends a request, and leaves its reply to be read later.
    pub fn begin(&self, path: &str, body: &Value) -> Connection {
        let body = body.to_string();
        self.connect().send(
            &format!("POST {path}"),
            &["Content-Type: application/json"],
            body,
        )
    }

    pub fn metric(&self, name: &str) -> Option<u64> {
        let reply = self.get("/metrics");
        reply.text().lines().find_map(|line| {
            line.strip_prefix("marble_")?
                .strip_prefix(name)?
                .trim()
                .parse()
                .ok()
        })
    }

    #[track_caller]
    pub fn await_metric(&self, name: &str, value: u64) {
        eventually(|| self.metric(name).filter(|found| *found == value));
    }

    #[track_caller]
    pub fn await_log(&self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        eventually(|| self.log().into_iter().find(|line| line[field] == value))
    }

    pub fn log(&self) -> Vec<Value> {
        self.log.lock().unwrap().clone()
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Returns once every thread has stopped. The signal alone may leave time for one more reply.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
        let change = waitpid(Some(Pid::from_child(&self.child)), WaitOptions::UNTRACED).unwrap();
        assert!(change.is_some_and(|(_, status)| status.stopped()));
    }

    #[track_caller]
    pub fn await_exit(&mut self) -> Option<i32> {
        eventually(|| self.child.try_wait().unwrap()).code()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
