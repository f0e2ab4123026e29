//! Weighs the suspects against what a program printed.

use std::cmp::Reverse;

use super::suspects::{Predictions, Suspect};
use crate::solver::Budget;

/// A suspect is looked at only if it predicts most of so many wrong answers. Of two mistakes, one
/// accounts for two in any three.
const SCREENED: usize = 3;
/// Those that pass are weighed on so many wrong answers, and so many right ones.
const SAMPLED: usize = 16;
/// And on so many right answers on further boards. These were chosen to tell alike models apart, and
/// without them the true model can be crowded out by others that are already refuted.
const SAMPLED_FURTHER: usize = 32;
/// Only the best of them are weighed on everything. No one mistake may fill the list.
const SHORTLIST: usize = 72;
const SHORTLIST_PER_MISTAKE: usize = 24;

/// The number that the program printed on a board. A crash tells nothing here.
pub struct Observation<'a> {
    pub predictions: &'a Predictions,
    pub number: isize,
}

impl Observation<'_> {
    pub fn is_wrong(&self) -> bool {
        self.number != self.predictions.right
    }
}

/// How one suspect stands with the observations.
#[derive(Clone)]
pub struct Evidence<'a> {
    pub suspect: &'a Suspect,
    /// The suspect's place among all of them.
    index: usize,
    /// The indices of the observations in which both are wrong, with the same number.
    pub hits: Vec<usize>,
    /// In how many the suspect is wrong and the program is right.
    pub refuted: usize,
    /// In how many both are wrong, but differently.
    pub differing: usize,
}

impl Evidence<'_> {
    pub fn merit(&self) -> isize {
        self.hits.len().cast_signed() - (3 * self.refuted + self.differing).cast_signed()
    }

    /// In how many observations the suspect is wrong.
    pub fn predicted_wrong(&self) -> usize {
        self.hits.len() + self.refuted + self.differing
    }
}

pub struct Ranker<'a, 'r> {
    pub suspects: &'a [Suspect],
    pub observations: &'r [Observation<'a>],
    /// So many of the observations are the suite's, and the rest are further boards.
    pub cases: usize,
    /// Once it has stopped, no suspect is ranked.
    pub budget: &'r Budget,
}

impl<'a> Ranker<'a, '_> {
    /// The suspects that may account for these wrong answers, the best first, and then the likeliest.
    pub fn rank(&self, wrong: &[usize]) -> Vec<Evidence<'a>> {
        // Nine suspects in ten assume some habit. None of them can beat a plain one that fits exactly.
        let plain = self
            .suspects
            .partition_point(|suspect| suspect.model.assumptions() == 0);
        let ranking = self.rank_the_first(plain, wrong);
        let is_exact = |best: &Evidence<'_>| {
            best.predicted_wrong() == best.hits.len()
                && wrong.len() >= SCREENED
                && wrong.iter().all(|seen| best.hits.contains(seen))
        };
        match ranking.first() {
            Some(best) if is_exact(best) => ranking,
            _ => self.rank_the_first(self.suspects.len(), wrong),
        }
    }

    fn rank_the_first(&self, count: usize, wrong: &[usize]) -> Vec<Evidence<'a>> {
        let all = 0..self.observations.len();
        // Right answers come first, and the deepest of them, since they refute a suspect soonest.
        let mut right: Vec<_> = all
            .filter(|&seen| !self.observations[seen].is_wrong())
            .collect();
        let further = right.split_off(right.partition_point(|&seen| seen < self.cases));
        right.sort_by_key(|&seen| Reverse(self.observations[seen].predictions.winning_depth()));
        let sample: Vec<_> = right
            .iter()
            .take(SAMPLED)
            .chain(further.iter().take(SAMPLED_FURTHER))
            .chain(wrong.iter().take(SAMPLED))
            .copied()
            .collect();

        let screen = &wrong[..wrong.len().min(SCREENED)];
        let screened = (0..count)
            .take_while(|_| self.budget.check(0).is_ok())
            .filter(|&index| self.predicts_most(index, screen));
        let mut shortlist = self.ranked(screened, &sample);
        keep_varied(&mut shortlist);

        right.extend(further);
        right.extend(
            (0..self.observations.len()).filter(|&seen| self.observations[seen].is_wrong()),
        );
        self.ranked(shortlist.iter().map(|evidence| evidence.index), &right)
    }

    fn predicts_most(&self, suspect: usize, wrong: &[usize]) -> bool {
        let mut misses = wrong.iter().filter(|&&seen| {
            let observation = &self.observations[seen];
            !observation.predictions.agrees(suspect, observation.number)
        });
        misses.nth(wrong.len() / 2).is_none()
    }

    fn ranked(&self, suspects: impl Iterator<Item = usize>, among: &[usize]) -> Vec<Evidence<'a>> {
        let mut ranking: Vec<_> = suspects
            .take_while(|_| self.budget.check(0).is_ok())
            .filter_map(|suspect| self.weigh(suspect, among))
            .collect();
        if self.budget.check(0).is_err() {
            return Vec::new();
        }
        ranking.sort_by_key(|evidence| (Reverse(evidence.merit()), evidence.index));
        ranking
    }

    /// `None` as soon as it has been refuted too often ever to be named.
    fn weigh(&self, index: usize, among: &[usize]) -> Option<Evidence<'a>> {
        let mut evidence = Evidence {
            suspect: &self.suspects[index],
            index,
            hits: Vec::new(),
            refuted: 0,
            differing: 0,
        };
        for &seen in among {
            let observation = &self.observations[seen];
            match observation.predictions.of(index) {
                printed if printed == observation.predictions.right => {}
                printed if printed == observation.number => evidence.hits.push(seen),
                _ if observation.is_wrong() => evidence.differing += 1,
                _ => evidence.refuted += 1,
            }
            if evidence.refuted > 1 + among.len() / 40 {
                return None;
            }
        }
        (!evidence.hits.is_empty()).then_some(evidence)
    }
}

fn keep_varied(ranking: &mut Vec<Evidence<'_>>) {
    let mut kept = Vec::new();
    ranking.retain(|evidence| {
        let id = evidence.suspect.mistake.id();
        let alike = kept.iter().filter(|&&other| other == id).count();
        let has_room = kept.len() < SHORTLIST && alike < SHORTLIST_PER_MISTAKE;
        kept.extend(has_room.then_some(id));
        has_room
    });
}
