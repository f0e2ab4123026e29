//! Runs a batch: many requests of one kind in one body. The items are shared among idle workers, the
//! results come back in order, and a bad item gets an error of its own.

mod id;
mod item;
mod items;

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

pub use item::Item;
#[cfg(test)]
pub use item::ItemError;

use super::reply_writer::ReplyWriter;
use super::{ApiError, Operation, Request, RequestBudget, Setting, Usage};
use crate::locale::Locale;
use items::{into_text, split};

/// Enough items to make handing them out free, and few enough to keep the threads evenly loaded.
const MAX_CHUNK_ITEMS: usize = 128;

pub fn answer<O: Operation>(request: Request, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
    let text = into_text(request.body, budget)?;
    let items = split(&text, &request.query, budget)?;
    let helpers = budget.worker.idle_peers();
    let max_chunk_items = if O::SHARES_SLOW_SETUP {
        1
    } else {
        MAX_CHUNK_ITEMS
    };
    let chunk_items = (items.len() / (8 * (helpers + 1))).clamp(1, max_chunk_items);
    let chunks = items.len().div_ceil(chunk_items);
    let mut order: Vec<_> = (0..chunks).collect();
    if O::SHARES_SLOW_SETUP {
        fastrand::Rng::with_seed(0).shuffle(&mut order);
    }
    let (sender, finished) = mpsc::channel();
    let batch = Arc::new(Batch {
        text,
        items,
        chunk_items,
        order,
        next_chunk: AtomicUsize::new(0),
        usage: budget.usage.clone(),
        locale: budget.locale,
        sender,
    });
    for _ in 0..helpers.min(chunks.saturating_sub(1)) {
        // Weak, so that an offer still in the queue does not keep a finished batch in memory.
        let batch = Arc::downgrade(&batch);
        budget.worker.offer(Box::new(move |worker| {
            if let Some(batch) = batch.upgrade() {
                let budget = RequestBudget::new(batch.usage.clone(), batch.locale, worker);
                while batch.run_next_chunk::<O>(&budget) {}
            }
        }));
    }

    // This thread works too, so it only ever waits for chunks that a helper has already begun.
    let opening = br#"{"results":["#;
    let closing = b"]}";
    budget.usage.hold_reply(opening.len() + closing.len())?;
    let mut reply = opening.to_vec();
    let mut early = BTreeMap::new();
    for index in 0..chunks {
        let chunk = loop {
            if let Some(chunk) = early.remove(&index) {
                break chunk;
            }
            let (finished_index, chunk) = match finished.try_recv() {
                Ok(message) => message,
                Err(_) if batch.run_next_chunk::<O>(budget) => continue,
                Err(_) => {
                    let mut message = None;
                    budget
                        .worker
                        .block_on(&mut || message = finished.recv().ok());
                    message.ok_or(ApiError::Internal)?
                }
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
    /// The order in which the chunks are begun.
    order: Vec<usize>,
    next_chunk: AtomicUsize,
    usage: Arc<Usage>,
    locale: Locale,
    sender: mpsc::Sender<(usize, Result<Vec<u8>, ApiError>)>,
}

impl Batch {
    /// Tells whether there was a chunk left, and its result is still wanted.
    fn run_next_chunk<O: Operation>(&self, budget: &RequestBudget) -> bool {
        let Some(&index) = self.order.get(self.next_chunk.fetch_add(1, Relaxed)) else {
            return false;
        };
        let Some(items) = self.items.chunks(self.chunk_items).nth(index) else {
            return false;
        };
        let chunk = catch_unwind(AssertUnwindSafe(|| {
            let mut writer = ReplyWriter::new(budget);
            for (place, item) in items.iter().enumerate() {
                budget.check()?;
                if (index, place) != (0, 0) {
                    writer.comma();
                }
                run_item::<O>(&self.text[item.clone()], budget, &mut writer)?;
            }
            writer.finish()
        }));
        self.sender
            .send((index, chunk.unwrap_or(Err(ApiError::Internal))))
            .is_ok()
    }
}

fn run_item<O: Operation>(
    valid_json: &str,
    budget: &RequestBudget,
    writer: &mut ReplyWriter<'_>,
) -> Result<(), ApiError> {
    let item = Item::<O>::parse(valid_json);
    let Err(error) = item.write_result(budget, writer) else {
        return Ok(());
    };

    // What is not the item's own fault fails the whole request, so that a 200 hides nothing a retry would mend.
    let is_over_reply_limit = matches!(
        error,
        ApiError::LimitExceeded {
            setting: Setting::ReplyBytes,
            ..
        }
    );
    if error.status() >= 499 || is_over_reply_limit {
        return Err(error);
    }
    budget.usage.record_failed_item(error.code());
    writer.json(&item.failure(&error, budget.locale))
}
