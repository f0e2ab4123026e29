//! Hands out a batch's items in chunks, to whichever thread asks next.
//!
//! Finding where a light item ends costs a fifth as much as answering it, so such items are parsed as they
//! are met. At the first heavy item, or anything unexpected, the whole body is checked and split instead. So
//! no long work is done for a batch that will be refused.

use std::ops::Range;

use super::Item;
use super::items::split;
use crate::api::json::skip_space;
use crate::api::{ApiError, Operation, RequestBudget};

/// Enough items to make handing them out free, and few enough to keep the threads evenly loaded.
const MAX_CHUNK_ITEMS: usize = 128;
const CHUNKS_PER_THREAD: usize = 8;

pub enum Chunk<'a, O> {
    Parsed(Vec<Item<'a, O>>),
    /// Where each item stands in the body.
    Unparsed(Vec<Range<usize>>),
}

pub struct Reader {
    threads: usize,
    progress: Progress,
    parsed_items: usize,
    /// How many chunks are known of so far.
    pub chunks: usize,
}

enum Progress {
    /// The next item should begin at this byte.
    Parsing(usize),
    MustSplit,
    /// The chunks that are left, with their numbers. The last is next.
    Split(Vec<(usize, Vec<Range<usize>>)>),
}

impl Reader {
    pub fn new(text: &str, query: &str, threads: usize) -> Self {
        let first = after(text, &["{", "\"items\"", ":", "["]).filter(|_| query.is_empty());
        Self {
            threads,
            progress: first.map_or(Progress::MustSplit, |rest| {
                Progress::Parsing(text.len() - rest.len())
            }),
            parsed_items: 0,
            chunks: 0,
        }
    }

    /// The next chunk with its number, or `None` when all are handed out. An error is the whole batch's.
    pub fn next<'a, O: Operation>(
        &mut self,
        text: &'a str,
        query: &str,
        budget: &RequestBudget,
    ) -> Result<Option<(usize, Chunk<'a, O>)>, ApiError> {
        let items = self.parse_some(text, budget.limits.max_batch_items);
        if !items.is_empty() {
            self.chunks += 1;
            return Ok(Some((self.chunks - 1, Chunk::Parsed(items))));
        }
        if let Progress::MustSplit = self.progress {
            // After an error, there is nothing more to hand out.
            self.progress = Progress::Split(Vec::new());
            let ranges = split(text, query, budget)?;
            self.progress = Progress::Split(self.in_chunks::<O>(&ranges[self.parsed_items..]));
        }
        Ok(match &mut self.progress {
            Progress::Split(left) => left
                .pop()
                .map(|(number, ranges)| (number, Chunk::Unparsed(ranges))),
            _ => None,
        })
    }

    /// The chunks start small, so that a short batch is shared too.
    fn parse_some<'a, O: Operation>(
        &mut self,
        text: &'a str,
        max_items: usize,
    ) -> Vec<Item<'a, O>> {
        let wanted = (self.parsed_items / CHUNKS_PER_THREAD).clamp(1, MAX_CHUNK_ITEMS);
        let mut items = Vec::with_capacity(wanted);
        while items.len() < wanted
            && let Progress::Parsing(start) = self.progress
        {
            self.progress = Progress::MustSplit;
            let Some((item, length)) = Item::<O>::leading(&text[start..]) else {
                break;
            };
            if self.parsed_items == max_items || !item.request.as_ref().ok().is_none_or(O::is_light)
            {
                break;
            }
            items.push(item);
            self.parsed_items += 1;

            let rest = &text[start + length..];
            if let Some(rest) = after(rest, &[","]) {
                self.progress = Progress::Parsing(text.len() - rest.len());
            } else if after(rest, &["]", "}"]) == Some("") {
                self.progress = Progress::Split(Vec::new());
            }
        }
        items
    }

    fn in_chunks<O: Operation>(
        &mut self,
        ranges: &[Range<usize>],
    ) -> Vec<(usize, Vec<Range<usize>>)> {
        let size = match O::SHARES_SLOW_SETUP {
            true => 1,
            false => (ranges.len() / (CHUNKS_PER_THREAD * self.threads)).clamp(1, MAX_CHUNK_ITEMS),
        };
        let mut chunks: Vec<_> = (self.chunks..)
            .zip(ranges.chunks(size).map(<[_]>::to_vec))
            .collect();
        self.chunks += chunks.len();
        match O::SHARES_SLOW_SETUP {
            true => fastrand::Rng::with_seed(0).shuffle(&mut chunks),
            false => chunks.reverse(),
        }
        chunks
    }
}

/// What follows these tokens and the white space around them, if the text begins with them.
fn after<'a>(text: &'a str, tokens: &[&str]) -> Option<&'a str> {
    let skip = |rest: &'a str, token: &&str| Some(skip_space(rest.strip_prefix(token)?));
    tokens.iter().try_fold(skip_space(text), skip)
}
