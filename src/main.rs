//! The `flipfive` command.

fn main() -> std::process::ExitCode {
    flipfive::commands::main()
}
