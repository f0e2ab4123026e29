//! `generate`: prints boards that need an exact number of moves.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};

use super::Failure;
use super::budget::max_search_bytes;
use super::flags::whole;
use super::requests::words_for;
use crate::api::generate::{DEFAULT_SIDE, GeneratedBoard};
use crate::api::{Limits, RequestBudget};
use crate::generate::{Distinct, Filters, Generator, Lengths, LevelSpec, Levels};
use crate::puzzle::{Board, MAX_SIDE};

const MAX_COUNT: u64 = Limits::NONE.max_batch_items as u64;

/// Print distinct boards of an exact difficulty, as judge input
///
/// If it finds too few, it prints those and the exit code is 1; a near miss is never printed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  marble-escape generate --min-moves 30 --seed 7 | marble-escape solve
  marble-escape generate --rows 7 --cols 7 --min-moves 3-22 --count 60 --unique --tidy --distinct maze --json")]
pub struct Args {
    /// Height, border included
    #[arg(long, value_name = "R", default_value_t = DEFAULT_SIDE, value_parser = side())]
    rows: u64,
    /// Width, border included
    #[arg(long, value_name = "C", default_value_t = DEFAULT_SIDE, value_parser = side())]
    cols: u64,
    /// The exact number of moves that each needs, or a range such as 3-22 to spread them over [default: any solvable board]
    #[arg(long, value_name = "N")]
    min_moves: Option<Lengths>,
    /// How many boards, up to 1,000,000
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(..=MAX_COUNT))]
    count: u64,
    /// The same flags give the same boards on every machine and in every later release
    #[arg(long, value_name = "S", default_value_t = 0, value_parser = whole(0))]
    seed: u64,
    /// The generator's version
    #[arg(long, value_name = "VERSION", default_value = "1", value_parser = generator)]
    generator: Generator,
    /// Only boards with exactly one shortest sequence
    #[arg(long)]
    unique: bool,
    /// Only boards on which red alone would need another number of moves, or could not escape
    #[arg(long)]
    blue_matters: bool,
    /// Wall off the floor that no marble can ever touch
    #[arg(long)]
    tidy: bool,
    /// What no two boards may have in common
    #[arg(long, value_enum, default_value = "board")]
    distinct: Distinct,
    /// Print a line of JSON for each board, as /v1/generate lists them
    #[arg(long)]
    json: bool,
    /// Add the graph of each board's states
    #[arg(long, requires = "json")]
    graph: bool,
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
    let spec = LevelSpec {
        generator: args.generator,
        seed: args.seed,
        size: [args.rows as usize, args.cols as usize],
        lengths: args.min_moves,
        count: args.count as usize,
        filters: Filters {
            unique: args.unique,
            blue_matters: args.blue_matters,
            tidy: args.tidy,
        },
        distinct: args.distinct,
    };
    let budget = RequestBudget::for_command(max_search_bytes());
    let levels = Levels::new(spec, &budget.search).map_err(Failure::new)?;
    for board in progress_bar(args.count).wrap_iter(levels) {
        let text = text_of(&board.map_err(Failure::new)?, args, &budget)?;
        io::stdout()
            .write_all(text.as_bytes())
            .map_err(Failure::of_output)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn text_of(board: &Board, args: &Args, budget: &RequestBudget) -> Result<String, Failure> {
    if !args.json {
        return Ok(board.to_string());
    }
    let entry = GeneratedBoard::new(board, Some(args.graph), budget);
    let entry = entry.map_err(|error| Failure::new(words_for(&error)))?;
    Ok(serde_json::to_string(&entry).map_err(Failure::new)? + "\n")
}

/// It is drawn only on a terminal, and not among the boards themselves.
fn progress_bar(count: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("generating {wide_bar} {pos}/{len} boards, {elapsed}");
    match style {
        Ok(style) if !io::stdout().is_terminal() => ProgressBar::new(count).with_style(style),
        _ => ProgressBar::hidden(),
    }
}
