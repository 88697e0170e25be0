//! The one setting that the programs give the system's allocator.
#![allow(unsafe_code)]

/// Has all threads allocate from one heap. Call it before the first thread starts.
///
/// Otherwise glibc reserves 64 MiB of address space for each thread, which a manager's limit on
/// memory counts, and may leave none for the table. Searches hardly allocate, so they do not queue.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes two integers, and no other thread is allocating.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}
