//! Names the mistake behind a program's wrong answers, when the evidence is strong.
//!
//! A name must pass four tests:
//!
//! 1. The program is wrong, with the same number, nearly wherever the suspect is.
//! 2. The suspect accounts for nearly all of the program's wrong answers. A program that always prints
//!    -1 would pass the first test for every mistake that loses solutions. Two suspects together are
//!    tried only when no single one will do.
//! 3. The two also solve the same boards. Any two programs that lose nearly every solution would
//!    pass the first two tests.
//! 4. The program has sided with the suspect on boards that tell it from its rivals.

use rustc_hash::FxHashSet;

use super::evidence::{Evidence, Observation, Ranker};
use super::suspects::{CONTROLS, Suspect};
use crate::judge::Mistake;
use crate::puzzle::{Board, Direction};
use crate::solver::Budget;

/// Wrong answers that a suspect must predict before it is named.
const MIN_HITS: usize = 8;
/// Of a suspect's wrong answers, the most that the program may get right, in percent.
const MAX_REFUTED: usize = 4;
/// And the most in which it may print a third number. A second mistake often changes the number.
const MAX_DIFFERING: [usize; 2] = [5, 25];
/// Of the program's wrong answers, the least that those named must account for, in percent.
const MIN_EXPLAINED: usize = 94;
/// A second mistake is looked for only beside a first that accounts for this much.
const MIN_EXPLAINED_BY_THE_FIRST: usize = 35;
/// Below this share, further boards would be wasted on them.
const MIN_EXPLAINED_TO_PROBE: usize = 80;
/// For each board that only one of the two solves, the program must solve so many.
const SOLVED_PER_DISAGREEMENT: usize = 10;
/// A rival whose merit is this much lower needs no further boards.
const CLEAR_LEAD: isize = 4;
const RIVALS: usize = 4;
const BOARDS_PER_RIVAL: usize = 2;
const WITNESSES_AT_LEAST: usize = 4;

/// A suspect that may be named, and those that come closest to it.
struct Leader<'a> {
    evidence: Evidence<'a>,
    /// Its hits that no other leader has.
    own_hits: usize,
    /// The best of each other mistake, and of its own in other directions.
    rivals: Vec<Evidence<'a>>,
}

#[derive(Default)]
pub struct Diagnosis<'a> {
    /// None, one or two.
    leaders: Vec<Leader<'a>>,
    /// The share of the wrong answers that they account for, in percent.
    explained: usize,
    /// How many wrong answers they leave, and how many solutions the program has found.
    unexplained: usize,
    solved: usize,
}

impl<'a> Diagnosis<'a> {
    /// The first `cases` observations are the suite's.
    pub fn new(observations: &[Observation<'a>], cases: usize, budget: &Budget) -> Self {
        let mut wrong: Vec<_> = (0..observations.len())
            .filter(|&seen| observations[seen].is_wrong())
            .collect();
        // Some mistakes lose nearly every solution, and would pass for a program that never searches.
        let is_constant = observations
            .windows(2)
            .all(|pair| pair[0].number == pair[1].number);
        if wrong.is_empty() || is_constant {
            return Self::default();
        }

        // Most suspects are right on a shallow board, and it is quick to run them there.
        wrong.sort_by_key(|&seen| {
            let min_moves = observations[seen].predictions.min_moves();
            (seen >= cases, min_moves.unwrap_or(usize::MAX))
        });
        let ranker = Ranker {
            suspects: &observations[0].predictions.suspects,
            observations,
            cases,
            budget,
        };

        let is_solved = |seen: &&Observation<'_>| {
            !seen.is_wrong() && seen.predictions.winning_depth().is_some()
        };
        let mut diagnosis = Self {
            solved: observations.iter().filter(is_solved).count(),
            ..Self::default()
        };
        let mut unexplained = wrong.clone();
        while diagnosis.leaders.len() < 2
            && diagnosis.explained < MIN_EXPLAINED
            && (diagnosis.leaders.is_empty() || diagnosis.explained >= MIN_EXPLAINED_BY_THE_FIRST)
            && let Some(leader) = diagnosis.next_leader(ranker.rank(&unexplained), &unexplained)
        {
            unexplained.retain(|seen| !leader.evidence.hits.contains(seen));
            diagnosis.explained = 100 * (wrong.len() - unexplained.len()) / wrong.len();
            diagnosis.unexplained = unexplained.len();
            diagnosis.leaders.push(leader);
        }
        if diagnosis.explained < MIN_EXPLAINED_TO_PROBE {
            return Self::default();
        }
        diagnosis
    }

