//! How this process's own allocator behaves.

/// Has each large block go back to the system when it is freed. Otherwise glibc keeps such blocks, for each thread apart,
/// once it has seen one, and a process holds much more than it uses.
pub fn return_large_blocks() {
    // SAFETY: it only sets a number that malloc reads, under malloc's own lock.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        nix::libc::mallopt(nix::libc::M_MMAP_THRESHOLD, 1 << 20);
        nix::libc::mallopt(nix::libc::M_TRIM_THRESHOLD, 2 << 20);
    }
}
