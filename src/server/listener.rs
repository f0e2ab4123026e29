//! Accepts connections up to a cap, and drains them on SIGTERM.
//!
//! `axum::serve` is not used: it sets no time limit, so a silent client would be held for ever.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::Router;
use tokio::sync::{Semaphore, oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout_at};

use super::address::Listeners;
use super::connection::{self, Admission};
use super::{App, VERSION};
use crate::text::printable;

/// Connections past the cap that may be open at once, to be told so or to have a probe answered.
const SPARE_CONNECTIONS: usize = 32;
/// How long such a connection is safe from being closed to make room for a newer one.
const SPARE_GRACE: Duration = Duration::from_millis(25);
/// Descriptors kept for the log, the runtime and the span exporter.
const OTHER_DESCRIPTORS: usize = 24;

/// Returns once drained, with the time by which the process should be gone.
pub async fn serve(
    app: Arc<App>,
    router: Router,
    unknown_variables: &[String],
) -> io::Result<std::time::Instant> {
    let told_to_stop = stop_signal()?;

    let host = &app.settings.address.host;
    let port = app.settings.address.port().map_err(io::Error::other)?;
    let listener = Listeners::bind(host, port).map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot listen on {host}:{port} (--host, --port): {error}"),
        )
    })?;
    let max_connections = connection_cap(app.settings.max_connections);
    let addresses = listener.addresses()?;
    let address = addresses[0];
    let workers = app.settings.workers();
    tracing::info!(%address, ?addresses, workers, max_connections, version = VERSION, "listening");
    for name in unknown_variables {
        tracing::warn!(
            variable = printable(name, 80),
            "this variable is no setting, and is ignored"
        );
    }

    if let Some(token) = &app.new_token {
        tell_token(token, address);
    }

    let permits = Arc::new(Semaphore::new(max_connections));
    let (drain, draining) = watch::channel(());
    // It goes on accepting during the drain, so that probes see `/readyz` fail.
    let (close, closed) = oneshot::channel();
    let accepting = tokio::spawn(accept(
        listener,
        app.clone(),
        router,
        permits.clone(),
        draining,
        closed,
    ));
    told_to_stop.await;

    let drain_time = Duration::from_millis(app.settings.drain_ms);
    let deadline = Instant::now() + drain_time;
    let margin = (drain_time / 20).min(Duration::from_millis(200));
    tracing::info!(drain_ms = app.settings.drain_ms, "draining");
    app.draining.store(true, Relaxed);
    drain.send_replace(());
    let all_closed = || permits.acquire_many(max_connections as u32);
    if timeout_at(deadline - 3 * margin, all_closed())
        .await
        .is_err()
    {
        tracing::warn!("the drain time is nearly up; stopping unfinished work");
        app.closing.store(true, Relaxed);
        _ = timeout_at(deadline - 2 * margin, all_closed()).await;
    }
    // Whoever has just connected gets a clean refusal, and later ones find the port closed.
    drop(close);
    _ = timeout_at((Instant::now() + margin).min(deadline - margin), accepting).await;
    Ok((deadline - margin).into_std())
}

/// On stderr and not in the log, which others may read.
fn tell_token(token: &str, address: SocketAddr) {
    let link = match address.ip().is_unspecified() {
        true => format!("http://localhost:{}", address.port()),
        false => format!("http://{address}"),
    };
    _ = writeln!(
        io::stderr(),
        "marble-escape: running code needs a token, so one was made. Open {link}/#token={token}"
    );
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}

/// Raises the descriptor limit as far as allowed, and stays below it: at the limit even probes would hang.
fn connection_cap(wanted: usize) -> usize {
    let limit = crate::machine::raise_descriptor_limit();
    let room = limit.saturating_sub(SPARE_CONNECTIONS + OTHER_DESCRIPTORS);
    wanted.min(room).max(1)
}

async fn accept(
    mut listener: Listeners,
    app: Arc<App>,
    router: Router,
    permits: Arc<Semaphore>,
    draining: watch::Receiver<()>,
    mut closed: oneshot::Receiver<()>,
) {
    let mut spares: VecDeque<(Instant, JoinHandle<()>)> = VecDeque::new();
    loop {
        let accepted = tokio::select! {
            biased;
            accepted = listener.accept() => accepted,
            _ = &mut closed => break,
        };
        let stream = match accepted {
            Ok(stream) => stream,
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                sleep(Duration::from_millis(50)).await;
                continue;
            }
        };
        let serve = |admission| connection::serve(stream, app.clone(), router.clone(), admission);
        let refusal = if app.draining.load(Relaxed) {
            "the server is shutting down"
        } else if let Ok(permit) = permits.clone().try_acquire_owned() {
            tokio::spawn(serve(Admission::Full {
                _permit: permit,
                draining: draining.clone(),
            }));
            continue;
        } else {
            "too many connections are open (max-connections)"
        };
        spares.retain(|(_, task)| !task.is_finished());
        spares.push_back((
            Instant::now(),
            tokio::spawn(serve(Admission::ProbesOnly(refusal))),
        ));
        if spares.len() >= SPARE_CONNECTIONS
            && let Some((opened, mut oldest)) = spares.pop_front()
            && timeout_at(opened + SPARE_GRACE, &mut oldest).await.is_err()
        {
            oldest.abort();
            _ = oldest.await;
        }
    }

    drop(listener);
    for (_, task) in spares {
        _ = task.await;
    }
}
