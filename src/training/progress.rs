//! What a long run tells its caller on the way.

pub trait Progress: Sync {
    /// A stage of the work has done so many of its steps.
    fn step(&self, stage: &str, done: u64, steps: u64);

    /// A result, in a line.
    fn say(&self, line: String);
}
