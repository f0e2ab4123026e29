//! Shares a few CPUs among many threads, so that short work never waits for long.
//!
//! A thread works only while it holds a turn. A search cannot be interrupted, but it asks its
//! budget every millisecond or so whether to go on, and there it hands its turn to any request that
//! has had less time. Past [`LONG`], requests go by arrival instead, so that the oldest finishes
//! rather than all missing their deadlines together.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

const SLICE: Duration = Duration::from_millis(2);
const LONG: Duration = Duration::from_secs(1);
/// How soon a waiting thread notices that its request has ended.
const PATIENCE: Duration = Duration::from_millis(10);

/// One request's claim on the CPUs, shared by all the threads that work on it.
pub struct Ticket {
    arrival: Instant,
    used_micros: AtomicU64,
    is_void: Box<dyn Fn() -> bool + Send + Sync>,
}

impl Ticket {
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

pub struct Turns {
    pub count: usize,
    line: Mutex<Line>,
    /// The length of the line, which a working thread reads without a lock.
    waiting: AtomicUsize,
}

struct Line {
    free: usize,
    waiting: Vec<(Arc<Ticket>, Thread)>,
}

impl Line {
    fn first(&self) -> Option<usize> {
        (0..self.waiting.len()).min_by_key(|&place| self.waiting[place].0.rank())
    }
}

impl Turns {
    pub fn new(count: usize) -> Arc<Self> {
        let line = Line {
            free: count,
            waiting: Vec::new(),
        };
        Arc::new(Self {
            count,
            line: Mutex::new(line),
            waiting: AtomicUsize::new(0),
        })
    }

    pub fn taken(&self) -> usize {
        self.count - self.line().free
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(Relaxed)
    }

    /// Waits for a turn, and does `work` in it. The work must not unwind.
    pub fn take<T>(self: &Arc<Self>, ticket: &Arc<Ticket>, work: impl FnOnce() -> T) -> T {
        TURN.set(self.wait_for(ticket.clone()));
        let result = work();
        TURN.take();
        result
    }

    fn wait_for(self: &Arc<Self>, ticket: Arc<Ticket>) -> Option<Turn> {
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
    turns: Arc<Turns>,
    ticket: Arc<Ticket>,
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
}

/// Lets a more deserving request go first, if this thread holds a turn and one is waiting.
pub fn give_way() {
    if TURN.with_borrow_mut(|turn| turn.as_mut().is_some_and(Turn::is_outranked)) {
        stand_aside(|| {});
    }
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
        let turns = Turns::new(1);
        let is_short_done = AtomicBool::new(false);
        let began = Instant::now();
        let long = || {
            while !is_short_done.load(Relaxed) {
                assert!(
                    began.elapsed() < Duration::from_secs(60),
                    "it never gave way"
                );
                give_way();
            }
        };

        thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| turns.take(&Ticket::new(|| false), long));
            }
            while turns.waiting() < 2 {
                thread::yield_now();
            }
            turns.take(&Ticket::new(|| false), || {
                is_short_done.store(true, Relaxed)
            });
        });
        assert_eq!((turns.taken(), turns.waiting()), (0, 0));
    }
}
