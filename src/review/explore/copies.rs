//! Games that are in more than one of the files, and must count once.

use std::collections::HashMap;
use std::fmt::Display;

use crate::records::MainLine;

/// Meets the games of some files in turn. A file is known by its place among them.
#[derive(Default)]
pub struct Copies {
    /// By a game's identity.
    first_files: HashMap<u64, usize>,
    count: usize,
    /// The first copy's file and number, and the file that had the game before.
    first: Option<(usize, usize, usize)>,
}

impl Copies {
    /// Whether an earlier file had this game. Within one file, like games are different ones.
    pub fn is_copy(&mut self, game: &MainLine, file: usize, number: usize) -> bool {
        let Some(identity) = game.identity() else { return false };
        let earlier = *self.first_files.entry(identity).or_insert(file);
        if earlier != file {
            self.count += 1;
            self.first.get_or_insert((file, number, earlier));
        }
        earlier != file
    }

    /// A sentence about the copies, if there were any.
    pub fn remark<D: Display>(&self, name: impl Fn(usize) -> D) -> Option<String> {
        let (file, number, earlier) = self.first?;
        Some(format!(
            "{}: game {number} is also in {}; such games count once, and there are {}",
            name(file),
            name(earlier),
            self.count,
        ))
    }
}