    fn next_leader(
        &self,
        mut ranking: Vec<Evidence<'a>>,
        unexplained: &[usize],
    ) -> Option<Leader<'a>> {
        let own_hits = |evidence: &Evidence<'_>| {
            let is_own = |seen: &&usize| unexplained.contains(seen);
            evidence.hits.iter().filter(is_own).count()
        };
        if let Some(first) = self.leaders.first() {
            ranking.retain(|other| {
                other.suspect.mistake.id() != first.mistake().id()
                    && !other
                        .suspect
                        .model
                        .contradicts(&first.evidence.suspect.model)
            });
            let merit = |other: &Evidence<'_>| {
                own_hits(other).cast_signed() - 3 * other.refuted.cast_signed()
            };
            ranking.sort_by_cached_key(|other| std::cmp::Reverse(merit(other)));
        }

        let mut told = FxHashSet::default();
        let mut distinct = ranking.into_iter().filter(|evidence| {
            let Suspect { mistake, model, .. } = evidence.suspect;
            told.insert((mistake.id(), model.directions()))
        });
        let evidence = distinct.next()?;
        Some(Leader {
            own_hits: own_hits(&evidence),
            evidence,
            rivals: distinct.take(RIVALS).collect(),
        })
    }

    /// `has_run` tells which of the [`probes`](Self::probes) are among the observations.
    pub fn likely_mistakes(&self, has_run: impl Fn(&Board) -> bool) -> Vec<&'static Mistake> {
        let max_differing = MAX_DIFFERING[usize::from(self.leaders.len() > 1)];
        let is_proved = |leader: &Leader<'_>| {
            let evidence = &leader.evidence;
            leader.own_hits >= MIN_HITS
                && 100 * evidence.refuted <= MAX_REFUTED * evidence.predicted_wrong()
                && 100 * evidence.differing <= max_differing * evidence.predicted_wrong()
                && leader.boards_against_rivals().all(&has_run)
        };
        let refuted: usize = self
            .leaders
            .iter()
            .map(|leader| leader.evidence.refuted)
            .sum();
        let solve_alike = SOLVED_PER_DISAGREEMENT * (refuted + self.unexplained) <= self.solved;
        if self.explained < MIN_EXPLAINED || !solve_alike || !self.leaders.iter().all(is_proved) {
            return Vec::new();
        }
        self.leaders.iter().map(Leader::mistake).collect()
    }

    /// The direction or axis that a named mistake is confined to, if no close rival has another.
    pub fn directions(&self) -> Option<&'static [Direction]> {
        self.leaders.iter().find_map(|leader| {
            let directions = leader.evidence.suspect.model.directions()?;
            let agrees = |rival: &Evidence<'_>| {
                rival.merit() < leader.evidence.merit()
                    || rival.suspect.model.directions() == Some(directions)
            };
            leader.rivals.iter().all(agrees).then_some(directions)
        })
    }

    /// Boards that would confirm or refute the leaders. The first is their smallest counterexample.
    pub fn probes(&self) -> Vec<&Board> {
        let mut boards = Vec::new();
        for leader in &self.leaders {
            let suspect = leader.evidence.suspect;
            boards.extend(suspect.small_witness());
            boards.extend(leader.boards_against_rivals());
            let wanted = match leader.own_hits < 2 * MIN_HITS {
                true => MIN_HITS,
                false => WITNESSES_AT_LEAST,
            };
            boards.extend(suspect.witnesses().iter().take(wanted));
        }
        if !boards.is_empty() {
            boards.extend(CONTROLS.iter());
        }
        boards
    }

    /// As small a counterexample as the first leader has.
    pub fn small_witness(&self) -> Option<&Board> {
        self.leaders.first()?.evidence.suspect.small_witness()
    }
}

impl Leader<'_> {
    fn mistake(&self) -> &'static Mistake {
        self.evidence.suspect.mistake
    }

    /// Boards on which a close rival is wrong and the leader is not, and the reverse.
    fn boards_against_rivals(&self) -> impl Iterator<Item = &Board> {
        let leader = self.evidence.suspect;
        let is_close = |rival: &&Evidence<'_>| rival.merit() + CLEAR_LEAD > self.evidence.merit();
        self.rivals.iter().filter(is_close).flat_map(move |rival| {
            let theirs = rival.suspect.witnesses_against(leader);
            let ours = leader.witnesses_against(rival.suspect);
            theirs
                .take(BOARDS_PER_RIVAL)
                .chain(ours.take(BOARDS_PER_RIVAL))
        })
    }
}
