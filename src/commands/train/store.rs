//! The file that self-play games are kept in.
//!
//! Eight magic bytes and a version byte, then a frame for each game: a family byte, the game's
//! seed (8 bytes), its length (4), the game, and an Adler-32 of all that (4), little-endian.
//! Frames are only appended, so a crash can cost at most the last one.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::learning::Family;

const MAGIC: &[u8; 8] = b"flip5trn";
const VERSION: u8 = 1;
const FRAME_HEAD: usize = 13;
/// Far beyond any game, so that a damaged length is not taken for a torn last frame.
const LONGEST_GAME: usize = 1 << 20;

pub struct Frame<'a> {
    pub family: u8,
    pub seed: u64,
    pub game: &'a [u8],
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    miniz_oxide::mz_adler32_oxide(1, bytes).to_le_bytes()
}

/// The whole frames of a file, and the length that they end at. A torn last frame is left out.
pub fn frames(bytes: &[u8]) -> Result<(Vec<Frame<'_>>, usize)> {
    let mut rest = match bytes.strip_prefix(MAGIC) {
        Some([VERSION, rest @ ..]) => rest,
        Some([version, ..]) => bail!("it has version {version}, which needs a newer flipfive"),
        _ => bail!("it is not a file of training games"),
    };
    let mut frames = Vec::new();
    while let Some(&[family, ref seed @ .., a, b, c, d]) = rest.first_chunk::<FRAME_HEAD>() {
        let length = u32::from_le_bytes([a, b, c, d]) as usize;
        ensure!(length <= LONGEST_GAME, "game {} is damaged", frames.len() + 1);
        let Some((frame, tail)) = rest.split_at_checked(FRAME_HEAD + length) else { break };
        let Some((sum, tail)) = tail.split_first_chunk() else { break };
        ensure!(*sum == checksum(frame), "game {} is damaged", frames.len() + 1);
        frames.push(Frame { family, seed: u64::from_le_bytes(*seed), game: &frame[FRAME_HEAD..] });
        rest = tail;
    }
    Ok((frames, bytes.len() - rest.len()))
}

/// A file that games are being added to.
pub struct Appender {
    file: File,
    family: Family,
}

impl Appender {
    /// Creates the file or goes on with it, and gives the seeds of the games that it has.
    pub fn open(path: &Path, family: Family) -> Result<(Self, HashSet<u64>)> {
        let open = || {
            let mut file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
            file.try_lock().context("another run is writing to it")?;
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes)?;
            if bytes.is_empty() {
                bytes = [&MAGIC[..], &[VERSION]].concat();
                file.write_all(&bytes)?;
            }
            let (frames, length) = frames(&bytes)?;
            ensure!(
                frames.iter().all(|frame| frame.family == family as u8),
                "it is for another game"
            );
            if length < bytes.len() {
                file.set_len(length as u64)?;
            }
            Ok((Self { file, family }, frames.iter().map(|frame| frame.seed).collect()))
        };
        open().with_context(|| format!("cannot add games to {}", path.display()))
    }

    pub fn add(&mut self, seed: u64, game: &[u8]) -> Result<()> {
        let length = (game.len() as u32).to_le_bytes();
        let mut frame = [&[self.family as u8][..], &seed.to_le_bytes(), &length, game].concat();
        frame.extend(checksum(&frame));
        self.file.write_all(&frame).context("cannot save a game")
    }
}
