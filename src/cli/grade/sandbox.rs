//! Decides whether submissions run in the sandbox, and warns on stderr of anything that it will not
//! protect.

use super::args::{Args, Sandbox};
use super::not_graded;
use crate::class::Roster;
use crate::cli::failure::{Failure, complain};
use crate::runner::{self, Confine};
use crate::text::printable_path;

/// Also tells whether the sandbox was wanted and is missing.
pub fn confinement(args: &Args, roster: &Roster) -> Result<(Confine, bool), Failure> {
    let confine = match args.running.sandbox {
        Sandbox::Off => return Ok((Confine::Nothing, false)),
        Sandbox::Auto => Confine::Submitted,
        Sandbox::Require => Confine::Everything,
    };

    let own = roster
        .submissions
        .iter()
        .filter(|one| one.is_callers_own())
        .count();
    if confine == Confine::Submitted && own > 0 {
        complain(
            "a command or executable that you name runs with your rights; --sandbox require confines it",
        );
        if own == roster.submissions.len() {
            return Ok((Confine::Nothing, false));
        }
    }

    match runner::check_sandbox() {
        Ok(()) => {}
        Err(lack) if confine == Confine::Everything => {
            return Err(not_graded(format_args!(
                "there is no sandbox here, so nothing was run: {lack}"
            )));
        }
        Err(lack) => {
            let confine = Confine::without_sandbox();
            let rights = match confine {
                Confine::AsAnotherUser => "unconfined, as an unprivileged user",
                _ => "with your rights",
            };
            complain(format_args!(
                "there is no sandbox here, so submissions run {rights}: {lack}"
            ));
            return Ok((confine, true));
        }
    }
    for path in args
        .paths
        .iter()
        .filter(|path| runner::is_readable_in_sandbox(path))
    {
        complain(format_args!(
            "{} lies among the system's files, which submissions can read",
            printable_path(path)
        ));
    }
    Ok((confine, false))
}
