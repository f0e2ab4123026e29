//! Answers JSON requests on all cores. They are read and answered as the items of a batch are.

use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::sync::RwLock;

use super::in_order::map_in_order;
use super::lines::{Chunks, MAX_REQUEST_BYTES, RequestText};
use super::{Answerer, messages, write_failure};
use crate::api::batch::Item;
use crate::api::{ApiError, Operation, RequestBudget, json};
use crate::cli::budget::max_search_bytes;
use crate::cli::failure::{Failure, warn};
use crate::locale::Locale;
use crate::machine::cpus;

pub fn answer_all(
    answerer: &impl Answerer,
    input: impl Read + Send + 'static,
) -> Result<ExitCode, Failure> {
    let flags = answerer.flags();
    let workers = Workers {
        answerer,
        locale: flags.lang.locale(),
        threads: cpus(),
        max_search_bytes: max_search_bytes(),
        memory: RwLock::new(()),
    };
    let mut out = io::stdout().lock();
    let mut exit_code = 0;
    let answer = |chunk: io::Result<Vec<RequestText>>| workers.answer_all(&chunk?);
    let print = |answers: io::Result<Answers>| {
        let answers = answers.map_err(|error| flags.input.unreadable(&error))?;
        let printed = out.write_all(&answers.output).and_then(|()| out.flush());
        for (line, message) in answers.warnings {
            exit_code = 1;
            warn(format_args!(
                "{}, line {line}: {message}",
                flags.input.name()
            ));
        }
        printed.map_err(|error| Failure::of_output_after(error, exit_code))
    };
    map_in_order(Chunks::new(input), workers.threads, answer, print)?;
    Ok(exit_code.into())
}

#[derive(Default)]
struct Answers {
    output: Vec<u8>,
    /// For stderr, each with its request's line.
    warnings: Vec<(usize, String)>,
}

struct Workers<'a, A> {
    answerer: &'a A,
    locale: Locale,
    threads: usize,
    /// For all the threads together.
    max_search_bytes: usize,
    /// Held for reading by a search within its thread's share, and for writing by one that needs it all.
    memory: RwLock<()>,
}

impl<A: Answerer> Workers<'_, A> {
    fn answer_all(&self, requests: &[RequestText]) -> io::Result<Answers> {
        let share = RequestBudget::for_command(self.max_search_bytes / self.threads);
        let mut answers = Answers::default();
        for &RequestText { line, ref bytes } in requests {
            let text = match bytes {
                Some(bytes) => json::text(bytes, line),
                None => Err(ApiError::InvalidRequest(format!(
                    "the request is over the limit of {MAX_REQUEST_BYTES} bytes"
                ))),
            };
            let mut item = match &text {
                Ok(text) => Item::read(text, line),
                Err(error) => Item::unreadable(error.clone()),
            };
            if let Ok(request) = &mut item.request {
                self.answerer.fill_in(request);
            }

            if let Err(error) = self.answer_within_memory(&item, &share, &mut answers.output) {
                let failure = item.failure(&error, self.locale);
                write_failure(self.answerer.flags(), &failure, &mut answers.output)?;
                let messages = messages(&error, self.locale).into_iter();
                answers
                    .warnings
                    .extend(messages.map(|(_, message)| (line, message)));
            }
        }
        Ok(answers)
    }

    /// A search that outgrows its share runs again alone, so that no answer depends on the number of cores.
    fn answer_within_memory(
        &self,
        item: &Item<'_, A::Request>,
        share: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        let needs_memory = item
            .request
            .as_ref()
            .is_ok_and(|request| !request.is_quick());
        let sharing = needs_memory.then(|| self.memory.read());
        let result = self.answer(item, share, out);
        drop(sharing);

        if self.threads > 1 && matches!(result, Err(ApiError::SearchTooLarge(_))) {
            let _alone = self.memory.write();
            return self.answer(
                item,
                &RequestBudget::for_command(self.max_search_bytes),
                out,
            );
        }
        result
    }

    fn answer(
        &self,
        item: &Item<'_, A::Request>,
        budget: &RequestBudget,
        out: &mut Vec<u8>,
    ) -> Result<(), ApiError> {
        if self.answerer.flags().json {
            out.extend_from_slice(&item.answer(budget)?);
            out.push(b'\n');
            return Ok(());
        }
        let request = item.request.as_ref().map_err(Clone::clone)?;
        self.answerer.text(request, budget, out)
    }
}
