//! Names the mistake behind a program's wrong answers, when the evidence is strong.
//!
//! Real code is seldom an exact twin of a model, so a suspect is weighed in two ways. The program
//! must be wrong, with the same number, nearly wherever the suspect is. And one suspect, or two
//! together, must account for nearly all of the program's wrong answers: a program that always
//! prints -1 passes the first test for every mistake that loses solutions.

use std::cmp::Reverse;

use super::suspects::{CONTROLS, Predictions, Suspect, suspects};
use crate::judge::{Mistake, ProblemSpec};
use crate::puzzle::Board;

/// Wrong answers that a suspect must foretell before it is named.
const MIN_HITS: usize = 6;
/// Of a suspect's wrong answers, the most that the program may get right, in percent.
const MAX_REFUTED: usize = 6;
/// Of the program's wrong answers, the least that those named must account for, in percent.
const MIN_EXPLAINED: usize = 90;
const MIN_EXPLAINED_BY_TWO: usize = 95;
/// So many suspects are weighed against the further boards too. The suite alone rules the rest out.
const SHORTLIST: usize = 24;
const PROBED_MISTAKES: usize = 3;

/// The number that the program printed on a board. A crash tells nothing here.
pub struct Observation<'a> {
    pub predictions: &'a Predictions,
    pub number: isize,
}

/// How one suspect stands with the observations.
struct Evidence {
    suspect: usize,
    /// The indices of the observations in which both are wrong, with the same number.
    hits: Vec<usize>,
    /// In how many the suspect is wrong and the program is right.
    refuted: usize,
    /// In how many both are wrong, but differently.
    differing: usize,
}

impl Evidence {
    fn weigh(suspect: usize, observations: &[Observation<'_>]) -> Self {
        let mut evidence = Self {
            suspect,
            hits: Vec::new(),
            refuted: 0,
            differing: 0,
        };
        for (index, observation) in observations.iter().enumerate() {
            let predictions = observation.predictions;
            let number = observation.number;
            match predictions.of(suspect) {
                printed if printed == predictions.right => {}
                printed if printed == number => evidence.hits.push(index),
                _ if number == predictions.right => evidence.refuted += 1,
                _ => evidence.differing += 1,
            }
        }
        evidence
    }

    fn merit(&self) -> isize {
        self.hits.len().cast_signed() - (3 * self.refuted + self.differing).cast_signed()
    }

    fn is_plausible(&self) -> bool {
        !self.hits.is_empty() && 4 * self.refuted <= self.hits.len()
    }

    fn is_strong(&self) -> bool {
        let foretold = self.hits.len() + self.refuted + self.differing;
        self.hits.len() >= MIN_HITS
            && 100 * self.refuted <= MAX_REFUTED * foretold
            && 4 * self.differing <= foretold
    }
}

pub struct Diagnosis {
    suspects: &'static [Suspect],
    /// The plausible ones, the best first.
    ranking: Vec<Evidence>,
    wrong_answers: usize,
}

impl Diagnosis {
    /// The first `cases` observations are the suite's.
    pub fn new(problem: ProblemSpec, observations: &[Observation<'_>], cases: usize) -> Self {
        let suspects = suspects(problem);
        let is_wrong = |seen: &&Observation<'_>| seen.number != seen.predictions.right;
        let wrong_answers = observations.iter().filter(is_wrong).count();

        // Some mistakes lose nearly every solution, and would pass for a program that never searches.
        let is_constant = observations
            .windows(2)
            .all(|pair| pair[0].number == pair[1].number);

        let mut ranking = Vec::new();
        if wrong_answers > 0 && !is_constant {
            let mut shortlist = ranked(0..suspects.len(), &observations[..cases]);
            keep_varied(&mut shortlist, suspects);
            ranking = ranked(
                shortlist.iter().map(|evidence| evidence.suspect),
                observations,
            );
        }
        Self {
            suspects,
            ranking,
            wrong_answers,
        }
    }

    pub fn likely_mistakes(&self) -> Vec<&'static Mistake> {
        let strong: Vec<_> = self
            .ranking
            .iter()
            .filter(|evidence| evidence.is_strong())
            .collect();
        let Some(&best) = strong.first() else {
            return Vec::new();
        };

        let mut named = vec![best];
        if let Some((second, together)) = self.best_partner(best, &strong)
            && 100 * together >= MIN_EXPLAINED_BY_TWO * self.wrong_answers
        {
            named.push(second);
        } else if 100 * best.hits.len() < MIN_EXPLAINED * self.wrong_answers {
            return Vec::new();
        }
        named
            .into_iter()
            .map(|evidence| self.mistake_of(evidence))
            .collect()
    }

    /// Another mistake that accounts for most of what `first` does not, and how much both do.
    fn best_partner<'a>(
        &self,
        first: &Evidence,
        strong: &[&'a Evidence],
    ) -> Option<(&'a Evidence, usize)> {
        let others = strong
            .iter()
            .filter(|other| self.mistake_of(other).id() != self.mistake_of(first).id());
        let with_own_hits = others.map(|&other| {
            let own_hits = other
                .hits
                .iter()
                .filter(|hit| first.hits.binary_search(hit).is_err());
            (other, own_hits.count())
        });
        let (second, own_hits) = with_own_hits.min_by_key(|&(_, own_hits)| Reverse(own_hits))?;
        (own_hits >= MIN_HITS).then_some((second, first.hits.len() + own_hits))
    }

    /// Boards that would confirm or refute the leading suspects, each suspect's in turn.
    pub fn probes(&self) -> Vec<Board> {
        let mut leaders: Vec<&Suspect> = Vec::new();
        for evidence in &self.ranking {
            let suspect = &self.suspects[evidence.suspect];
            let is_new = leaders
                .iter()
                .all(|leader| leader.mistake.id() != suspect.mistake.id());
            // One that accounts for little is no candidate even as the second of two.
            if is_new
                && leaders.len() < PROBED_MISTAKES
                && 10 * evidence.hits.len() >= self.wrong_answers
            {
                leaders.push(suspect);
            }
        }

        let mut boards: Vec<_> = leaders
            .first()
            .and_then(|best| best.small_witness())
            .cloned()
            .into_iter()
            .collect();
        if !leaders.is_empty() {
            boards.extend(CONTROLS.iter().cloned());
        }
        let most = leaders.iter().map(|leader| leader.witnesses().len()).max();
        for place in 0..most.unwrap_or(0) {
            let witnesses = leaders
                .iter()
                .filter_map(|leader| leader.witnesses().get(place));
            boards.extend(witnesses.cloned());
        }
        boards
    }

    fn mistake_of(&self, evidence: &Evidence) -> &'static Mistake {
        self.suspects[evidence.suspect].mistake
    }
}

fn ranked(
    suspects: impl Iterator<Item = usize>,
    observations: &[Observation<'_>],
) -> Vec<Evidence> {
    let weighed = suspects.map(|suspect| Evidence::weigh(suspect, observations));
    let mut ranking: Vec<_> = weighed.filter(Evidence::is_plausible).collect();
    ranking.sort_by_key(|evidence| Reverse(evidence.merit()));
    ranking
}

/// Cuts a ranking to the shortlist, without letting one mistake's many variants fill it.
fn keep_varied(ranking: &mut Vec<Evidence>, suspects: &[Suspect]) {
    let mut kept = Vec::new();
    ranking.retain(|evidence| {
        let id = suspects[evidence.suspect].mistake.id();
        kept.push(id);
        kept.iter().filter(|&&other| other == id).count() <= SHORTLIST / 3
    });
    ranking.truncate(SHORTLIST);
}
