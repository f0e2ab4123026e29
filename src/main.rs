//! The `marble-escape` binary.

/// glibc's allocator keeps what a search has freed for the thread that ran it, and reserves 64 MiB
/// for each thread. Under a memory limit, either ends the service.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    marble_escape::run_command_line()
}
