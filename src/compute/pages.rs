//! Huge pages for large buffers. Faulting in small ones takes several times as long as filling them.

pub(super) const HUGE_PAGE: usize = 2 << 20;

/// A hint, which the system is free to ignore.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no safe interface for this")]
pub(super) fn prefer_huge_pages<T>(buffer: &Vec<T>) {
    // SAFETY: this advice changes no contents and no permissions, and every page named holds part of the buffer.
    unsafe {
        // From the start of its mapping, which could not grow in place if the advice split it.
        let before = buffer.as_ptr().addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        let start = buffer.as_ptr().wrapping_byte_sub(before).cast_mut().cast();
        libc::madvise(start, before + buffer.capacity() * size_of::<T>(), libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn prefer_huge_pages<T>(_: &[T]) {}
