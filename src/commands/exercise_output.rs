//! The file of problems that `--exercises` names: a worksheet, or records.

use std::path::Path;

use anyhow::{Result, anyhow};
use encoding_rs::Encoding;

use super::inputs::{Refusal, Skipped};
use super::output::{Stdout, warn};
use super::record_output::{RecordOutput, has_extension};
use crate::review::{Exercise, worksheet};

pub struct ExerciseOutput<'a> {
    path: &'a Path,
    /// `None` for a worksheet.
    records: Option<RecordOutput<'a>>,
    exercises: Vec<Exercise>,
}

impl<'a> ExerciseOutput<'a> {
    pub fn new(path: &'a Path, code_page: Option<&'static Encoding>) -> Result<Self> {
        let is_worksheet = has_extension(path, "html") || has_extension(path, "htm");
        let records = RecordOutput::new(Some(path).filter(|_| !is_worksheet), code_page)
            .map_err(|error| anyhow!("{error:#}; a worksheet is html"))?;
        Ok(Self { path, records, exercises: Vec::new() })
    }

    pub fn add(&mut self, exercise: Exercise) {
        self.exercises.push(exercise);
    }

    /// `marked` is the number of moves that the problems were chosen from.
    pub fn save(
        mut self,
        title: &str,
        marked: usize,
        out: Stdout,
        skipped: &mut Skipped,
    ) -> Result<()> {
        Exercise::remove_repeats(&mut self.exercises);
        let path = self.path.display();
        let mut written = self.exercises.len();
        if written == 0 {
            let why =
                if marked == 0 { "no move is marked" } else { "no mistake has one clear answer" };
            warn(format_args!("{path} was not written, since {why}"));
            return Ok(());
        }
        if let Some(mut records) = self.records {
            for (exercise, number) in self.exercises.iter().zip(1..) {
                if let Err(error) = records.add(&exercise.record()) {
                    skipped
                        .tell(format_args!("problem {number}: {}", error.downcast::<Refusal>()?));
                    written -= 1;
                }
            }
            records.save(out)?;
        } else {
            out.save(self.path, &worksheet(&self.exercises, title))?;
        }
        warn(format_args!("{path}: {written} of the {marked} marked moves made a problem"));
        Ok(())
    }
}
