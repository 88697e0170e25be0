//! `--shard K/N`: one machine's fixed share of a job.

use std::{fmt, str::FromStr};

/// The `K`th of `N` equal shares, counted from 1. The default is the whole job.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// How many shares there are.
    pub fn count(self) -> u64 {
        self.count
    }

    /// Whether the item at `index`, counted from 0, is in this share. Items are dealt in turn.
    pub fn owns(self, index: u64) -> bool {
        index % self.count + 1 == self.number
    }
}

impl Default for Shard {
    fn default() -> Self {
        Self { number: 1, count: 1 }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = || {
            let (number, count) = text.split_once('/')?;
            let (number, count) = (number.trim().parse().ok()?, count.trim().parse().ok()?);
            (1..=count).contains(&number).then_some(Self { number, count })
        };
        parse().ok_or("a shard is K/N, with K from 1 to N")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_has_one_owner() {
        let shards = ["1/3", "2/3", "3/3"].map(|text| text.parse::<Shard>().unwrap());
        for index in (0..10).chain([u64::MAX]) {
            assert_eq!(shards.iter().filter(|shard| shard.owns(index)).count(), 1);
            assert!(Shard::default().owns(index));
        }
    }

    #[test]
    fn impossible_shares_are_refused() {
        for text in ["0/3", "4/3", "1/0", "1", "-1/2", "1/2/3", ""] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
