//! What holds for the project as a whole: its layers, its help, its counts and its stored files.

#[path = "../common/mod.rs"]
mod common;

mod counts;
mod help;
mod imports;
mod layers;
mod releases;
#[cfg(unix)]
mod terminal;
