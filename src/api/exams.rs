//! The suites that were graded against lately. Each is made once, however many ask for it at once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError, TryLockError};

use crate::generate::{GenerateError, Recipe};
use crate::grading::Exam;
use crate::solver::Budget;
use crate::turns;

/// With its studies an exam takes about 1.5 MB, so these bound the cache to about 25 MB.
const MAX_EXAMS: usize = 16;
pub const MAX_CASES: usize = 1000;

type Key = (Recipe, usize);
/// Empty until a maker has finished. If that one is stopped, the next in line makes it.
type Slot = Arc<Mutex<Option<Arc<Exam>>>>;

pub static EXAMS: Exams = Exams(Mutex::new(VecDeque::new()));

/// The most recently used first.
pub struct Exams(Mutex<VecDeque<(Key, Slot)>>);

impl Exams {
    pub fn get(
        &self,
        recipe: Recipe,
        count: usize,
        budget: &Budget,
    ) -> Result<Arc<Exam>, GenerateError> {
        if count > MAX_CASES {
            return Exam::new(recipe, count, budget).map(Arc::new);
        }

        let slot = self.slot((recipe, count));
        let mut exam = loop {
            match slot.try_lock() {
                Ok(exam) => break exam,
                Err(TryLockError::Poisoned(poisoned)) => break poisoned.into_inner(),
                Err(TryLockError::WouldBlock) => turns::stand_aside(|| drop(slot.lock())),
            }
        };
        match &*exam {
            Some(exam) => Ok(exam.clone()),
            None => Ok(exam
                .insert(Arc::new(Exam::new(recipe, count, budget)?))
                .clone()),
        }
    }

    fn slot(&self, key: Key) -> Slot {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = recent.iter().position(|(known, _)| *known == key);
        let slot = place
            .and_then(|place| recent.remove(place))
            .map(|(_, slot)| slot)
            .unwrap_or_default();
        recent.push_front((key, slot.clone()));
        recent.truncate(MAX_EXAMS);
        slot
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Generator;
    use crate::judge::Problem;

    #[test]
    fn all_who_ask_share_one_exam_until_it_is_pushed_out() {
        let exams = Exams(Mutex::default());
        let recipe = Recipe {
            problem: Problem::Minimum,
            seed: 0,
            generator: Generator::V1,
        };
        let get = || exams.get(recipe, 5, &Budget::default()).unwrap();
        assert!(
            exams
                .get(recipe, 5, &Budget::default().stop_when(|| true))
                .is_err()
        );

        let [one, other] = std::thread::scope(|scope| {
            [scope.spawn(get), scope.spawn(get)].map(|thread| thread.join().unwrap())
        });
        assert!(Arc::ptr_eq(&one, &other));

        for count in 0..MAX_EXAMS {
            exams.slot((recipe, 100 + count));
        }
        assert!(!Arc::ptr_eq(&one, &get()));
    }
}
