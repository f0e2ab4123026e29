//! Shares a few CPUs among many threads, so that short jobs never wait for long ones.
//!
//! A thread works only while its [`Turn`] holds a CPU. A search cannot be interrupted, but it calls
//! [`Turn::checkpoint`] every millisecond or so, and there it yields to any job that has had less
//! CPU time. Past [`LONG`], jobs go in order of arrival instead, so that the oldest finishes rather
//! than all missing their deadlines together.
//!
//! A paused search keeps its memory, so the searches also share a bound on that.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use super::Cancellation;
use crate::api::StopReason;

const SLICE: Duration = Duration::from_millis(2);
const LONG: Duration = Duration::from_secs(1);
/// How soon a waiting thread notices that its job was cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// When memory is short, a search that holds more than this goes by arrival, as a long one does.
const SMALL_SEARCH_BYTES: usize = 2 << 20;
/// Memory is short once this fraction of the bound is held. That is early, because the allocator
/// keeps the blocks that a paused search has outgrown.
const SHORTAGE_DIVISOR: usize = 4;

/// One request's claim on the CPUs, shared by all the threads that work on it.
pub struct Job {
    arrival: Instant,
    used_micros: AtomicU64,
    cancellation: Arc<Cancellation>,
}

impl Job {
    pub fn new(cancellation: Arc<Cancellation>) -> Arc<Self> {
        Arc::new(Self {
            arrival: Instant::now(),
            used_micros: AtomicU64::new(0),
            cancellation,
        })
    }

    /// Lower goes first. The level rises each time that the time used doubles.
    fn rank(&self) -> (u32, Instant) {
        let used = self.used_micros.load(Relaxed).min(LONG.as_micros() as u64);
        let slices = used / SLICE.as_micros() as u64;
        ((slices + 1).ilog2(), self.arrival)
    }
}

pub struct Scheduler {
    pub cpus: usize,
    queue: Mutex<RunQueue>,
    /// The length of the queue, which a working thread reads without a lock.
    waiting: AtomicUsize,
    max_bytes: usize,
    held_bytes: AtomicUsize,
}

struct RunQueue {
    free_cpus: usize,
    waiting: Vec<(Arc<Job>, Thread)>,
}

impl RunQueue {
    fn next(&self) -> Option<usize> {
        (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].0.rank())
    }

    fn index_of(&self, thread: &Thread) -> Option<usize> {
        self.waiting
            .iter()
            .position(|(_, other)| other.id() == thread.id())
    }
}

impl Scheduler {
    /// `max_bytes` is for all the searches together.
    pub fn new(cpus: usize, max_bytes: usize) -> Arc<Self> {
        let queue = RunQueue {
            free_cpus: cpus,
            waiting: Vec::new(),
        };
        Arc::new(Self {
            cpus,
            queue: Mutex::new(queue),
            waiting: AtomicUsize::new(0),
            max_bytes,
            held_bytes: AtomicUsize::new(0),
        })
    }

    pub fn busy(&self) -> usize {
        self.cpus - self.queue.lock().free_cpus
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Blocks until this thread has a CPU, or its job is cancelled.
    pub fn wait_for_turn(self: &Arc<Self>, job: Arc<Job>) -> Turn {
        Turn {
            running_since: self.acquire_cpu(&job).then(Instant::now),
            scheduler: self.clone(),
            job,
            held_bytes: 0,
        }
    }

    /// A cancelled job goes on without a CPU, since all that it will do is stop.
    fn acquire_cpu(&self, job: &Arc<Job>) -> bool {
        let mut queue = self.queue.lock();
        if queue.free_cpus > 0 {
            queue.free_cpus -= 1;
            return true;
        }

        let me = thread::current();
        queue.waiting.push((job.clone(), me.clone()));
        self.waiting.fetch_add(1, Relaxed);
        // Whoever passes us a CPU takes us out of the queue.
        while let Some(index) = queue.index_of(&me) {
            if job.cancellation.check().is_err() {
                queue.waiting.swap_remove(index);
                self.waiting.fetch_sub(1, Relaxed);
                return false;
            }
            drop(queue);
            thread::park_timeout(POLL_INTERVAL);
            queue = self.queue.lock();
        }
        true
    }

    fn release_cpu(&self) {
        let mut queue = self.queue.lock();
        match queue.next() {
            Some(next) => {
                queue.waiting.swap_remove(next).1.unpark();
                self.waiting.fetch_sub(1, Relaxed);
            }
            None => queue.free_cpus += 1,
        }
    }
}

/// One thread's share of the CPUs and of the searches' memory. Both are given back on drop.
pub struct Turn {
    scheduler: Arc<Scheduler>,
    job: Arc<Job>,
    /// When its job was last charged. `None` while it has no CPU.
    running_since: Option<Instant>,
    held_bytes: usize,
}

impl Turn {
    pub fn checkpoint(&mut self, search_bytes: usize) -> Result<(), StopReason> {
        if !self.hold(search_bytes) {
            self.job.cancellation.cancel(StopReason::MemoryInUse);
        } else if self.is_outranked() {
            self.pause(|| {});
        }
        self.job.cancellation.check()
    }

