//! The `marble-escape` binary.

fn main() -> std::process::ExitCode {
    marble_escape::run_command_line()
}
