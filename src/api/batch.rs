//! Any operation, many times in one request: in order, with per-item errors, on several threads.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak, mpsc};

use serde::de::{SeqAccess, Visitor};
use serde::{Deserializer, Serialize};
use serde_json::value::RawValue;

use super::fields::{self, Fields};
use super::output::Output;
use super::values::FieldValue;
use super::{ApiError, ErrorBody, Operation, Request, Work};
use crate::puzzle::read::decode;

/// Enough items to make handing them out free, and few enough to keep the threads evenly loaded.
const MAX_CHUNK_ITEMS: usize = 128;

/// Other threads that may help with a batch when they are free.
pub trait Helpers {
    fn count(&self) -> usize;

    fn offer(&self, task: Box<dyn FnOnce() + Send>);
}

pub fn answer<O: Operation + 'static>(
    request: Request,
    work: &Arc<Work>,
    helpers: &dyn Helpers,
) -> Result<Vec<u8>, ApiError> {
    let text = into_text(request.body, work)?;
    let items = split(&text, &request.query, work)?;
    let chunk_items = (items.len() / (8 * (helpers.count() + 1))).clamp(1, MAX_CHUNK_ITEMS);
    let chunks = items.len().div_ceil(chunk_items);
    let (sender, finished) = mpsc::channel();
    let batch = Arc::new(Batch {
        text,
        items,
        chunk_items,
        next_chunk: AtomicUsize::new(0),
        work: work.clone(),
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
    let (opening, closing) = (br#"{"results":["#, b"]}");
    work.hold_reply(opening.len() + closing.len())?;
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
                Err(_) => finished.recv().map_err(|_| ApiError::Internal)?,
            };
            early.insert(finished_index, chunk?);
        };
        reply.extend_from_slice(&chunk);
    }
    reply.extend_from_slice(closing);
    Ok(reply)
}

fn into_text(mut body: Vec<u8>, work: &Work) -> Result<String, ApiError> {
    let bom = match decode(&body) {
        Cow::Borrowed(text) => body.len() - text.len(),
        Cow::Owned(text) => {
            return work
                .hold(text.len().saturating_sub(body.len()))
                .map(|()| text);
        }
    };
    body.drain(..bom);
    String::from_utf8(body).map_err(|_| ApiError::Internal)
}

/// Where each item stands in `text`.
fn split(text: &str, query: &str, work: &Work) -> Result<Vec<Range<usize>>, ApiError> {
    let Items(items) = Fields::of_body(text, query, &["items"])?.required("items")?;
    let splitter = Splitter {
        text,
        max_items: work.limits.max_batch_items,
    };
    let ranges = serde_json::Deserializer::from_str(items.get()).deserialize_seq(splitter);
    let ranges = ranges.map_err(|_| work.limits.too_many("the number of items"))?;
    work.hold(size_of_val(&ranges[..]))?;
    Ok(ranges)
}

struct Items<'a>(&'a RawValue);

impl<'a> FieldValue<'a> for Items<'a> {
    const EXPECTED: &'static str = "an array of requests";

    fn parse(raw: &'a RawValue) -> Option<Self> {
        raw.get().starts_with('[').then_some(Self(raw))
    }
}

/// Its input is known to be a valid array, so it fails only on too many items.
struct Splitter<'a> {
    text: &'a str,
    max_items: usize,
}

impl<'a> Visitor<'a> for Splitter<'a> {
    type Value = Vec<Range<usize>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Items::EXPECTED)
    }

    fn visit_seq<S: SeqAccess<'a>>(self, mut items: S) -> Result<Self::Value, S::Error> {
        let mut ranges = Vec::new();
        while let Some(item) = items.next_element::<&RawValue>()? {
            if ranges.len() == self.max_items {
                return Err(serde::de::Error::custom("too many items"));
            }
            let start = item.get().as_ptr().addr() - self.text.as_ptr().addr();
            ranges.push(start..start + item.get().len());
        }
        Ok(ranges)
    }
}

struct Batch {
    text: String,
    items: Vec<Range<usize>>,
    chunk_items: usize,
    next_chunk: AtomicUsize,
    work: Arc<Work>,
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
            let mut output = Output::new(&self.work);
            for (place, item) in items.iter().enumerate() {
                self.work.check()?;
                output.raw(if (index, place) == (0, 0) { "" } else { "," });
                run_item::<O>(&self.text[item.clone()], &self.work, &mut output)?;
            }
            output.finish()
        }));
        self.sender
            .send((index, chunk.unwrap_or(Err(ApiError::Internal))))
            .is_ok()
    }
}

fn run_item<O: Operation>(
    item: &str,
    work: &Work,
    output: &mut Output<'_>,
) -> Result<(), ApiError> {
    let (raw_id, fields) = Fields::of_item(item, O::FIELDS);
    let checked_id = raw_id
        .map(|raw| fields::parse::<Id<'_>>("id", raw))
        .transpose();
    let id = checked_id
        .as_ref()
        .ok()
        .and_then(|id| id.as_ref().map(|id| id.0));
    let error = match checked_id
        .and(fields)
        .and_then(|fields| O::from_fields(&fields, &work.limits))
    {
        Ok(operation) => match operation.run(work) {
            Ok(body) => return output.json(&WithId { id, body }),
            Err(error) => error,
        },
        Err(error) => error,
    };
    // What is not the item's own fault fails the whole request, so that a 200 hides nothing a retry would mend.
    if error.status() >= 500 {
        return Err(error);
    }
    output.json(&WithId {
        id,
        body: ItemError {
            error: error.body(None),
        },
    })
}

/// Echoed as it was written, so that no long integer loses digits.
struct Id<'a>(&'a RawValue);

impl<'a> FieldValue<'a> for Id<'a> {
    const EXPECTED: &'static str = "a string or an integer";

    fn parse(raw: &'a RawValue) -> Option<Self> {
        let is_id = raw.get().starts_with('"')
            || raw
                .get()
                .parse::<f64>()
                .is_ok_and(|number| number.fract() == 0.0);
        is_id.then_some(Self(raw))
    }
}

#[derive(Serialize)]
struct WithId<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    body: T,
}

/// An item that was at fault itself.
#[derive(Serialize, utoipa::ToSchema)]
pub struct ItemError<'a> {
    error: ErrorBody<'a>,
}
