//! Finds shortest sequences. Of several, every search here gives the alphabetically first.

mod analysis;
mod backward;
mod beam;
mod bounds;
mod budget;
mod exhaustive;
mod forward;
mod graph;
mod grouped;
mod lanes;
mod large;
mod meeting;
mod pair_set;
mod perimeter;
mod reach;
mod small;
#[cfg(test)]
mod tests;
mod trail;

pub use analysis::{Analysis, analyze};
pub use budget::{Budget, SearchError};
pub use exhaustive::MAX_EXHAUSTIVE_MOVES;
#[cfg(feature = "server")]
pub(crate) use graph::graph_within;
pub use graph::{GraphState, graph};

use crate::puzzle::{Board, Direction};

/// How to search. The exhaustive way needs a move limit of at most 16.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "server",
    derive(serde::Deserialize, utoipa::ToSchema, clap::ValueEnum)
)]
#[cfg_attr(
    feature = "server",
    serde(variant_identifier, rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Algorithm {
    /// Breadth-first search over the positions of both marbles.
    #[default]
    Bfs,
    /// Simulates every sequence that alternates axes: an independent second opinion.
    Exhaustive,
}

/// What [`solve`] looks for, and what it may spend. The default is `Bfs` with no limits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The longest sequence that counts as a solution.
    pub max_moves: Option<u64>,
    /// How to search.
    pub algorithm: Algorithm,
    /// When to give up with an error.
    pub budget: Budget,
}

impl Options {
    /// The defaults, with a move limit or none.
    pub fn within(max_moves: Option<u64>) -> Self {
        Self {
            max_moves,
            ..Self::default()
        }
    }

    /// A breadth-first search under a budget.
    pub(crate) fn bounded(max_moves: Option<u64>, budget: &Budget) -> Self {
        Self {
            max_moves,
            algorithm: Algorithm::Bfs,
            budget: budget.clone(),
        }
    }
}

/// The result of a search that ran to its end.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Search {
    /// The alphabetically first shortest sequence, or `None` if there is none within the limit.
    pub moves: Option<Vec<Direction>>,
    /// How many states were tilted from (sequences, for `Exhaustive`). It may change between releases.
    pub states_explored: u64,
}

/// Finds the fewest tilts that drop red through the hole while blue stays.
///
/// ```
/// use marble_escape::{Board, Options, letters, solve};
///
/// let board: Board = "####### #B..#.# #.#...# #R..#O# #######".parse()?;
/// let moves = solve(&board, &Options::default())?.moves.unwrap();
/// assert_eq!(letters(&moves), "RURD");
/// assert_eq!(solve(&board, &Options::within(Some(3)))?.moves, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(board: &Board, options: &Options) -> Result<Search, SearchError> {
    options.check()?;
    let limit = options.limit();
    match (options.algorithm, board.walls().row_masks()) {
        (Algorithm::Exhaustive, _) => exhaustive::search(board, limit, &options.budget),
        (Algorithm::Bfs, Some(masks)) => Ok(small::search(board, masks, limit)),
        (Algorithm::Bfs, None) => large::search(board, limit, &options.budget),
    }
}

/// The length of what [`solve`] finds. On small boards it is quicker, since it spells out no sequence.
#[inline]
pub fn min_moves(board: &Board, options: &Options) -> Result<Option<usize>, SearchError> {
    match (options.algorithm, board.walls().row_masks()) {
        (Algorithm::Bfs, Some(masks)) => Ok(small::min_moves(board, masks, options.limit())),
        _ => Ok(solve(board, options)?.moves.map(|moves| moves.len())),
    }
}

/// [`min_moves`] with no limit, if the board is small enough to need no budget.
pub(crate) fn min_moves_if_small(board: &Board) -> Option<Option<usize>> {
    Some(small::min_moves(
        board,
        board.walls().row_masks()?,
        UNLIMITED,
    ))
}

/// Stands for "no limit": a board has fewer states than this.
const UNLIMITED: u32 = u32::MAX;

impl Options {
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        let is_endless =
            self.algorithm == Algorithm::Exhaustive && self.limit() > MAX_EXHAUSTIVE_MOVES;
        if is_endless {
            Err(SearchError::LimitTooHigh)
        } else {
            Ok(())
        }
    }

    fn limit(&self) -> u32 {
        self.max_moves
            .and_then(|limit| limit.try_into().ok())
            .unwrap_or(UNLIMITED)
    }
}
