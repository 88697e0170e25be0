//! Ties a child process, and all that it starts, to the life of this one.
//!
//! No handler runs when this process is killed outright, so the system has to do the work.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills the group, and so does the end of this process.
pub struct ProcessGroup {
    /// A shell that waits for its input to close, and then kills the child's process group.
    #[cfg(unix)]
    keeper: Child,
    /// A job that kills its members when its last handle closes.
    #[cfg(windows)]
    _job: win32job::Job,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        const KEEPER: &str =
            r#"trap '' HUP INT TERM; read group || exit; read end; kill -s KILL -- "-$group""#;
        // In a group of its own, the keeper survives a signal to ours.
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", KEEPER]).process_group(0);
        let keeper =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut group = Self { keeper };
        let child = command.process_group(0).spawn()?;
        if let Some(input) = &mut group.keeper.stdin {
            input.write_all(format!("{}\n", child.id()).as_bytes())?;
        }
        Ok((child, group))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the keeper's input first.
        let _ = self.keeper.wait();
    }
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize).map_err(io::Error::other)?;
        Ok((child, Self { _job: job }))
    }
}
