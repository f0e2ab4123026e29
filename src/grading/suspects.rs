//! The wrong solutions that a program is compared with, and what each of them prints.

use std::sync::{LazyLock, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use crate::generate::{depth, ordinary_boards, shrink, telling_boards};
use crate::judge::mistakes::{CATALOGUE, Trial, Variant};
use crate::judge::{Mistake, ProblemSpec, USUAL_MAX_SIDE};
use crate::puzzle::Board;

/// Half from each stock.
const WITNESSES: usize = 20;
const CONTROLS_PER_DEPTH: usize = 2;

static ORDINARY: LazyLock<Vec<Board>> = LazyLock::new(|| ordinary_boards().take(1500).collect());

/// Rare mistakes show on these. But most need exactly ten moves, where many mistakes look alike.
static TELLING: LazyLock<Vec<Board>> = LazyLock::new(|| telling_boards().collect());

/// Ordinary boards of each depth up to 8. Most suspects are right on them, so a program that is not
/// has more wrong with it than they do.
pub static CONTROLS: LazyLock<Vec<Board>> = LazyLock::new(|| {
    let of_depth = |moves| {
        ORDINARY
            .iter()
            .filter(move |board| depth(board) == Some(moves))
            .take(CONTROLS_PER_DEPTH)
    };
    (1..=8).flat_map(of_depth).cloned().collect()
});

/// One variant of one mistake, in one problem.
pub struct Suspect {
    pub mistake: &'static Mistake,
    variant: &'static Variant,
    problem: ProblemSpec,
    witnesses: OnceLock<Vec<Board>>,
    small_witness: OnceLock<Option<Board>>,
}

/// Made once for each problem and move limit, of which there are at most 244.
pub fn suspects(problem: impl Into<ProblemSpec>) -> &'static [Suspect] {
    static MADE: LazyLock<RwLock<FxHashMap<ProblemSpec, &[Suspect]>>> =
        LazyLock::new(RwLock::default);
    let problem = ProblemSpec {
        max_side: USUAL_MAX_SIDE,
        ..problem.into()
    };
    if let Some(made) = MADE
        .read()
        .unwrap_or_else(PoisonError::into_inner)
        .get(&problem)
    {
        return made;
    }
    let mut made = MADE.write().unwrap_or_else(PoisonError::into_inner);
    made.entry(problem)
        .or_insert_with(|| all_in(problem).leak())
}

fn all_in(problem: ProblemSpec) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    for mistake in CATALOGUE.iter() {
        suspects.extend(mistake.all_variants(problem).map(|variant| Suspect {
            mistake,
            variant,
            problem,
            witnesses: OnceLock::new(),
            small_witness: OnceLock::new(),
        }));
    }
    suspects
}

impl Suspect {
    pub fn prints(&self, trial: &Trial) -> isize {
        trial.printed_by(self.variant)
    }

    fn fails_on(&self, board: &Board) -> bool {
        Trial::new(board, self.problem).is_some_and(|trial| trial.exposes(self.variant))
    }

    /// Unrelated boards on which it is wrong. A program with this mistake is wrong on them too.
    pub fn witnesses(&self) -> &[Board] {
        self.witnesses.get_or_init(|| {
            let ordinary = ORDINARY
                .iter()
                .filter(|board| self.fails_on(board))
                .take(WITNESSES / 2);
            let telling = TELLING.iter().filter(|board| self.fails_on(board));
            ordinary.chain(telling).take(WITNESSES).cloned().collect()
        })
    }

    /// The simplest of them, shrunk. A model can be run far more often than a program.
    pub fn small_witness(&self) -> Option<&Board> {
        let find = || {
            let shrunk = self
                .witnesses()
                .iter()
                .take(6)
                .map(|board| shrink(board, |next| self.fails_on(next)));
            shrunk.min_by_key(crate::generate::bulk)
        };
        self.small_witness.get_or_init(find).as_ref()
    }
}

/// What is right on one board, and what each suspect prints there, found when first asked for.
pub struct Predictions {
    board: Board,
    problem: ProblemSpec,
    pub right: isize,
    by_suspect: Vec<OnceLock<isize>>,
}

impl Predictions {
    pub fn new(board: &Board, problem: impl Into<ProblemSpec>) -> Option<Self> {
        let problem = problem.into();
        Some(Self {
            right: Trial::new(board, problem)?.right_number(),
            board: board.clone(),
            problem,
            by_suspect: vec![OnceLock::new(); suspects(problem).len()],
        })
    }

    /// By its index in [`suspects`].
    pub fn of(&self, suspect: usize) -> isize {
        *self.by_suspect[suspect].get_or_init(|| {
            let trial = Trial::new(&self.board, self.problem);
            trial.map_or(self.right, |trial| {
                suspects(self.problem)[suspect].prints(&trial)
            })
        })
    }
}
