//! `flipfive gomocup`, under the kind of name that Gomocup's managers look for.

fn main() -> std::process::ExitCode {
    flipfive::commands::pbrain()
}
