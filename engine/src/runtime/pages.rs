//! Huge pages for large buffers. Faulting in small ones takes several times as long as filling
//! them, and a look-up at random in them also misses the CPU's cache of addresses.
//!
//! The server shares this. It is no part of the crate's interface, and may change in any release.

/// In bytes.
pub const HUGE_PAGE: usize = 2 << 20;

/// Asks the system to back a buffer of megabytes with huge pages, which it is free to ignore.
pub fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    let len = buffer.capacity() * size_of::<T>();
    if len < HUGE_PAGE {
        return;
    }

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "glibc has no safe interface for this")]
    // SAFETY: this advice changes no contents and no permissions, and every page named holds part
    // of the buffer.
    unsafe {
        // From the start of its mapping, which could not grow in place if the advice split it.
        let before = buffer.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let start = buffer.as_ptr().wrapping_byte_sub(before).cast_mut().cast();
        libc::madvise(start, before + len, libc::MADV_HUGEPAGE);
    }
}
