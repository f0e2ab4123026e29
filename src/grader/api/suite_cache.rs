//! The suites that were graded against lately. Each is made once, however many ask for it at once.
//!
//! The service keeps the last few. A request also keeps all that it has used, and pays for them out
//! of the memory that requests share.

use std::collections::VecDeque;
use std::sync::Arc;

use parking_lot::Mutex;

use super::task::bytes_per_case;
use crate::api::generate::explain;
use crate::api::{ApiError, RequestBudget};
use crate::grader::explain::MAX_STUDIED_CASES;
use crate::grader::grading::TestSuite;
use crate::grader::task::CaseList;

/// These come to at most about 25 MB.
const MAX_SUITES: usize = 16;
/// What the models print on one case, once a wrong program has been compared with them.
const PREDICTION_BYTES: usize = 8 << 10;
pub const MAX_CASES: usize = 1000;
/// Room for a default suite of the largest boards.
const MAX_CELLS: usize = 500_000;

/// Empty until a maker has finished. If that one is stopped, the next in line makes it.
type Slot = Arc<Mutex<Option<Arc<TestSuite>>>>;

/// The most recently used first.
#[derive(Default)]
struct SuiteCache(Mutex<VecDeque<(CaseList, Slot)>>);

static RECENT: SuiteCache = SuiteCache(Mutex::new(VecDeque::new()));

pub fn get(list: &CaseList, budget: &RequestBudget) -> Result<Arc<TestSuite>, ApiError> {
    let slot = slot(list, budget)?;
    let mut suite = loop {
        match slot.try_lock() {
            Some(suite) => break suite,
            None => budget.worker.block_on(&mut || drop(slot.lock())),
        }
    };
    if let Some(suite) = &*suite {
        return Ok(suite.clone());
    }
    let made = TestSuite::new(list, &budget.search).map_err(|error| explain(error, budget))?;
    Ok(suite.insert(Arc::new(made)).clone())
}

fn slot(list: &CaseList, budget: &RequestBudget) -> Result<Slot, ApiError> {
    let usage = &budget.usage;
    // So that a batch makes each suite once, even if it has more than the service keeps.
    let mut own = usage
        .shared::<SuiteCache>()
        .ok_or(ApiError::Internal)?
        .0
        .lock();
    if let Some((_, slot)) = own.iter().find(|(known, _)| known == list) {
        return Ok(slot.clone());
    }

    let cases = list
        .total()
        .saturating_mul(4 * bytes_per_case(list.spec.problem));
    usage.hold(cases.saturating_add(list.total().min(MAX_STUDIED_CASES) * PREDICTION_BYTES))?;
    let slot = match is_kept(list) {
        true => RECENT.recent_slot(list),
        false => Slot::default(),
    };
    own.push_back((list.clone(), slot.clone()));
    Ok(slot)
}

/// A larger suite is made again for each request.
fn is_kept(list: &CaseList) -> bool {
    list.total() <= MAX_CASES && list.total() * list.spec.problem.max_side.pow(2) <= MAX_CELLS
}

impl SuiteCache {
    fn recent_slot(&self, key: &CaseList) -> Slot {
        let mut recent = self.0.lock();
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
    use crate::generate::Generator;
    use crate::grader::suite::SuiteSpec;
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
    fn all_who_ask_share_one_suite_until_it_is_pushed_out_and_their_request_ends() {
        let request = || RequestBudget::for_command(usize::MAX);
        let spec = SuiteSpec::new(Problem::Minimum, Generator::V1, 0);
        let list = |count| CaseList::generated(spec, count);
        let get = || super::get(&list(5), &request()).unwrap();
        let stopped = RequestBudget {
            search: Budget::default().stop_when(|| true),
            ..request()
        };
        assert!(super::get(&list(5), &stopped).is_err());

        let [one, other] = std::thread::scope(|scope| {
            [scope.spawn(get), scope.spawn(get)].map(|thread| thread.join().unwrap())
        });
        assert!(Arc::ptr_eq(&one, &other));

        let batch = request();
        super::get(&list(5), &batch).unwrap();
        for count in 0..MAX_SUITES {
            slot(&list(100 + count), &batch).unwrap();
        }
        assert!(!Arc::ptr_eq(&one, &get()));
        assert!(Arc::ptr_eq(&one, &super::get(&list(5), &batch).unwrap()));
    }
}
