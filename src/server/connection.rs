//! Serves one connection, with a time limit on everything that the client controls.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::{AsyncReadExt, copy, sink};
use tokio::net::TcpStream;
use tokio::sync::{OwnedSemaphorePermit, watch};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutWriter;
use tower::ServiceExt;

use super::App;
use super::context::Client;
use super::socket::{Phase, SharedPhase, Socket};

/// Bounds the headers, and what an open connection can make us hold.
const MAX_BUFFER_BYTES: usize = 64 * 1024;
const MAX_DISCARDED_BYTES: u64 = 1 << 30;

/// A connection that looks idle when the drain begins may have a request on its way. It stays open
/// this long, and the reply to that request tells the client to close.
const LAST_CALL: Duration = Duration::from_millis(500);

pub enum Admission {
    Full {
        _permit: OwnedSemaphorePermit,
        draining: watch::Receiver<()>,
    },
    /// One request, and work is refused for this reason.
    ProbesOnly(&'static str),
}

pub async fn serve(mut stream: TcpStream, app: Arc<App>, router: Router, mut admission: Admission) {
    _ = stream.set_nodelay(true);
    let read_timeout = app.settings.read_timeout();
    let refusal = match admission {
        Admission::Full { .. } => None,
        Admission::ProbesOnly(reason) => Some(reason),
    };
    let client = Arc::new(Client {
        phase: SharedPhase::default(),
        refusal,
        has_unread_body: AtomicBool::new(false),
    });
    let service = service_fn(|mut request: hyper::Request<_>| {
        client.phase.store(Phase::QuickWork);
        request.extensions_mut().insert(client.clone());
        async {
            let response = router.clone().oneshot(request).await;
            client.phase.store(Phase::Idle);
            response
        }
    });
    {
        let idle_timeout = Duration::from_millis(app.settings.idle_timeout_ms);
        let socket = Socket::new(
            &mut stream,
            client.phase.clone(),
            read_timeout,
            idle_timeout,
        );
        let mut writer = pin!(TimeoutWriter::new(socket));
        writer.as_mut().set_timeout_pinned(Some(read_timeout));
        let mut connection = pin!(
            http1::Builder::new()
                .header_read_timeout(None)
                .max_buf_size(MAX_BUFFER_BYTES)
                .keep_alive(refusal.is_none())
                .serve_connection(TokioIo::new(writer), service)
        );
        let drain_began = async {
            match &mut admission {
                Admission::Full { draining, .. } => _ = draining.changed().await,
                Admission::ProbesOnly(_) => std::future::pending().await,
            }
            let drain_time = Duration::from_millis(app.settings.drain_ms);
            sleep(LAST_CALL.min(drain_time / 4)).await;
        };
        let result = tokio::select! {
            biased;
            result = connection.as_mut() => result,
            () = drain_began => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };
        if let Err(error) = result {
            // hyper has refused it, and the rest of a long URL may still be on its way.
            client
                .has_unread_body
                .fetch_or(error.is_parse_too_large(), Relaxed);
            tracing::debug!(%error, "connection ended");
        }
    }
    if client.has_unread_body.load(Relaxed) {
        discard_upload(stream, read_timeout).await;
    }
}

/// Closing on unread input resets the connection, and a client that is still sending never sees our reply.
async fn discard_upload(stream: TcpStream, time_limit: Duration) {
    _ = timeout(
        time_limit,
        copy(&mut stream.take(MAX_DISCARDED_BYTES), &mut sink()),
    )
    .await;
}
