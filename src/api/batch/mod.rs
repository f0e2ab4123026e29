//! Runs a batch: many requests of one kind in one body. The items are shared among idle workers, the
//! results come back in order, and a bad item gets an error of its own.

mod id;
mod item;
mod items;
mod reader;

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, mpsc};

use parking_lot::Mutex;

pub use item::Item;
#[cfg(test)]
pub use item::ItemError;

use super::reply_writer::ReplyWriter;
use super::{ApiError, Operation, Request, RequestBudget, Setting, Usage};
use crate::locale::Locale;
use items::into_text;
use reader::{Chunk, Reader};

pub fn answer<O: Operation>(request: Request, budget: &RequestBudget) -> Result<Vec<u8>, ApiError> {
    let text = into_text(request.body, budget)?;
    // Each item has a brace, and so has the body. This thread takes the first item.
    let later_items = text.matches('{').skip(2);
    let helpers = later_items.take(budget.worker.idle_peers()).count();
    let (sender, finished) = mpsc::channel();
    let batch = Arc::new(Batch {
        reader: Mutex::new(Reader::new(&text, &request.query, helpers + 1)),
        text,
        query: request.query,
        usage: budget.usage.clone(),
        locale: budget.locale,
        sender,
    });
    for _ in 0..helpers {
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
    let mut next = 0;
    loop {
        let message = match finished.try_recv() {
            Ok(message) => message,
            Err(_) if batch.run_next_chunk::<O>(budget) => continue,
            Err(_) if next < batch.reader.lock().chunks => {
                let mut message = None;
                budget
                    .worker
                    .block_on(&mut || message = finished.recv().ok());
                message.ok_or(ApiError::Internal)?
            }
            // A helper may just have found the end of the body at fault.
            Err(_) => match finished.try_recv() {
                Ok(message) => message,
                Err(_) => break,
            },
        };
        let (number, results) = message?;
        early.insert(number, results);
        while let Some(results) = early.remove(&next) {
            reply.extend_from_slice(&results);
            next += 1;
        }
    }
    reply.extend_from_slice(closing);
    Ok(reply)
}

struct Batch {
    text: String,
    query: String,
    reader: Mutex<Reader>,
    usage: Arc<Usage>,
    locale: Locale,
    /// For each chunk's number and results, or what fails the whole batch.
    sender: mpsc::Sender<Result<(usize, Vec<u8>), ApiError>>,
}

impl Batch {
    /// Tells whether there was a chunk left, and its result is still wanted.
    fn run_next_chunk<O: Operation>(&self, budget: &RequestBudget) -> bool {
        let mut reader = self.reader.lock();
        let (number, chunk) =
            match unless_it_panics(|| reader.next::<O>(&self.text, &self.query, budget)) {
                Ok(Some(next)) => next,
                Ok(None) => return false,
                // Under the lock, so that whoever finds nothing left also finds this.
                Err(error) => return self.sender.send(Err(error)).is_ok(),
            };
        drop(reader);

        let results = unless_it_panics(|| match chunk {
            Chunk::Parsed(items) => run_items(items, number, budget),
            Chunk::Unparsed(ranges) => {
                let items = ranges
                    .into_iter()
                    .map(|range| Item::<O>::parse(&self.text[range]));
                run_items(items, number, budget)
            }
        });
        self.sender
            .send(results.map(|results| (number, results)))
            .is_ok()
    }
}

/// The panic hook logs the cause.
fn unless_it_panics<T>(work: impl FnOnce() -> Result<T, ApiError>) -> Result<T, ApiError> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or(Err(ApiError::Internal))
}

fn run_items<'a, O: Operation>(
    items: impl IntoIterator<Item = Item<'a, O>>,
    chunk_number: usize,
    budget: &RequestBudget,
) -> Result<Vec<u8>, ApiError> {
    let mut writer = ReplyWriter::new(budget);
    for (place, item) in items.into_iter().enumerate() {
        budget.check()?;
        if (chunk_number, place) != (0, 0) {
            writer.comma();
        }
        let Err(error) = item.write_result(budget, &mut writer) else {
            continue;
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
        writer.json(&item.failure(&error, budget.locale))?;
    }
    writer.finish()
}
