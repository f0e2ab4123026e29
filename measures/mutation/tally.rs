//! The figures for one design. Each mutant counts once in each problem.

use std::fmt;

use super::board_sets::SEEDS;

#[derive(Default)]
pub struct Tally {
    pub design: &'static str,
    pub mutants: usize,
    /// Those that no board told from the original.
    pub set_aside: usize,
    pub wrong: usize,
    /// The trials caught by generators 3, 2 and 1, and by random boards.
    pub caught: [usize; 4],
    pub true_names: usize,
    pub false_names: usize,
    /// Those with no name, by the hint that they get.
    pub directions: usize,
    pub features: usize,
    pub other_hints: usize,
    pub false_hints: usize,
}

pub fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}

impl Tally {
    pub fn count_trials(&mut self, caught: [usize; 4]) {
        self.wrong += 1;
        for (total, seeds) in self.caught.iter_mut().zip(caught) {
            *total += seeds;
        }
    }

    pub fn truly_explained(&self) -> usize {
        self.true_names + self.directions + self.features + self.other_hints
    }

    pub fn share_caught(&self) -> f64 {
        percent(self.caught[0], self.wrong * SEEDS)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            design,
            mutants,
            wrong,
            set_aside,
            ..
        } = self;
        let [third, second, first, random] =
            self.caught.map(|caught| percent(caught, wrong * SEEDS));
        let [
            names,
            directions,
            other_hints,
            features,
            false_names,
            false_hints,
        ] = [
            self.true_names,
            self.directions,
            self.other_hints,
            self.features,
            self.false_names,
            self.false_hints,
        ]
        .map(|count| percent(count, *wrong));
        writeln!(
            f,
            "{design}: {mutants} mutants; over the problems, {wrong} wrong and {set_aside} set aside"
        )?;
        writeln!(
            f,
            "  caught by generator 3 {third:.2}%, generator 2 {second:.2}%, generator 1 {first:.2}%, random {random:.2}%"
        )?;
        write!(
            f,
            "  true name {names:.1}%, direction {directions:.1}%, other cause {other_hints:.1}%, \
             shared feature {features:.1}%; false name {false_names:.2}%, false hint {false_hints:.2}%"
        )
    }
}
