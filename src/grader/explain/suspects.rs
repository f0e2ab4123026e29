//! The wrong solutions that a program is compared with, and what each of them prints.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicI16, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, OnceLock, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use crate::grader::suite::{complexity, depth, ordinary_boards, shrink, telling_boards};
use crate::judge::mistakes::{CATALOGUE, Model, Trial};
use crate::judge::{Mistake, ProblemSpec, USUAL_MAX_SIDE};
use crate::puzzle::Board;

/// Half from each stock.
const WITNESSES: usize = 16;
const SHRUNK_WITNESSES: usize = 8;
/// One problem's suspects take about half a megabyte.
const KEPT_PROBLEMS: usize = 4;

static ORDINARY: LazyLock<Vec<Board>> = LazyLock::new(|| ordinary_boards().take(1500).collect());

/// Rare mistakes show on these. But most need exactly ten moves, where many mistakes look alike.
static TELLING: LazyLock<Vec<Board>> = LazyLock::new(|| telling_boards().collect());

/// An ordinary board of each depth up to 8. Most suspects are right on them, so a program that is not
/// has more wrong with it than they do.
pub static CONTROLS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let of_depth = |moves| ORDINARY.iter().find(|board| depth(board) == Some(moves));
    (1..=8).filter_map(of_depth).cloned().collect()
});

/// One model of one mistake, in one problem.
pub struct Suspect {
    pub mistake: &'static Mistake,
    pub model: Model,
    problem: ProblemSpec,
    witnesses: OnceLock<Vec<&'static Board>>,
    small_witness: OnceLock<Option<Box<Board>>>,
}

/// The likeliest first. All who use one problem and move limit at a time share them.
pub fn suspects(problem: impl Into<ProblemSpec>) -> Arc<Vec<Suspect>> {
    static MADE: LazyLock<Mutex<MadeSuspects>> = LazyLock::new(Mutex::default);
    let problem = ProblemSpec {
        max_side: USUAL_MAX_SIDE,
        ..problem.into()
    };
    let mut made = MADE.lock();
    let place = made.in_use.entry(problem).or_default();
    if let Some(suspects) = place.upgrade() {
        return suspects;
    }
    let suspects = Arc::new(all_in(problem));
    *place = Arc::downgrade(&suspects);
    made.latest.push_front(suspects.clone());
    made.latest.truncate(KEPT_PROBLEMS);
    suspects
}

#[derive(Default)]
struct MadeSuspects {
    /// There are at most 244 problems and move limits.
    in_use: FxHashMap<ProblemSpec, Weak<Vec<Suspect>>>,
    /// Kept while nobody uses them, since their witnesses are slow to find.
    latest: VecDeque<Arc<Vec<Suspect>>>,
}

fn all_in(problem: ProblemSpec) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for mistake in CATALOGUE.iter() {
        suspects.extend(mistake.family(problem).into_iter().map(|model| Suspect {
            mistake,
            model,
            problem,
            witnesses: OnceLock::new(),
            small_witness: OnceLock::new(),
        }));
    }
    suspects.sort_by_cached_key(|suspect| suspect.model.assumptions());
    suspects
}

impl Suspect {
    fn fails_on(&self, board: &Board) -> bool {
        let trial = Trial::new(board, self.problem);
        trial.is_some_and(|trial| self.model.prints(&trial) != trial.right_number())
    }

    /// Unrelated boards on which it is wrong. A program with this mistake is wrong on them too.
    pub fn witnesses(&self) -> &[&Board] {
        self.witnesses.get_or_init(|| {
            let ordinary = ORDINARY
                .iter()
                .filter(|board| self.fails_on(board))
                .take(WITNESSES / 2);
            let telling = TELLING.iter().filter(|board| self.fails_on(board));
            ordinary.chain(telling).take(WITNESSES).collect()
        })
    }

    /// The simplest of them, shrunk. A model can be run far more often than a program.
    pub fn small_witness(&self) -> Option<&Board> {
        let find = || {
            let witnesses = self.witnesses().iter().take(SHRUNK_WITNESSES);
            let shrunk = witnesses.map(|board| shrink(board, |next| self.fails_on(next)));
            shrunk.min_by_key(complexity).map(Box::new)
        };
        self.small_witness.get_or_init(find).as_deref()
    }

    /// Boards on which it is wrong, and `other` is right or prints another number.
    pub fn witnesses_against<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Board> {
        self.witnesses().iter().copied().filter(|board| {
            let trial = Trial::new(board, self.problem);
            trial.is_some_and(|trial| self.model.prints(&trial) != other.model.prints(&trial))
        })
    }
}

/// What is right on one board, and what each suspect prints there, found when first asked for.
pub struct Predictions {
    trial: Trial,
    pub suspects: Arc<Vec<Suspect>>,
    pub right: isize,
    by_suspect: OnceLock<Box<[AtomicI16]>>,
}

const NOT_YET_KNOWN: i16 = i16::MIN;

impl Predictions {
    /// `None` for a board that is too large for the models.
    pub fn new(board: &Board, problem: impl Into<ProblemSpec>) -> Option<Self> {
        let problem = problem.into();
        let trial = Trial::new(board, problem)?;
        Some(Self {
            right: trial.right_number(),
            trial,
            suspects: suspects(problem),
            by_suspect: OnceLock::new(),
        })
    }

    /// A board of few moves is quick to run a model on.
    pub fn min_moves(&self) -> Option<usize> {
        self.trial.min_moves()
    }

    /// The same, if that is within the limit.
    pub fn winning_depth(&self) -> Option<usize> {
        self.min_moves().filter(|_| self.right > 0)
    }

    /// Whether a suspect prints this number. It is quicker than asking what it prints.
    pub fn agrees(&self, suspect: usize, number: isize) -> bool {
        self.suspects[suspect].model.may_print(&self.trial, number) && self.of(suspect) == number
    }

    /// By its index in [`suspects`].
    pub fn of(&self, suspect: usize) -> isize {
        let unknown = || self.suspects.iter().map(|_| NOT_YET_KNOWN.into()).collect();
        let known = &self.by_suspect.get_or_init(unknown)[suspect];
        if known.load(Relaxed) == NOT_YET_KNOWN {
            let printed = self.suspects[suspect].model.prints(&self.trial);
            known.store(printed.try_into().unwrap_or(i16::MAX), Relaxed);
        }
        known.load(Relaxed).into()
    }
}
