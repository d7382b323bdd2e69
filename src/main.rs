//! The `engine` command.

fn main() -> std::process::ExitCode {
    textovka::cli::main()
}
