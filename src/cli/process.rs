//! What concerns the whole process: its settings, made once at start, and its standard output.

use std::io::{self, Write};

use crate::sessions::has_own_authority;

/// Writes to standard output. If that is a pipe whose reader has left, the process ends quietly.
pub(super) fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(0),
        outcome => outcome,
    }
}

/// Streams hold a file each, and the usual soft limit is 1024.
pub(super) fn raise_file_limit() {
    if let Err(cause) = rlimit::increase_nofile_limit(u64::MAX) {
        tracing::warn!(%cause, "can't raise the limit on open files, which may cap connections");
    }
}

/// Makes a large buffer go back to the system as soon as it is freed.
///
/// By default glibc learns to keep freed blocks of up to 32 MiB, in an arena for each of many
/// threads. Memory that admission counts as free would stay resident, and a container would be
/// killed at its limit.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "glibc has no safe interface for this")]
pub(super) fn return_freed_memory() {
    // SAFETY: `mallopt` takes two integers, and is called before any other thread exists.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(super) fn return_freed_memory() {}

/// Makes a write past the limit on a file's size fail like one to a full disk. By default SIGXFSZ
/// ends the process.
#[cfg(unix)]
pub(super) fn survive_file_size_limit() -> io::Result<()> {
    // The handler stays when its listener is dropped.
    tokio::signal::unix::signal(libc::SIGXFSZ.into()).map(drop)
}

/// Hides the system's authorities if a database has its own. The driver would trust both, and psql
/// does not. Call it before any other thread exists.
#[expect(unsafe_code, reason = "the driver has no other way to leave them out")]
pub(super) fn trust_only_own_authorities(database_urls: &[&str]) {
    if !database_urls.iter().any(|url| has_own_authority(url)) {
        return;
    }
    let empty_file = if cfg!(windows) { "NUL" } else { "/dev/null" };
    // SAFETY: there is no other thread that could read the environment meanwhile.
    unsafe {
        std::env::set_var("SSL_CERT_FILE", empty_file);
        std::env::remove_var("SSL_CERT_DIR");
    }
}
