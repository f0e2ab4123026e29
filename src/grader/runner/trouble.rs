//! Tells a failure of the machine from a failure of the student's program, which must cost no mark.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::run_spec::{Ending, Finished, RunLimits, own_binary};
use crate::grader::program::Source;

/// A compiler that fails with less room than this may have failed for that.
const MIN_FREE_BYTES: u64 = 8 << 20;

const DISK_FULL: [&str; 2] = ["no space left on device", "disk quota exceeded"];

/// What compilers say when the machine refuses them something, or ends one of their processes.
const COMPILER_HINDERED: [&str; 15] = [
    "input/output error",
    "cannot allocate memory",
    "virtual memory exhausted",
    "out of memory allocating",
    "resource temporarily unavailable",
    "too many open files in system",
    "killed signal terminated",
    "terminated signal terminated",
    "terminated with signal 9",
    "terminated with signal 15",
    "signal: killed",
    "signal: terminated",
    "(sigkill)",
    "(sigterm)",
    "unable to execute command",
];

/// A shell or a JVM exits with 128 more than the signal that ended its work.
const FIRST_SIGNAL_EXIT_CODE: i32 = 129;

/// How a shell, `env` or the loader exits if what it needs cannot be run, or is missing.
const CANNOT_START_EXIT_CODES: [i32; 2] = [126, 127];

/// What the loader says of a library that is too old. It then exits with 1.
const LIBRARY_TOO_OLD: &str = "not found (required by";

/// Why a compiler's failure may be no verdict on the source.
pub fn of_compiler(finished: &Finished, source: &Source) -> Option<String> {
    let complaint = format!("{}{}", finished.stderr, finished.stdout);
    // A compiler quotes the source, which may hold any words.
    let is_the_compilers = |sign: &str| {
        !source
            .files
            .iter()
            .any(|file| file.text.to_lowercase().contains(sign))
    };
    let shows_trouble = |line: &&str| {
        let line = line.to_lowercase();
        let mut signs = DISK_FULL.into_iter().chain(COMPILER_HINDERED);
        signs.any(|sign| line.contains(sign) && is_the_compilers(sign))
    };

    match &finished.ending {
        Ending::Signalled(signal) => Some(format!("the compiler was ended by {signal}")),
        Ending::Exited(code @ FIRST_SIGNAL_EXIT_CODE..=160) => {
            Some(format!("the compiler was ended by signal {}", code - 128))
        }
        _ if finished.free_disk_bytes < MIN_FREE_BYTES => Some(disk_is_full()),
        _ => complaint
            .lines()
            .find(shows_trouble)
            .map(|line| format!("the compiler could not do its work: {line}")),
    }
}

/// The same for the crash of a program that we built. We end none with these signals unless it has
/// passed a limit, but the kernel does when memory runs out.
pub fn of_program(finished: &Finished, limits: &RunLimits) -> Option<String> {
    match &finished.ending {
        Ending::Signalled(signal) if signal == "SIGKILL" || signal == "SIGTERM" => Some(format!(
            "it was ended from outside by {signal}, as when the machine runs out of memory"
        )),
        ending if ending.is_crash() && finished.free_disk_bytes < limits.disk_bytes => {
            let stderr = finished.stderr.to_lowercase();
            DISK_FULL
                .iter()
                .any(|sign| stderr.contains(sign))
                .then(disk_is_full)
        }
        _ => None,
    }
}

/// Why an executable or a command, which was made on another machine, may never have started here.
pub fn of_executable(finished: &Finished, executable: &Path) -> Option<String> {
    if !finished.stdout.is_empty() {
        return None;
    }
    // Only now, since an emulator may run it.
    if is_for_another_processor(executable) {
        return Some("it was built for another processor".to_owned());
    }

    let complaint = finished.stderr.lines().last()?;
    let lacks_something = match finished.ending {
        Ending::Exited(1) => complaint.contains(LIBRARY_TOO_OLD),
        Ending::Exited(code) => CANNOT_START_EXIT_CODES.contains(&code),
        _ => false,
    };
    lacks_something.then(|| format!("it needs something that it cannot use here: {complaint}"))
}

fn is_for_another_processor(executable: &Path) -> bool {
    let ours = own_binary().ok().and_then(|own| elf_machine(&own));
    matches!((elf_machine(executable), ours), (Some(its), Some(ours)) if its != ours)
}

/// The field `e_machine` of an ELF file's header.
fn elf_machine(path: &Path) -> Option<[u8; 2]> {
    let mut header = [0; 20];
    File::open(path).ok()?.read_exact(&mut header).ok()?;
    header
        .starts_with(b"\x7FELF")
        .then_some([header[18], header[19]])
}

fn disk_is_full() -> String {
    "the folder for temporary files (TMPDIR) has no space left".to_owned()
}
