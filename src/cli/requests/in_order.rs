//! Works on a stream with several threads, and hands the results on in order, in bounded memory.

use std::thread;

use crossbeam_channel::{Sender, bounded, unbounded};

/// How far the reader may be ahead of the writer.
const ITEMS_PER_THREAD: usize = 2;

/// Stops at the first error of `consume`.
pub fn map_in_order<T: Send + 'static, R: Send + 'static, E>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    consume: impl FnMut(R) -> Result<(), E>,
) -> Result<(), E> {
    let (queue, jobs) = unbounded::<(T, Sender<R>)>();
    let (promise, promised) = bounded(ITEMS_PER_THREAD * threads);
    // Never joined: after an error it may still be waiting for input that does not come.
    thread::spawn(move || {
        for item in items {
            let (deliver, result) = bounded(1);
            if promise.send(result).is_err() || queue.send((item, deliver)).is_err() {
                break;
            }
        }
    });

    let (finish, finished) = bounded::<()>(0);
    let work_until_finished = || {
        loop {
            let job = crossbeam_channel::select_biased! {
                recv(finished) -> _ => None,
                recv(jobs) -> job => job.ok(),
            };
            let Some((item, deliver)) = job else { break };
            _ = deliver.send(work(item));
        }
    };
    thread::scope(|scope| {
        let _finish_when_dropped = finish;
        for _ in 0..threads {
            scope.spawn(work_until_finished);
        }
        // A result is missing only if its thread panicked, which the scope then passes on.
        let mut results = promised.iter().map_while(|result| result.recv().ok());
        results.try_for_each(consume)
    })
}
