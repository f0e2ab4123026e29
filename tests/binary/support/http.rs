//! A bare HTTP/1.1 client, since the tests must also stall, hang up and send halves.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use serde_json::Value;

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub fn open(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(super::PATIENCE)).unwrap();
        Self(BufReader::new(stream))
    }

    pub fn write(mut self, bytes: impl AsRef<[u8]>) -> Self {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
        self
    }

    /// `target` is the method and the path.
    pub fn send(self, target: &str, headers: &[&str], body: impl AsRef<[u8]>) -> Self {
        let body = body.as_ref();
        let headers: String = headers.iter().map(|one| format!("{one}\r\n")).collect();
        let head = format!(
            "{target} HTTP/1.1\r\nHost: test\r\nContent-Length: {}\r\n{headers}\r\n",
            body.len()
        );
        self.write([head.as_bytes(), body].concat())
    }

    /// Closes the sending half only.
    pub fn finish_sending(self) -> Self {
        self.0
            .get_ref()
            .shutdown(std::net::Shutdown::Write)
            .unwrap();
        self
    }

    /// `None` if the server hung up first, as it does when one of its time limits has run out.
    pub fn try_reply(&mut self) -> Option<Reply> {
        let has_reply = self.0.fill_buf().is_ok_and(|bytes| !bytes.is_empty());
        has_reply.then(|| self.reply())
    }

    pub fn reply(&mut self) -> Reply {
        let mut lines = (&mut self.0)
            .lines()
            .map(Result::unwrap)
            .take_while(|line| !line.is_empty());
        let status = lines.next().expect("the server hung up")[9..12]
            .parse()
            .unwrap();
        let split = |line: String| {
            line.split_once(": ")
                .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        let headers: HashMap<_, _> = lines.filter_map(split).collect();
        let mut body = vec![0; headers["content-length"].parse().unwrap()];
        self.0.read_exact(&mut body).unwrap();
        Reply {
            status,
            headers,
            body,
        }
    }

    /// Everything up to the server's hanging up.
    pub fn rest(mut self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if let Err(error) = self.0.read_to_end(&mut bytes) {
            assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset);
        }
        bytes
    }
}

pub struct Reply {
    pub status: u16,
    headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (200, Some("application/json")),
            "{}",
            self.text()
        );
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Checks all that every error promises, and that its detail mentions `cause`.
    #[track_caller]
    pub fn problem(&self, status: u16, code: &str, cause: &str) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, Some("application/problem+json")),
            "{}",
            self.text()
        );
        let body: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(
            (&body["status"], &body["code"]),
            (&status.into(), &code.into()),
            "{body}"
        );
        assert!(
            body["title"].is_string() && body["detail"].as_str().unwrap().contains(cause),
            "{body}"
        );
        assert_eq!(body["request_id"], self.header("x-request-id").unwrap());
        assert_eq!(self.header("retry-after").is_some(), code == "overloaded");
        body
    }
}
