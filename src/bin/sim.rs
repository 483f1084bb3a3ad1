//! The `sim` command.

fn main() -> std::process::ExitCode {
    sim::internal::main(std::env::args_os()).into()
}
