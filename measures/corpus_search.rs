//! The long search that made `corpora.txt`. That file is frozen with generator 2, so this is kept to
//! show where it came from, and as the start of a later generator.
//!
//! `cargo test --release --lib find_corpora -- --ignored --nocapture` writes `target/corpora.txt`.

use std::collections::BTreeMap;
use std::fmt::Write;

use strum::IntoEnumIterator;

use super::flaw::Searched;
use super::table::{LIMIT, Table};
use super::{COVERS, flaws};
use crate::generate::Generator;
use crate::generate::difficulty::changed;
use crate::generate::random::Random;
use crate::grader::suite::Group;
use crate::puzzle::Board;

const CORPORA: u64 = 4;
const BOARDS_PER_CORPUS: usize = 92;
const WALKS: usize = 1600;
const WITNESSES: usize = 12;
const CLIMBING_STEPS: usize = 1000;

/// For each flaw, some boards that show it.
fn find_witnesses(random: &mut Random) -> Vec<Vec<Board>> {
    let mut witnesses = vec![Vec::new(); flaws::ALL.len()];
    for walk in 0..WALKS {
        let is_for_crowding = walk % 40 == 0;
        let sides: &[usize] = if is_for_crowding {
            &[10]
        } else {
            &[3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10]
        };
        let size = match walk {
            1..=4 => [[3, 5], [5, 3]][walk % 2],
            _ => [random.pick(sides), random.pick(sides)],
        };
        if (size[0] - 2) * (size[1] - 2) < 3 {
            continue;
        }

        // A board shows most when its answer is on the edge: at the limit, just past it, or never.
        let target = random.pick(&[
            Some(10),
            Some(10),
            Some(10),
            Some(11),
            Some(16),
            Some(5),
            None,
        ]);
        let limit = random.pick(&[LIMIT, LIMIT, usize::MAX]);
        let merit = |table: &Table| match (table.minimum, target) {
            (Some(moves), _) if is_for_crowding && moves <= limit => {
                Searched::rightly(table, limit).states / 4
            }
            (Some(moves), Some(target)) if !is_for_crowding => {
                60_usize.saturating_sub(2 * moves.abs_diff(target))
            }
            (None, None) if !is_for_crowding => Searched::rightly(table, LIMIT).states.min(20),
            _ => 0,
        };

        let mut table = Table::new(&random.board(size));
        let mut is_wanted: Vec<_> = witnesses
            .iter()
            .map(|boards| boards.len() < WITNESSES)
            .collect();
        let steps = if is_for_crowding { 60_000 } else { 1500 };
        for step in 0..steps {
            let Some(next) = changed(&table.board, random).map(|board| Table::new(&board)) else {
                continue;
            };
            if !random.is_lucky(merit(&table).saturating_sub(merit(&next))) {
                continue;
            }
            table = next;
            if step % (steps / 250) > 0 {
                continue;
            }
            for (index, flaw) in flaws::ALL.iter().enumerate() {
                if is_wanted[index] && flaw.shows_on(&table) {
                    witnesses[index].push(table.board.clone());
                    is_wanted[index] = false;
                }
            }
        }
    }
    witnesses
}

/// The flaws that a corpus still wants boards for, by their indices, and what each is worth.
struct Wanting(Vec<(usize, usize)>);

impl Wanting {
    fn worth_of(&self, table: &Table) -> usize {
        let shown = self
            .0
            .iter()
            .filter(|(flaw, _)| flaws::ALL[*flaw].shows_on(table));
        shown.map(|(_, worth)| worth).sum()
    }

    /// Edits a board towards showing more, for as long as it shows the flaw that it is meant for.
    fn climb(&self, board: &Board, flaw: usize, random: &mut Random) -> Table {
        let mut best = Table::new(board);
        let mut worth = self.worth_of(&best);
        for _ in 0..CLIMBING_STEPS {
            let Some(next) = changed(&best.board, random).map(|board| Table::new(&board)) else {
                continue;
            };
            if flaws::ALL[flaw].shows_on(&next)
                && let next_worth = self.worth_of(&next)
                && next_worth >= worth
            {
                best = next;
                worth = next_worth;
            }
        }
        best
    }
}

/// Takes the rarest flaw that has fewest boards so far, and adds the best board for it.
fn find_corpus(witnesses: &[Vec<Board>], rarity: &[usize], random: &mut Random) -> Vec<Table> {
    let mut covers = vec![0_u8; witnesses.len()];
    let possible: Vec<_> = (0..witnesses.len())
        .filter(|&flaw| !witnesses[flaw].is_empty())
        .collect();
    let mut corpus: Vec<Table> = Vec::new();

    while corpus.len() < BOARDS_PER_CORPUS {
        let neediest = possible
            .iter()
            .min_by_key(|&&flaw| (covers[flaw], usize::MAX - rarity[flaw], random.below(1000)));
        let flaw = *neediest.unwrap();
        let enough = COVERS.max(covers[flaw] + 1);
        let wanted = possible.iter().filter(|&&other| covers[other] < enough);
        let worth = |other: usize| rarity[other] * if covers[other] == 0 { 4 } else { 1 };
        let wanting = Wanting(wanted.map(|&other| (other, worth(other))).collect());

        let starts = [(); 2].map(|()| &witnesses[flaw][random.below(witnesses[flaw].len())]);
        let climbs = starts.map(|board| wanting.climb(board, flaw, random));
        let table = climbs
            .into_iter()
            .max_by_key(|table| wanting.worth_of(table))
            .unwrap();
        if corpus.iter().any(|known| known.board == table.board) {
            covers[flaw] += 1;
            continue;
        }
        for &other in &possible {
            covers[other] += u8::from(flaws::ALL[other].shows_on(&table));
        }
        corpus.push(table);
    }

    let count = |times| {
        possible
            .iter()
            .filter(|&&flaw| covers[flaw] == times)
            .count()
    };
    println!(
        "of {} flaws that can show, {} have no board and {} one",
        possible.len(),
        count(0),
        count(1)
    );
    assert_eq!(count(0), 0);
    corpus
}

