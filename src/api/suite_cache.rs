//! The suites that were graded against lately. Each is made once, however many ask for it at once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use super::RequestBudget;
use crate::generate::GenerateError;
use crate::grading::{CaseList, TestSuite};

/// With its studies a suite takes about 1.5 MB, so these bound the cache to about 25 MB.
const MAX_SUITES: usize = 16;
pub const MAX_CASES: usize = 1000;
/// Room for a default suite of the largest boards.
const MAX_CELLS: usize = 500_000;

/// Empty until a maker has finished. If that one is stopped, the next in line makes it.
type Slot = Arc<Mutex<Option<Arc<TestSuite>>>>;

/// The most recently used first.
#[derive(Default)]
pub struct SuiteCache(Mutex<VecDeque<(CaseList, Slot)>>);

/// A larger suite is made for each request, and counts as that request's memory.
pub fn is_kept(list: &CaseList) -> bool {
    list.total() <= MAX_CASES && list.total() * list.spec.problem.max_side.pow(2) <= MAX_CELLS
}

impl SuiteCache {
    pub fn get(
        &self,
        list: &CaseList,
        budget: &RequestBudget,
    ) -> Result<Arc<TestSuite>, GenerateError> {
        if !is_kept(list) {
            return TestSuite::new(list, &budget.search).map(Arc::new);
        }

        let slot = self.slot(list);
        let mut suite = loop {
            match slot.try_lock() {
                Ok(suite) => break suite,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => budget.worker.block_on(&mut || drop(slot.lock())),
            }
        };
        match &*suite {
            Some(suite) => Ok(suite.clone()),
            None => Ok(suite
                .insert(Arc::new(TestSuite::new(list, &budget.search)?))
                .clone()),
        }
    }

    fn slot(&self, key: &CaseList) -> Slot {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = recent.iter().position(|(known, _)| known == key);
        let slot = place
            .and_then(|place| recent.remove(place))
            .map(|(_, slot)| slot)
            .unwrap_or_default();
        recent.push_front((key.clone(), slot.clone()));
        recent.truncate(MAX_SUITES);
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Generator, SuiteSpec};
    use crate::judge::{Problem, ProblemSpec};
    use crate::solver::Budget;

    #[test]
    fn own_boards_and_large_sides_count_against_the_size() {
        let list = |count, own, max_side| CaseList {
            spec: SuiteSpec {
                problem: ProblemSpec {
                    max_side,
                    ..Problem::Minimum.into()
                },
                seed: 0,
                generator: Generator::V2,
            },
            count,
            boards: vec!["##### #ROB# #####".parse().unwrap(); own],
        };
        assert!(is_kept(&list(1000, 0, 10)) && is_kept(&list(100, 5, 64)));
        assert!(!is_kept(&list(1000, 1, 10)) && !is_kept(&list(0, 200, 64)));
        assert!(!is_kept(&list(usize::MAX, 1, 64)));
    }

    #[test]
    fn all_who_ask_share_one_suite_until_it_is_pushed_out() {
        let suites = SuiteCache::default();
        let spec = SuiteSpec {
            problem: Problem::Minimum.into(),
            seed: 0,
            generator: Generator::V1,
        };
        let list = |count| CaseList {
            spec,
            count,
            boards: Vec::new(),
        };
        let get = || suites.get(&list(5), &RequestBudget::unlimited()).unwrap();
        let stopped = RequestBudget {
            search: Budget::default().stop_when(|| true),
            ..RequestBudget::unlimited()
        };
        assert!(suites.get(&list(5), &stopped).is_err());

        let [one, other] = std::thread::scope(|scope| {
            [scope.spawn(get), scope.spawn(get)].map(|thread| thread.join().unwrap())
        });
        assert!(Arc::ptr_eq(&one, &other));

        for count in 0..MAX_SUITES {
            suites.slot(&list(100 + count));
        }
        assert!(!Arc::ptr_eq(&one, &get()));
    }
}
