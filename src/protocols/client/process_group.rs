//! Ties a child process, and all that it starts, to the life of this one.
//!
//! No handler runs when this process is killed outright, so the system has to do the work.

use std::io;
use std::process::{Child, Command};

/// Dropping it kills the group, and so does the end of this process.
pub struct ProcessGroup {
    /// A shell that waits for its input to close, and then kills the child's process group.
    #[cfg(unix)]
    watcher: Child,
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

        const WATCHER: &str =
            r#"trap '' HUP INT TERM; read group || exit; read end; kill -s KILL -- "-$group""#;
        // In a group of its own, the watcher survives a signal to ours.
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", WATCHER]).process_group(0);
        let watcher =
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut group = Self { watcher };
        let child = command.process_group(0).spawn()?;
        if let Some(input) = &mut group.watcher.stdin {
            input.write_all(format!("{}\n", child.id()).as_bytes())?;
        }
        Ok((child, group))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the watcher's input first.
        let _ = self.watcher.wait();
    }
}

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::windows::io::AsRawHandle;
        use std::os::windows::process::CommandExt;

        /// A process in a new group does not get the console's Ctrl-C.
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

        let mut limits = win32job::ExtendedLimitInfo::new();
        limits.limit_kill_on_job_close();
        let job = win32job::Job::create_with_limit_info(&limits).map_err(io::Error::other)?;
        let child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        job.assign_process(child.as_raw_handle() as isize).map_err(io::Error::other)?;
        Ok((child, Self { _job: job }))
    }
}