    /// Gives up the CPU for as long as `wait` takes, and then queues for one again.
    pub fn pause(&mut self, wait: impl FnOnce()) {
        self.release_cpu();
        wait();
        self.running_since = self.scheduler.acquire_cpu(&self.job).then(Instant::now);
    }

    fn release_cpu(&mut self) {
        self.charge();
        if self.running_since.take().is_some() {
            self.scheduler.release_cpu();
        }
    }

    fn charge(&mut self) {
        if let Some(since) = &mut self.running_since {
            let used = since.elapsed();
            *since += used;
            self.job
                .used_micros
                .fetch_add(used.as_micros() as u64, Relaxed);
        }
    }

    /// Tells whether this thread's search may now hold so much.
    fn hold(&mut self, bytes: usize) -> bool {
        let before = std::mem::replace(&mut self.held_bytes, bytes);
        if bytes == before {
            return true;
        }
        let Scheduler {
            held_bytes,
            max_bytes,
            ..
        } = &*self.scheduler;
        let others = held_bytes.fetch_add(bytes.wrapping_sub(before), Relaxed) - before;
        if bytes > SMALL_SEARCH_BYTES && others + bytes > max_bytes / SHORTAGE_DIVISOR {
            self.job
                .used_micros
                .fetch_max(LONG.as_micros() as u64, Relaxed);
        }

        // A refused search is about to end, so it gives its share back before another is refused too.
        let fits = others == 0 || bytes <= before || others + bytes <= *max_bytes;
        if !fits {
            held_bytes.fetch_sub(std::mem::take(&mut self.held_bytes), Relaxed);
        }
        fits
    }

    fn is_outranked(&mut self) -> bool {
        let has_had_a_slice = || {
            self.running_since
                .is_some_and(|since| since.elapsed() >= SLICE)
        };
        if self.scheduler.waiting() == 0 || !has_had_a_slice() {
            return false;
        }
        self.charge();
        let queue = self.scheduler.queue.lock();
        queue
            .next()
            .is_some_and(|next| queue.waiting[next].0.rank() < self.job.rank())
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.scheduler
            .held_bytes
            .fetch_sub(self.held_bytes, Relaxed);
        self.release_cpu();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    fn new_turn(scheduler: &Arc<Scheduler>) -> Turn {
        scheduler.wait_for_turn(Job::new(Cancellation::new(Arc::default())))
    }

    #[test]
    fn short_work_finishes_while_long_work_holds_the_only_cpu() {
        let scheduler = Scheduler::new(1, usize::MAX);
        let is_short_done = AtomicBool::new(false);
        let began = Instant::now();
        let long = || {
            let mut turn = new_turn(&scheduler);
            while !is_short_done.load(Relaxed) {
                assert!(
                    began.elapsed() < Duration::from_secs(60),
                    "it never gave way"
                );
                turn.checkpoint(0).unwrap();
            }
        };

        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(long);
            }
            while scheduler.waiting() < 2 {
                thread::yield_now();
            }
            let _turn = new_turn(&scheduler);
            is_short_done.store(true, Relaxed);
        });
        assert_eq!((scheduler.busy(), scheduler.waiting()), (0, 0));
    }

    #[test]
    fn a_search_is_refused_what_others_hold_and_gets_it_once_they_end() {
        let scheduler = Scheduler::new(2, 100);
        let try_to_hold = |bytes| new_turn(&scheduler).checkpoint(bytes);
        let mut first = new_turn(&scheduler);
        first.checkpoint(70).unwrap();
        assert_eq!(
            [40, 30].map(try_to_hold),
            [Err(StopReason::MemoryInUse), Ok(())]
        );
        drop(first);
        assert_eq!(try_to_hold(100), Ok(()));
    }
}
