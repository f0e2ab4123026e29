//! The Prometheus metrics. Every label comes from a fixed set, never from a caller.

use std::fmt;
use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::{Family, MetricConstructor};
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};
use strum::VariantArray;

use crate::api::{Conclusion, ErrorCode, Usage};
use crate::server::VERSION;
use crate::server::scheduler::Pools;

const LATENCY_BUCKETS: [f64; 12] = [
    0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.01, 0.025, 0.1, 0.25, 1.0, 2.5, 10.0,
];

/// The usual buckets, and then ever longer ones until they pass so many seconds.
#[derive(Clone, Debug)]
struct BucketsPast(f64);

impl MetricConstructor<Histogram> for BucketsPast {
    fn new_metric(&self) -> Histogram {
        let mut buckets = LATENCY_BUCKETS.to_vec();
        while let Some(&last) = buckets.last().filter(|&&last| last <= self.0) {
            buckets.push(2.0 * last);
        }
        Histogram::new(buckets)
    }
}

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
    latency: Family<RouteLabel, Histogram, BucketsPast>,
    errors: Family<Label, Counter>,
    item_errors: Family<Label, Counter>,
    outcomes: [Counter; Conclusion::ALL.len()],
    states_explored: Counter,
    queue_depth: Family<Label, Gauge>,
    busy_workers: Family<Label, Gauge>,
    workers: Family<Label, Gauge>,
    inflight_bytes: Gauge,
    pub dropped_log_lines: Counter,
    pub token_file_broken: Gauge,
}

impl Metrics {
    /// `registry` may already have an extension's.
    pub fn new(mut registry: Registry, longest_deadline_ms: u64) -> Self {
        let ours = registry.sub_registry_with_prefix("marble");
        let build: Family<Label, Gauge> =
            add(ours, "build_info", "Always 1, with the version as a label");
        build.get_or_create(&[("version", VERSION)]).set(1);
        let latency = Family::new_with_constructor(BucketsPast(longest_deadline_ms as f64 / 1e3));
        ours.register(
            "request_duration_seconds",
            "Time from the headers to the reply",
            latency.clone(),
        );
        let outcomes: Family<Label, Counter> = add(
            ours,
            "outcomes",
            "Boards solved or verified, by how they came out",
        );
        Self {
            requests: add(
                ours,
                "requests",
                "Requests by route and status; 499 is a client that left",
            ),
            latency,
            errors: by_code(ours, "errors", "Failed requests by error code"),
            item_errors: by_code(
                ours,
                "batch_item_errors",
                "Failed items of batches by error code",
            ),
            outcomes: Conclusion::ALL.map(|conclusion| {
                outcomes.get_or_create_owned(&[("outcome", conclusion.as_str())])
            }),
            states_explored: add(
                ours,
                "states_explored",
                "States explored by finished searches",
            ),
            queue_depth: add(ours, "queue_depth", "Jobs waiting for a worker"),
            busy_workers: add(ours, "busy_workers", "Workers that have a job"),
            workers: add(ours, "workers", "Workers that are alive"),
            inflight_bytes: add(
                ours,
                "inflight_bytes",
                "Memory held by the requests in flight",
            ),
            dropped_log_lines: add(
                ours,
                "dropped_log_lines",
                "Log lines dropped because nobody read them",
            ),
            token_file_broken: add(
                ours,
                "token_file_broken",
                "1 while the token file cannot be used, and the old tokens stay",
            ),
            registry,
        }
    }

    pub fn observe(
        &self,
        route: &str,
        status: u16,
        code: Option<ErrorCode>,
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
            self.errors.get_or_create(&[("code", code.into())]).inc();
        }
        for (code, count) in usage.failed_items() {
            self.item_errors
                .get_or_create(&[("code", code.into())])
                .inc_by(count);
        }
        self.states_explored.inc_by(usage.states_explored());
        for (counter, count) in self.outcomes.iter().zip(usage.conclusions()) {
            if count > 0 {
                counter.inc_by(count);
            }
        }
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

fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    registry.register(name, help, metric.clone());
    metric
}

/// Each count starts at 0, since Prometheus's `increase` misses the first burst of one that did not exist.
fn by_code(registry: &mut Registry, name: &str, help: &str) -> Family<Label, Counter> {
    let counts: Family<Label, Counter> = add(registry, name, help);
    for &code in ErrorCode::VARIANTS
        .iter()
        .filter(|&&code| code != ErrorCode::ClientLeft)
    {
        counts.get_or_create_owned(&[("code", code.into())]);
    }
    counts
}
