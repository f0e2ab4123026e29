//! The flags that the grader adds to `serve`.

use clap::builder::BoolishValueParser;

use crate::machine::cpus;
use crate::server::settings::{between, milliseconds};

#[derive(clap::Args)]
pub struct SubmitSettings {
    /// Build and run the sources sent to /v1/submit, in the sandbox; makes a token if there is none
    #[arg(long, env = "MARBLE_RUN_CODE", value_parser = BoolishValueParser::new())]
    pub run_code: bool,

    /// Let anyone run code, as on a public practice site
    #[arg(long, env = "MARBLE_NO_TOKEN", value_parser = BoolishValueParser::new())]
    pub no_token: bool,

    /// Size of one source
    #[arg(long, env = "MARBLE_MAX_SOURCE_BYTES", value_name = "BYTES", default_value_t = 512 << 10, value_parser = between(1, 16 << 20))]
    pub max_source_bytes: usize,

    /// Programs run at once: several submissions, or several cases of one [default: the CPUs this process may use]
    #[arg(long, env = "MARBLE_SUBMIT_WORKERS", value_name = "N", value_parser = between(1, 1024))]
    pub submit_workers: Option<usize>,

    /// Submissions that may wait
    #[arg(long, env = "MARBLE_SUBMIT_QUEUE", value_name = "N", default_value_t = 32, value_parser = between(0, 1 << 16))]
    pub submit_queue: usize,

    /// Time for one submission once it has begun, and the longest that it waits before that
    #[arg(long, env = "MARBLE_SUBMIT_DEADLINE_MS", value_name = "MS", default_value_t = 120_000, value_parser = milliseconds(1))]
    pub submit_deadline_ms: u64,
}

impl SubmitSettings {
    pub fn workers(&self) -> usize {
        self.submit_workers.unwrap_or_else(cpus)
    }
}
