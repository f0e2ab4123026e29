//! Any operation, many times in one request: in order, with per-item errors, on several threads.

mod items;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak, mpsc};

#[cfg(test)]
pub use items::ItemError;

use super::output::Output;
use super::{ApiError, Operation, Request, RequestBudget};
use items::{into_text, run_item, split};

/// Enough items to make handing them out free, and few enough to keep the threads evenly loaded.
const MAX_CHUNK_ITEMS: usize = 128;

/// Other threads that may help with a batch when they are free.
pub trait Helpers {
    fn count(&self) -> usize;

    fn offer(&self, task: Box<dyn FnOnce() + Send>);
}

pub fn answer<O: Operation + 'static>(
    request: Request,
    budget: &Arc<RequestBudget>,
    helpers: &dyn Helpers,
) -> Result<Vec<u8>, ApiError> {
    let text = into_text(request.body, budget)?;
    let items = split(&text, &request.query, budget)?;
    let chunk_items = (items.len() / (8 * (helpers.count() + 1))).clamp(1, MAX_CHUNK_ITEMS);
    let chunks = items.len().div_ceil(chunk_items);
    let (sender, finished) = mpsc::channel();
    let batch = Arc::new(Batch {
        text,
        items,
        chunk_items,
        next_chunk: AtomicUsize::new(0),
        budget: budget.clone(),
        sender,
    });
    for _ in 0..helpers.count().min(chunks.saturating_sub(1)) {
        // Weak, so that an offer still in the queue does not keep a finished batch in memory.
        let batch = Arc::downgrade(&batch);
        helpers.offer(Box::new(move || {
            while Weak::upgrade(&batch).is_some_and(|batch| batch.run_next_chunk::<O>()) {}
        }));
    }

    // This thread works too, so it only ever waits for chunks that a helper has already begun.
    let opening = br#"{"results":["#;
    let closing = b"]}";
    budget.hold_reply(opening.len() + closing.len())?;
    let mut reply = opening.to_vec();
    let mut early = BTreeMap::new();
    for index in 0..chunks {
        let chunk = loop {
            if let Some(chunk) = early.remove(&index) {
                break chunk;
            }
            let (finished_index, chunk) = match finished.try_recv() {
                Ok(message) => message,
                Err(_) if batch.run_next_chunk::<O>() => continue,
                Err(_) => crate::server::scheduler::fair::stand_aside(|| finished.recv())
                    .map_err(|_| ApiError::Internal)?,
            };
            early.insert(finished_index, chunk?);
        };
        reply.extend_from_slice(&chunk);
    }
    reply.extend_from_slice(closing);
    Ok(reply)
}

struct Batch {
    text: String,
    items: Vec<Range<usize>>,
    chunk_items: usize,
    next_chunk: AtomicUsize,
    budget: Arc<RequestBudget>,
    sender: mpsc::Sender<(usize, Result<Vec<u8>, ApiError>)>,
}

impl Batch {
    /// Tells whether there was a chunk left, and its result is still wanted.
    fn run_next_chunk<O: Operation>(&self) -> bool {
        let index = self.next_chunk.fetch_add(1, Relaxed);
        let Some(items) = self.items.chunks(self.chunk_items).nth(index) else {
            return false;
        };
        let chunk = catch_unwind(AssertUnwindSafe(|| {
            let mut output = Output::new(&self.budget);
            for (place, item) in items.iter().enumerate() {
                self.budget.check()?;
                output.raw(if (index, place) == (0, 0) { "" } else { "," });
                run_item::<O>(&self.text[item.clone()], &self.budget, &mut output)?;
            }
            output.finish()
        }));
        self.sender
            .send((index, chunk.unwrap_or(Err(ApiError::Internal))))
            .is_ok()
    }
}
