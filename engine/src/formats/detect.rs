//! Telling a text's format from its content.

use super::text::{Line, Lines};
use super::{digits, plaintext, rle};
use crate::error::{Error, ErrorKind, Result, quote};

const READABLE: &str = "send RLE, plaintext, Life 1.05 or 1.06, macrocell, or a grid of 0 and 1";

pub(super) enum Format {
    Rle,
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Digits,
}

pub(super) fn refuse_binary(bytes: &[u8]) -> Result<()> {
    const SIGNATURES: &[(&[u8], &str)] = &[
        (b"PK\x03\x04", "a zip archive (or an .xlsx workbook)"),
        (b"\x89PNG", "a PNG picture"),
        (b"GIF8", "a GIF picture"),
        (b"\xff\xd8\xff", "a JPEG picture"),
        (b"%PDF", "a PDF document"),
        (b"\x93NUMPY", "a numpy .npy file"),
        (b"\x1f\x8b", "gzip data that is still compressed"),
    ];
    let signed = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, name)| *name);
    let has_nul = bytes.iter().take(64).any(|&byte| byte == 0);
    match signed.or(has_nul.then_some("binary data (or UTF-16 with no byte-order mark)")) {
        Some(name) => Err(not_read(name)),
        None => Ok(()),
    }
}

fn not_read(name: &str) -> Error {
    Error::unsupported(format!("this is {name}, which is not read; {READABLE}"))
}

pub(super) fn format(lines: Lines<'_>) -> Result<Format> {
    let lines = lines.not_blank();
    let is_comment = |line: &Line<'_>| matches!(line.text, [b'#' | b'!', ..]);
    let mut preamble = lines.clone().take_while(is_comment);
    let mut data = lines.clone().filter(|line| !is_comment(line));

    for line in preamble.clone().chain(data.clone().take(1)) {
        match line.after("#Life") {
            Some(b"1.05") => return Ok(Format::Life105),
            Some(b"1.06") => return Ok(Format::Life106),
            _ if line.starts_with("[M2]") => return Ok(Format::Macrocell),
            _ if line.starts_with("#MCell") => return Err(not_read("an MCell file")),
            _ if line.starts_with("@RULE") || line.starts_with("n_states:") => return Err(not_read("a rule table")),
            _ if line.starts_with("<!DOCTYPE") || line.starts_with("<html") => return Err(not_read("a web page")),
            _ if line.starts_with("--") || line.starts_with("local ") => return Err(not_read("a Lua script")),
            _ => {}
        }
    }

    let ends_rle = lines.clone().any(|line| line.text == b"!");
    let Some(first) = data.clone().next() else {
        return match lines.clone().any(|line| plaintext::is_row(line.text)) {
            true => Ok(Format::Plaintext),
            false if ends_rle => Ok(Format::Rle),
            false => Err(Error::new(ErrorKind::InvalidPattern, format!("the text has no cells; {READABLE}"))),
        };
    };
    let only = |line: &Line<'_>, allowed: &[u8]| line.text.iter().all(|byte| allowed.contains(byte));
    // Any letter is a live cell in RLE, so without a header it takes a `$` to tell RLE from prose.
    let starts_like_rle = |line: &Line<'_>| {
        let mut runs = line.text.iter().take_while(|&&byte| byte != b'!');
        let is_run = |byte: &u8| b"0123456789bo.A$ \t".contains(byte);
        runs.clone().all(is_run) || runs.clone().any(|&byte| byte == b'$') && !runs.any(|&byte| byte == b' ')
    };
    let has_rle_marks = || data.clone().any(|line| line.text.iter().any(|byte| b"$!".contains(byte)));

    if rle::header::is_header(first.text) || starts_like_rle(&first) && has_rle_marks() {
        Ok(Format::Rle)
    } else if only(&first, b".*") && preamble.any(|line| line.starts_with("#P ") || line.text == b"#P") {
        Ok(Format::Life105)
    } else if plaintext::is_row(first.text) && !(ends_rle && only(&first, b"o")) {
        Ok(Format::Plaintext)
    } else if data.clone().take(5).any(|line| digits::is_row(line.text)) && !ends_rle {
        Ok(Format::Digits)
    } else if starts_like_rle(&first) {
        Ok(Format::Rle)
    } else if let Some(header) = data.find(|line| rle::header::is_header(line.text)) {
        let cause = format!("{} comes before the RLE header on line {}", quote(first.text), header.number);
        Err(first.error(format!("{cause}; remove it, or start it with # to make it a comment")))
    } else {
        Err(first.error(format!("{} does not start a pattern; {READABLE}", quote(first.text))))
    }
}
