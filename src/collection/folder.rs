//! Finding the pattern files of a folder.

use std::io;
use std::path::{Path, PathBuf};

const ENDINGS: [&str; 7] = ["rle", "mc", "mcl", "cells", "lif", "life", "txt"];

/// In order, and at any depth. Hidden ones are left out, and a link to a folder is not followed.
pub(crate) fn pattern_files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_cached_key(|entry| entry.file_name());

    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        let kind = entry.file_type()?;
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if kind.is_dir() {
            match pattern_files_under(&path) {
                Ok(inner) => files.extend(inner),
                Err(cause) => tracing::warn!("skipped {path:?}: {cause}"),
            }
        } else if has_pattern_ending(&path) && (kind.is_file() || path.is_file()) {
            files.push(path);
        }
    }
    Ok(files)
}

/// The name of a file without its ending, such as `.rle` or `.rle.gz`.
pub(crate) fn stem(path: &Path) -> String {
    let stem = without_gz(path).file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

pub(super) fn has_pattern_ending(path: &Path) -> bool {
    let ending = without_gz(path).extension().unwrap_or_default();
    ENDINGS
        .iter()
        .any(|known| ending.eq_ignore_ascii_case(known))
}

fn without_gz(path: &Path) -> &Path {
    match (path.file_stem(), path.extension()) {
        (Some(stem), Some(ending)) if ending.eq_ignore_ascii_case("gz") => Path::new(stem),
        _ => path,
    }
}
