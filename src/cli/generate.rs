//! `generate`: prints boards that need an exact number of moves.

use std::io::{self, Write};
use std::process::ExitCode;

use super::Failure;
use super::flags::whole;
use crate::api::generate::DEFAULT_SIDE;
use crate::cli::budget::search_budget;
use crate::generate::{Boards, Generator, Wanted};
use crate::puzzle::MAX_SIDE;

/// Every board is remembered, so that none comes twice.
const MAX_COUNT: u64 = 1_000_000;

/// Print distinct boards of an exact difficulty, as judge input
///
/// If the search cannot reach what is asked, the exit code is 1; a near miss is never printed.
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  marble-escape generate --min-moves 30 --seed 7 | marble-escape solve"
)]
pub struct Args {
    /// Height, border included
    #[arg(long, value_name = "R", default_value_t = DEFAULT_SIDE, value_parser = side())]
    rows: u64,
    /// Width, border included
    #[arg(long, value_name = "C", default_value_t = DEFAULT_SIDE, value_parser = side())]
    cols: u64,
    /// The exact number of moves that each needs [default: any solvable board]
    #[arg(long, value_name = "N", value_parser = whole(0))]
    min_moves: Option<u64>,
    /// How many boards, up to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=MAX_COUNT))]
    count: u64,
    /// The same flags give the same boards on every machine and in every later release
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole(0))]
    seed: u64,
    /// The generator's version
    #[arg(long, value_name = "VERSION", default_value = "1", value_parser = generator)]
    generator: Generator,
}

fn generator(text: &str) -> Result<Generator, &'static str> {
    let generator = text.parse().ok().and_then(Generator::numbered);
    generator
        .filter(|generator| generator.makes_boards())
        .ok_or("expected 1 or 2")
}

fn side() -> clap::builder::RangedU64ValueParser {
    clap::value_parser!(u64).range(3..=MAX_SIDE as u64)
}

pub fn run(args: &Args) -> Result<ExitCode, Failure> {
    let wanted = Wanted {
        size: [args.rows as usize, args.cols as usize],
        min_moves: args.min_moves,
    };
    let budget = search_budget();
    let mut boards = Boards::new(args.generator, args.seed, wanted, &budget);
    for _ in 0..args.count {
        let board = boards.next_board().map_err(Failure::new)?;
        io::stdout()
            .write_all(board.to_string().as_bytes())
            .map_err(Failure::of_output)?;
    }
    Ok(ExitCode::SUCCESS)
}
