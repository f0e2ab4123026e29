//! Records how long a request spends in each stage, such as the queue and the search. It can be read at
//! any moment, so work that was cut short is timed too.

use std::time::{Duration, Instant};

use axum::http::HeaderValue;
use parking_lot::Mutex;

#[derive(Clone, Copy)]
pub enum Stage {
    Queue,
    /// On a worker: reading the request, searching, and writing the reply.
    Search,
    Other,
}

pub struct Timings {
    began: Instant,
    clock: Mutex<Clock>,
}

struct Clock {
    stage: Stage,
    since: Instant,
    spent: [Duration; 3],
}

impl Clock {
    fn advance(&mut self) {
        let now = Instant::now();
        self.spent[self.stage as usize] += now - self.since;
        self.since = now;
    }
}

pub struct Times {
    pub queue: Duration,
    pub search: Duration,
    pub total: Duration,
}

impl Timings {
    pub fn start() -> Self {
        let began = Instant::now();
        Self {
            began,
            clock: Mutex::new(Clock {
                stage: Stage::Other,
                since: began,
                spent: Default::default(),
            }),
        }
    }

    pub fn enter(&self, stage: Stage) {
        let mut clock = self.clock.lock();
        clock.advance();
        clock.stage = stage;
    }

    pub fn read(&self) -> Times {
        let mut clock = self.clock.lock();
        clock.advance();
        let [queue, search, _] = clock.spent;
        Times {
            queue,
            search,
            total: clock.since - self.began,
        }
    }
}

impl Times {
    /// The value of `Server-Timing`, in milliseconds.
    pub fn header(&self) -> HeaderValue {
        let mut text = String::with_capacity(64);
        let mut digits = itoa::Buffer::new();
        for (name, time) in [
            ("queue;dur=", self.queue),
            (", search;dur=", self.search),
            (", total;dur=", self.total),
        ] {
            let micros = time.as_micros() as u64;
            text.push_str(name);
            text.push_str(digits.format(micros / 1000));
            text.push('.');
            text.push_str(&digits.format(1000 + micros % 1000)[1..]);
        }
        HeaderValue::try_from(text).expect("it is plain ASCII")
    }
}
