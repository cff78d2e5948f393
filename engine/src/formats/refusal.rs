//! Files that are not read, but are known well enough to be refused by name.

use super::text::{Line, find};
use crate::error::{Error, Result};

pub(super) const READABLE: &str =
    "send RLE, a drawing, Life 1.05 or 1.06, macrocell, an apgcode, a grid of 0 and 1, .npy or PBM";

const SIGNATURES: &[(&[u8], &str)] = &[
    (
        b"PK\x03\x04",
        "a zip archive (or an .xlsx workbook or .npz)",
    ),
    (b"\x89PNG", "a PNG picture"),
    (b"GIF8", "a GIF picture"),
    (b"\xff\xd8\xff", "a JPEG picture"),
    (b"%PDF", "a PDF document"),
    (b"\x1f\x8b", "gzip data that is still compressed"),
];

/// For a `text` that no reader took. `first` is its first line that is no comment.
pub(super) fn refuse_by_name(first: &Line<'_>, text: &[u8]) -> Result<()> {
    let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| first.starts_with(prefix));
    let name = if starts(&["#MCell"]) {
        return Err(Error::unsupported(
            "this is an MCell file, which only `read_any` reads",
        ));
    } else if starts(&["@RULE", "n_states:"]) {
        return Err(Error::unsupported(
            "this is a rule table, and has no cells; put a pattern before it",
        ));
    } else if starts(&["<!DOCTYPE", "<html"]) {
        "a web page"
    } else if starts(&["--", "local "]) && find(text, "golly()").is_some() {
        "a Lua script"
    } else if starts(&["--"]) && find(text, "Content-Disposition:").is_some() {
        "a web form that was not sent as one (multipart/form-data)"
    } else {
        return Ok(());
    };
    Err(not_read(name))
}

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<()> {
    if let Some((_, name)) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
    {
        return Err(not_read(name));
    }
    if matches!(
        bytes,
        [b'P', b'2' | b'3' | b'5' | b'6', b' ' | b'\n' | b'\r', ..]
    ) {
        return Err(not_read("a grey or colour picture (PGM or PPM)"));
    }

    let start = &bytes[..bytes.len().min(64)];
    // All but white space, DOS's end of file and escape.
    let has_controls = start
        .iter()
        .any(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31));
    let invalid_bytes: usize = start.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    // A comment may be in an old encoding.
    let is_garbled = 4 * invalid_bytes > start.len() && !matches!(start, [b'#' | b'!', ..]);
    if has_controls || is_garbled {
        return Err(Error::unsupported(format!(
            "this is binary data, or UTF-16 with no byte-order mark, which is not read; \
             {READABLE}; bare bits go in `packed`, as base64"
        )));
    }
    Ok(())
}

fn not_read(name: &str) -> Error {
    Error::unsupported(format!("this is {name}, which is not read; {READABLE}"))
}
