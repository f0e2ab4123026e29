//! The Prometheus metrics. Every label comes from a fixed set, never from a caller.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::api::{Conclusion, Usage};
use crate::server::VERSION;
use crate::server::scheduler::Pools;

const LATENCY_BUCKETS: [f64; 12] = [
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0,
];

type Label = [(&'static str, &'static str); 1];
type RouteLabel = [(&'static str, String); 1];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RouteAndStatus {
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<RouteAndStatus, Counter>,
    latency: Family<RouteLabel, Histogram>,
    errors: Family<Label, Counter>,
    item_errors: Family<Label, Counter>,
    outcomes: [Counter; Conclusion::ALL.len()],
    submissions: Family<[(&'static str, &'static str); 2], Counter>,
    states_explored: Counter,
    queue_depth: Family<Label, Gauge>,
    busy_workers: Family<Label, Gauge>,
    workers: Family<Label, Gauge>,
    inflight_bytes: Gauge,
    pub dropped_log_lines: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            registry: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("marble");
        let r = &mut registry;
        let build = Family::<Label, Gauge>::default();
        build.get_or_create(&[("version", VERSION)]).set(1);
        r.register("build_info", "Always 1, with the version as a label", build);
        let latency: Family<RouteLabel, Histogram> =
            Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS));
        let outcomes = add(
            r,
            "outcomes",
            "Boards solved or verified, by how they came out",
            Family::<Label, Counter>::default(),
        );
        Self {
            requests: add(
                r,
                "requests",
                "Requests by route and status; 499 is a client that left",
                Family::default(),
            ),
            latency: add(
                r,
                "request_duration_seconds",
                "Time from the headers to the reply",
                latency,
            ),
            errors: add(
                r,
                "errors",
                "Failed requests by error code",
                Family::default(),
            ),
            item_errors: add(
                r,
                "batch_item_errors",
                "Failed items of batches by error code",
                Family::default(),
            ),
            outcomes: Conclusion::ALL.map(|conclusion| {
                outcomes.get_or_create_owned(&[("outcome", conclusion.as_str())])
            }),
            submissions: add(
                r,
                "submissions",
                "Sources graded, by language and verdict",
                Family::default(),
            ),
            states_explored: add(
                r,
                "states_explored",
                "States explored by finished searches",
                Counter::default(),
            ),
            queue_depth: add(
                r,
                "queue_depth",
                "Jobs waiting for a worker",
                Family::default(),
            ),
            busy_workers: add(
                r,
                "busy_workers",
                "Workers that have a job",
                Family::default(),
            ),
            workers: add(r, "workers", "Workers that are alive", Family::default()),
            inflight_bytes: add(
                r,
                "inflight_bytes",
                "Memory held by the requests in flight",
                Gauge::default(),
            ),
            dropped_log_lines: add(
                r,
                "dropped_log_lines",
                "Log lines dropped because nobody read them",
                Counter::default(),
            ),
            registry,
        }
    }

    pub fn observe(
        &self,
        route: &str,
        status: u16,
        code: Option<&'static str>,
        time: Duration,
        usage: &Usage,
    ) {
        self.requests
            .get_or_create(&RouteAndStatus {
                route: route.to_owned(),
                status,
            })
            .inc();
        self.latency
            .get_or_create(&[("route", route.to_owned())])
            .observe(time.as_secs_f64());
        if let Some(code) = code {
            self.errors.get_or_create(&[("code", code)]).inc();
        }
        for (code, count) in usage.failed_items() {
            self.item_errors
                .get_or_create(&[("code", code)])
                .inc_by(count);
        }
        self.states_explored.inc_by(usage.states_explored());
        for (counter, count) in self.outcomes.iter().zip(usage.conclusions()) {
            if count > 0 {
                counter.inc_by(count);
            }
        }
    }

    pub fn count_submission(&self, language: &'static str, verdict: &'static str) {
        let labels = [("language", language), ("verdict", verdict)];
        self.submissions.get_or_create(&labels).inc();
    }

    pub fn render(&self, pools: &Pools, inflight_bytes: usize) -> Result<String, fmt::Error> {
        for pool in pools.loads() {
            let label = [("lane", pool.name)];
            self.queue_depth
                .get_or_create(&label)
                .set(pool.waiting as i64);
            self.busy_workers
                .get_or_create(&label)
                .set(pool.busy as i64);
            self.workers.get_or_create(&label).set(pool.alive as i64);
        }
        self.inflight_bytes.set(inflight_bytes as i64);
        let mut text = String::new();
        prometheus_client::encoding::prometheus_text::encode(&mut text, &self.registry)?;
        Ok(text)
    }
}
