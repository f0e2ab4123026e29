//! Shares a few CPUs among many threads, so that short work never waits for long.
//!
//! A thread works only while it holds a turn. A search cannot be interrupted, but it asks its
//! budget every millisecond or so whether to go on, and there it hands its turn to any request that
//! has had less time. Past [`LONG`], requests go by arrival instead, so that the oldest finishes
//! rather than all missing their deadlines together.
//!
//! A search that is set aside keeps its memory, so the searches also share a bound on that.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

const SLICE: Duration = Duration::from_millis(2);
const LONG: Duration = Duration::from_secs(1);
/// How soon a waiting thread notices that its request has ended.
const PATIENCE: Duration = Duration::from_millis(10);

/// When memory is short, a search that holds more than this goes by arrival, as a long one does.
const SMALL_SEARCH_BYTES: usize = 2 << 20;

/// One request's claim on the CPUs, shared by all the threads that work on it.
pub struct Job {
    arrival: Instant,
    used_micros: AtomicU64,
    is_void: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Job {
    /// Once `is_void`, its threads go on without a turn, since all that they will do is stop.
    pub fn new(is_void: impl Fn() -> bool + Send + Sync + 'static) -> Arc<Self> {
        Arc::new(Self {
            arrival: Instant::now(),
            used_micros: AtomicU64::new(0),
            is_void: Box::new(is_void),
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
    pub count: usize,
    line: Mutex<Line>,
    /// The length of the line, which a working thread reads without a lock.
    waiting: AtomicUsize,
    max_bytes: usize,
    held_bytes: AtomicUsize,
}

struct Line {
    free: usize,
    waiting: Vec<(Arc<Job>, Thread)>,
}

impl Line {
    fn first(&self) -> Option<usize> {
        (0..self.waiting.len()).min_by_key(|&place| self.waiting[place].0.rank())
    }
}

impl Scheduler {
    /// `max_bytes` is for all the searches together.
    pub fn new(count: usize, max_bytes: usize) -> Arc<Self> {
        let line = Line {
            free: count,
            waiting: Vec::new(),
        };
        Arc::new(Self {
            count,
            line: Mutex::new(line),
            waiting: AtomicUsize::new(0),
            max_bytes,
            held_bytes: AtomicUsize::new(0),
        })
    }

    pub fn taken(&self) -> usize {
        self.count - self.line().free
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Waits for a turn, and does `work` in it. The work must not unwind.
    pub fn take<T>(self: &Arc<Self>, ticket: &Arc<Job>, work: impl FnOnce() -> T) -> T {
        TURN.set(self.wait_for(ticket.clone()));
        let result = work();
        self.held_bytes.fetch_sub(HELD_BYTES.take(), Relaxed);
        TURN.take();
        result
    }

    fn wait_for(self: &Arc<Self>, ticket: Arc<Job>) -> Option<Turn> {
        let me = thread::current();
        let mut line = self.line();
        if line.free > 0 {
            line.free -= 1;
        } else {
            line.waiting.push((ticket.clone(), me.clone()));
            self.waiting.fetch_add(1, Relaxed);
            // Whoever passes us a turn takes us out of the line.
            while let Some(place) = line
                .waiting
                .iter()
                .position(|(_, thread)| thread.id() == me.id())
            {
                if (ticket.is_void)() {
                    line.waiting.swap_remove(place);
                    self.waiting.fetch_sub(1, Relaxed);
                    return None;
                }
                drop(line);
                thread::park_timeout(PATIENCE);
                line = self.line();
            }
        }
        Some(Turn {
            turns: self.clone(),
            ticket,
            since: Instant::now(),
        })
    }

    fn line(&self) -> MutexGuard<'_, Line> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Passed on when dropped.
struct Turn {
    turns: Arc<Scheduler>,
    ticket: Arc<Job>,
    since: Instant,
}

impl Turn {
    fn charge(&mut self) {
        let used = self.since.elapsed();
        self.since += used;
        self.ticket
            .used_micros
            .fetch_add(used.as_micros() as u64, Relaxed);
    }

    /// Tells whether this thread's search may now hold so much.
    fn hold(&self, bytes: usize) -> bool {
        let before = HELD_BYTES.replace(bytes);
        if bytes == before {
            return true;
        }
        let turns = &self.turns;
        let others = turns
            .held_bytes
            .fetch_add(bytes.wrapping_sub(before), Relaxed)
            - before;
        if bytes > SMALL_SEARCH_BYTES && others + bytes > turns.max_bytes / 3 {
            self.ticket
                .used_micros
                .fetch_max(LONG.as_micros() as u64, Relaxed);
        }

        // A refused search is about to end, so it gives its share back before another is refused too.
        let fits = others == 0 || bytes <= before || others + bytes <= turns.max_bytes;
        if !fits {
            turns.held_bytes.fetch_sub(HELD_BYTES.take(), Relaxed);
        }
        fits
    }

    fn is_outranked(&mut self) -> bool {
        if self.turns.waiting() == 0 || self.since.elapsed() < SLICE {
            return false;
        }
        self.charge();
        let line = self.turns.line();
        line.first()
            .is_some_and(|first| line.waiting[first].0.rank() < self.ticket.rank())
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        self.charge();
        let mut line = self.turns.line();
        match line.first() {
            Some(first) => {
                line.waiting.swap_remove(first).1.unpark();
                self.turns.waiting.fetch_sub(1, Relaxed);
            }
            None => line.free += 1,
        }
    }
}

thread_local! {
    static TURN: RefCell<Option<Turn>> = const { RefCell::new(None) };
static HELD_BYTES: Cell<usize> = const { Cell::new(0) };
}

/// The searches together hold all the memory that they may.
#[derive(Debug)]
pub struct NoMemory;

/// Lets a more deserving request go first, if this thread holds a turn and one is waiting.
pub fn give_way(held_bytes: usize) -> Result<(), NoMemory> {
    let is_outranked = TURN.with_borrow_mut(|turn| match turn {
        Some(turn) if !turn.hold(held_bytes) => Err(NoMemory),
        Some(turn) => Ok(turn.is_outranked()),
        None => Ok(false),
    })?;
    if is_outranked {
        stand_aside(|| {});
    }
    Ok(())
}

/// Gives up this thread's turn while it waits for another thread, which may need that very turn.
pub fn stand_aside<T>(wait: impl FnOnce() -> T) -> T {
    let Some(turn) = TURN.take() else {
        return wait();
    };
    let turns = turn.turns.clone();
    let ticket = turn.ticket.clone();
    drop(turn);

    let result = wait();
    TURN.set(turns.wait_for(ticket));
    result
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;

    use super::*;

    #[test]
    fn short_work_finishes_while_long_work_holds_the_only_turn() {
        let turns = Scheduler::new(1, usize::MAX);
        let is_short_done = AtomicBool::new(false);
        let began = Instant::now();
        let long = || {
            while !is_short_done.load(Relaxed) {
                assert!(
                    began.elapsed() < Duration::from_secs(60),
                    "it never gave way"
                );
                give_way(0).unwrap();
            }
        };

        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| turns.take(&Job::new(|| false), long));
            }
            while turns.waiting() < 2 {
                thread::yield_now();
            }
            turns.take(&Job::new(|| false), || is_short_done.store(true, Relaxed));
        });
        assert_eq!((turns.taken(), turns.waiting()), (0, 0));
    }

    #[test]
    fn a_search_is_refused_what_others_hold_and_gets_it_once_they_end() {
        let turns = Scheduler::new(2, 100);
        let try_to_hold = |bytes| turns.take(&Job::new(|| false), || give_way(bytes).is_ok());
        turns.take(&Job::new(|| false), || {
            give_way(70).unwrap();
            let beside = thread::scope(|scope| scope.spawn(|| [40, 30].map(try_to_hold)).join());
            assert_eq!(beside.unwrap(), [false, true]);
        });
        assert!(try_to_hold(100));
    }
}
