//! How each judge passes its files, and how it wants to be answered.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::judge::Verdict;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// INPUT OUTPUT [ANSWER [REPORT]]; for Polygon and oj
    Testlib,
    /// INPUT ANSWER FEEDBACK_DIR, with the output on stdin; for DOMjudge too
    Kattis,
    /// INPUT ANSWER OUTPUT [KIND]
    Cms,
    /// INPUT OUTPUT ANSWER
    Dmoj,
}

pub struct Call<'a> {
    pub protocol: Protocol,
    pub input: &'a Path,
    /// `None` for stdin.
    pub output: Option<&'a Path>,
    pub answer: Option<&'a Path>,
    /// testlib's report file, or Kattis's feedback directory.
    feedback: Option<&'a Path>,
    is_report_xml: bool,
}

pub struct Message {
    pub verdict: Verdict,
    /// For the jury.
    pub full: String,
    pub for_contestant: String,
}

impl<'a> Call<'a> {
    pub fn new(protocol: Protocol, paths: &'a [PathBuf], is_report_xml: bool) -> Option<Self> {
        let at = |place: usize| paths.get(place).map(PathBuf::as_path);
        let mut call = Self {
            protocol,
            input: at(0)?,
            output: None,
            answer: None,
            feedback: None,
            is_report_xml,
        };
        match (protocol, paths.len()) {
            (Protocol::Testlib, 2..=4) | (Protocol::Dmoj, 3) => {
                call.output = at(1);
                call.answer = at(2);
                call.feedback = at(3);
            }
            // Kattis appends the package's validator flags.
            (Protocol::Kattis, 3..) => {
                call.answer = at(1);
                call.feedback = at(2);
            }
            // One of CMS's task types appends which kind of submission it is.
            (Protocol::Cms, 3..=4) => {
                call.answer = at(1);
                call.output = at(2);
            }
            _ => return None,
        }
        Some(call)
    }

    /// Gives the exit code.
    pub fn announce(&self, message: &Message) -> io::Result<u8> {
        let is_accepted = message.verdict == Verdict::Accepted;
        match self.protocol {
            Protocol::Testlib => {
                let (exit_code, outcome) = match message.verdict {
                    Verdict::Accepted => (0, "accepted"),
                    Verdict::WrongAnswer => (1, "wrong-answer"),
                    Verdict::MalformedOutput => (2, "presentation-error"),
                };
                writeln!(io::stderr(), "{}", message.full)?;
                self.write_testlib_report(outcome, &message.full)?;
                Ok(exit_code)
            }
            Protocol::Kattis => {
                self.write_feedback("judgemessage.txt", &message.full)?;
                self.write_feedback("teammessage.txt", &message.for_contestant)?;
                Ok(if is_accepted { 42 } else { 43 })
            }
            Protocol::Cms => {
                writeln!(io::stdout(), "{}", if is_accepted { "1.0" } else { "0.0" })?;
                writeln!(io::stderr(), "{}", fit_for_cms(&message.for_contestant))?;
                Ok(0)
            }
            Protocol::Dmoj => {
                writeln!(io::stdout(), "{}", message.for_contestant)?;
                Ok(if is_accepted { 0 } else { 1 })
            }
        }
    }

    /// For the judges that do not show stderr.
    pub fn report_judge_error(&self, cause: &str) -> io::Result<()> {
        match self.protocol {
            Protocol::Testlib => self.write_testlib_report("fail", cause),
            Protocol::Kattis => self.write_feedback("judgemessage.txt", cause),
            Protocol::Dmoj => writeln!(io::stdout(), "{cause}"),
            Protocol::Cms => Ok(()),
        }
    }

    fn write_testlib_report(&self, outcome: &str, message: &str) -> io::Result<()> {
        let Some(report) = self.feedback else {
            return Ok(());
        };
        if !self.is_report_xml {
            return fs::write(report, format!("{message}\n"));
        }
        let text = quick_xml::escape::escape(message);
        let declaration = r#"<?xml version="1.0" encoding="utf-8"?>"#;
        fs::write(
            report,
            format!(r#"{declaration}<result outcome = "{outcome}">{text}</result>"#) + "\n",
        )
    }

    fn write_feedback(&self, file: &str, message: &str) -> io::Result<()> {
        match self.feedback {
            Some(folder) => fs::write(folder.join(file), format!("{message}\n")),
            None => Ok(()),
        }
    }
}

/// CMS fails the whole evaluation on these characters, which a contestant's output may bring in.
fn fit_for_cms(message: &str) -> String {
    let escaped = |c: char| match c {
        '\u{7F}'..='\u{BF}' => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    message.chars().map(escaped).collect()
}
