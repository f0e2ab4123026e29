//! What a program's failures share, for when nothing better explains them.
//!
//! Only features that tell a learner where to look are known here. That a board has a solution, or
//! needs many moves, goes with almost any bug.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use super::hints::BoardFeature;
use super::state_graph::{Event, StateGraph, TiltKind};
use crate::grader::run::CaseResult;
use crate::judge::USUAL_MAX_SIDE;
use crate::puzzle::{Board, Direction};
use crate::solver::Budget;

/// A feature is told only if the failing cases would all have it by chance less than once in this
/// many times.
const ODDS: f64 = 200.0;
/// The same for the further boards, which must confirm it on their own. Most are near twins of a
/// failing board, so they show whether the failure comes and goes with the feature.
const CONFIRMING_ODDS: f64 = 20.0;

/// So many failures must be cured by a change of shape alone.
const MIN_CURES: usize = 2;

/// Walls that make a board square change nothing in its play. If they cure failures, and all the failing
/// boards are wide or all are tall, then the shape is the cause, however few the failures are.
pub fn shape_at_fault(results: &[&CaseResult]) -> Option<BoardFeature> {
    let (passed, failed): (Vec<&CaseResult>, Vec<_>) =
        results.iter().partition(|result| result.passed());
    let shape = |failure: &CaseResult| match failure.board.cols().cmp(&failure.board.rows()) {
        Ordering::Greater => Some(BoardFeature::Wide),
        Ordering::Less => Some(BoardFeature::Tall),
        Ordering::Equal => None,
    };
    let first = shape(failed.first()?)?;
    if failed.iter().any(|failure| shape(failure) != Some(first)) {
        return None;
    }
    let passed: FxHashSet<_> = passed.iter().map(|result| &result.board).collect();
    let squares = failed.iter().map(|failure| failure.board.squared());
    let cures: FxHashSet<_> = squares.filter(|square| passed.contains(square)).collect();
    (cures.len() >= MIN_CURES).then_some(first)
}

/// The rarest feature that every failure has, if that is unlikely to be chance.
pub fn shared(
    cases: &[&CaseResult],
    further: &[&CaseResult],
    budget: &Budget,
) -> Option<BoardFeature> {
    let features = |result: &CaseResult| {
        budget.check(0).ok()?;
        Some((result.passed(), of(&result.board, result.min_moves)))
    };
    let further: Vec<_> = further
        .iter()
        .copied()
        .map(features)
        .collect::<Option<_>>()?;
    let (_, candidates) = further.iter().find(|(passed, _)| !passed)?;
    let mut candidates = candidates.clone();
    candidates.retain(|&feature| chance(feature, &further) * CONFIRMING_ODDS < 1.0);
    if candidates.is_empty() {
        return None;
    }

    let cases: Vec<_> = cases.iter().copied().map(features).collect::<Option<_>>()?;
    let chances = candidates
        .into_iter()
        .map(|feature| (feature, chance(feature, &cases)));
    let unlikely = chances.filter(|(_, chance)| chance * ODDS < 1.0);
    let (feature, _) = unlikely.min_by(|(_, one), (_, other)| one.total_cmp(other))?;
    Some(feature)
}

/// That the failures among these boards would all have a feature by luck; 1 if some do not have it.
fn chance(feature: BoardFeature, boards: &[(bool, Vec<BoardFeature>)]) -> f64 {
    let having = boards
        .iter()
        .filter(|(_, features)| features.contains(&feature));
    let failures = boards.iter().filter(|(passed, _)| !passed).count();
    if having.clone().filter(|(passed, _)| !passed).count() < failures {
        return 1.0;
    }
    (having.count() as f64 / boards.len() as f64).powi(failures as i32)
}

/// Whether it is larger than Baekjoon's problems allow.
pub(super) fn is_large(board: &Board) -> bool {
    board.rows().max(board.cols()) > USUAL_MAX_SIDE
}

pub(super) fn of(board: &Board, min_moves: Option<usize>) -> Vec<BoardFeature> {
    let graph = StateGraph::new(board);
    let everywhere = |event| TiltKind {
        directions: &Direction::ALL,
        event,
    };
    let meets = |event| {
        let moves = min_moves.unwrap_or(usize::MAX);
        graph
            .as_ref()
            .is_some_and(|graph| graph.meets(everywhere(event), moves))
    };
    let needs = |event| match (&graph, min_moves) {
        (Some(graph), Some(moves)) => !graph.is_solved_without(everywhere(event), moves),
        _ => meets(event),
    };

    let [rows, cols] = [board.rows(), board.cols()];
    let features = [
        (is_large(board), BoardFeature::Large),
        (rows == USUAL_MAX_SIDE, BoardFeature::TenRows),
        (cols == USUAL_MAX_SIDE, BoardFeature::TenColumns),
        (cols > rows, BoardFeature::Wide),
        (rows > cols, BoardFeature::Tall),
        (needs(Event::MarblesMeet), BoardFeature::MarblesMeet),
        (needs(Event::LongRoll), BoardFeature::LongRoll),
        (meets(Event::BothFall), BoardFeature::BothCanFall),
    ];
    let held = features.into_iter().filter(|(holds, _)| *holds);
    held.map(|(_, feature)| feature).collect()
}