/// Every board tests many things. The groups take turns to pick the one that shows most of their own
/// flaws that they still lack, and each begins with a yes and a no, so that no constant passes it.
fn drafted(mut corpus: Vec<Table>) -> Vec<(Group, Table)> {
    let groups = Group::iter().filter(|group| ![Group::Own, Group::Assorted].contains(group));
    let mut picked: Vec<(Group, Table)> = Vec::new();
    for group in groups.cycle().take(corpus.len()) {
        let members: Vec<_> = picked
            .iter()
            .filter(|(other, _)| *other == group)
            .map(|(_, table)| table)
            .collect();
        let own = flaws::ALL.iter().filter(|flaw| flaw.group() == group);
        let lacking: Vec<_> = own
            .filter(|flaw| !members.iter().any(|table| flaw.shows_on(table)))
            .collect();

        let merit = |table: &Table| {
            let is_needed = members.len() == 1 && table.can_be_won() != members[0].can_be_won();
            (
                is_needed,
                lacking.iter().filter(|flaw| flaw.shows_on(table)).count(),
            )
        };
        let best = (0..corpus.len())
            .max_by_key(|&index| merit(&corpus[index]))
            .unwrap();
        picked.push((group, corpus.remove(best)));
    }
    picked
}

/// Greedily, the board that shows most mistakes of the catalogue, and then most flaws, not yet shown.
fn most_telling_first(mut corpus: Vec<(Group, Table)>) -> Vec<(Group, Table)> {
    let mut unshown: Vec<_> = flaws::ALL.iter().collect();
    let mut ordered = Vec::new();
    while !corpus.is_empty() {
        let worth = |table: &Table| -> usize {
            let shown = unshown.iter().filter(|flaw| flaw.shows_on(table));
            shown
                .map(|flaw| match flaw {
                    super::Flaw::Modelled(mistake, _) if mistake.id().starts_with("limit") => 100,
                    super::Flaw::Modelled(..) => 5,
                    _ => 1,
                })
                .sum()
        };
        let best = (0..corpus.len())
            .max_by_key(|&index| worth(&corpus[index].1))
            .unwrap();
        let case = corpus.remove(best);
        unshown.retain(|flaw| !flaw.shows_on(&case.1));
        ordered.push(case);
    }
    ordered
}

#[test]
#[ignore = "it takes minutes, and its result is stored"]
fn find_corpora() {
    let witnesses = find_witnesses(&mut Random::new(Generator::V2, 0, 1));
    for (flaw, boards) in flaws::ALL.iter().zip(&witnesses) {
        if boards.len() < 2 {
            match flaw {
                super::Flaw::Modelled(mistake, _) => {
                    println!("{} boards show a {}", boards.len(), mistake.id())
                }
                _ => println!("{} boards show {flaw:?}", boards.len()),
            }
        }
    }

    // The fewer of the other flaws' boards show a flaw, the more it is worth.
    let sample: Vec<_> = witnesses
        .iter()
        .filter_map(|boards| boards.last())
        .map(Table::new)
        .collect();
    let rarity = |flaw: &super::Flaw| {
        1 + 200 / (2 + sample.iter().filter(|table| flaw.shows_on(table)).count())
    };
    let rarity: Vec<_> = flaws::ALL.iter().map(rarity).collect();

    let corpus_text = |seed| {
        let corpus = find_corpus(
            &witnesses,
            &rarity,
            &mut Random::new(Generator::V2, seed, 2),
        );
        let mut text = String::new();
        let mut sizes = BTreeMap::<_, [usize; 2]>::new();
        for (group, table) in most_telling_first(drafted(corpus)) {
            let rows = table.board.draw(table.board.start());
            writeln!(text, "{} {}", group.name(), rows.join(" ")).unwrap();
            sizes.entry(group).or_default()[usize::from(table.can_be_won())] += 1;
        }
        println!("no and yes by group: {sizes:?}");
        text
    };
    let corpora = std::thread::scope(|scope| {
        let searches: Vec<_> = (0..CORPORA)
            .map(|seed| scope.spawn(move || corpus_text(seed)))
            .collect();
        searches
            .into_iter()
            .map(|search| search.join().unwrap())
            .collect::<Vec<_>>()
    });
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/target/corpora.txt"),
        corpora.join("\n"),
    )
    .unwrap();
}
