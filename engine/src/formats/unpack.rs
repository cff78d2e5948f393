//! Taking off the layers around a text: gzip, UTF-16 and byte-order marks.

use std::borrow::Cow;
use std::io::Read;

use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, Pace};

const GZIP: &[u8] = &[0x1f, 0x8b];
const UTF16_LITTLE: &[u8] = &[0xff, 0xfe];
const UTF16_BIG: &[u8] = &[0xfe, 0xff];
pub(super) const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

/// Whether [`unpack`] has more to do for `bytes` than drop a byte-order mark.
pub fn is_packed(bytes: &[u8]) -> bool {
    [GZIP, UTF16_LITTLE, UTF16_BIG]
        .iter()
        .any(|magic| bytes.starts_with(magic))
}

/// Inflates gzip, turns UTF-16 with a byte-order mark into UTF-8, and drops the mark.
///
/// Fails with [`ErrorKind::TooLarge`] as soon as the inflated text passes `max_len` bytes.
pub fn unpack<'a>(bytes: &'a [u8], max_len: usize, budget: &dyn Budget) -> Result<Cow<'a, [u8]>> {
    let mut text = Cow::Borrowed(bytes);
    // Twice, for a compressed file that was compressed again in transit.
    for _ in 0..2 {
        if text.starts_with(GZIP) {
            text = inflate(&text, max_len, budget)?.into();
        }
    }
    if text.starts_with(UTF16_LITTLE) || text.starts_with(UTF16_BIG) {
        budget.reserve(3 * text.len() as u64)?;
        text = from_utf16(&text, budget)?.into_bytes().into();
    }
    match &mut text {
        Cow::Borrowed(text) => *text = text.strip_prefix(UTF8_MARK).unwrap_or(text),
        Cow::Owned(text) if text.starts_with(UTF8_MARK) => drop(text.drain(..UTF8_MARK.len())),
        Cow::Owned(_) => {}
    }
    Ok(text)
}

fn inflate(gzip: &[u8], max_len: usize, budget: &dyn Budget) -> Result<Vec<u8>> {
    const CHUNK: u64 = 256 << 10;
    let mut decoder = flate2::bufread::MultiGzDecoder::new(gzip);
    let mut text = Vec::new();
    loop {
        budget.check()?;
        budget.reserve((gzip.len() + text.len()) as u64 + CHUNK)?;
        let read = decoder.by_ref().take(CHUNK).read_to_end(&mut text);
        if text.len() > max_len {
            return Err(Error::new(
                ErrorKind::TooLarge,
                format!("the gzip data inflates to more than {max_len} bytes"),
            ));
        }
        match read {
            Ok(0) => return Ok(text),
            Ok(_) => {}
            Err(cause) => {
                return Err(Error::new(
                    ErrorKind::InvalidEncoding,
                    format!("the gzip data is broken: {cause}"),
                ));
            }
        }
    }
}

fn from_utf16(bytes: &[u8], budget: &dyn Budget) -> Result<String> {
    let unit = if bytes.starts_with(UTF16_LITTLE) {
        u16::from_le_bytes
    } else {
        u16::from_be_bytes
    };
    let (pairs, []) = bytes.as_chunks() else {
        return Err(Error::new(
            ErrorKind::InvalidEncoding,
            "the UTF-16 text is cut off in the middle of a character",
        ));
    };
    let characters = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    let mut pace = Pace::new(budget, 1 << 18);
    let mut text = String::new();
    for character in characters {
        pace.spend(1)?;
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    Ok(text)
}
