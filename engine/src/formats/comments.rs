//! What a file says about its pattern: its name, its author, and remarks.

use super::text::Lines;

/// One line of comment. Its text is in the file's own encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Comment<'a> {
    /// `#N`, or `!Name:`.
    Name(&'a [u8]),
    /// `#O`, or `!Author:`.
    Author(&'a [u8]),
    /// `#C`, `#D`, or any other line that starts with `!`.
    Remark(&'a [u8]),
}

impl Comment<'_> {
    /// As a line of an RLE or a macrocell file, with its line end.
    pub fn to_line(self) -> Vec<u8> {
        let (mark, text) = match self {
            Self::Name(text) => (b"#N ", text),
            Self::Author(text) => (b"#O ", text),
            Self::Remark(text) => (b"#C ", text),
        };
        let line = [mark, text].concat();
        [line.trim_ascii_end(), b"\n"].concat()
    }
}

/// The comments of an [unpacked](super::unpack) file, in order.
pub fn comments(file: &[u8]) -> impl Iterator<Item = Comment<'_>> {
    let text = if super::is_npy(file) || file.starts_with(b"P4") {
        &file[..0]
    } else {
        file
    };
    Lines::within(file, text).filter_map(|line| comment(line.text))
}

fn comment(line: &[u8]) -> Option<Comment<'_>> {
    let after = |mark: &[u8]| line.strip_prefix(mark).map(<[u8]>::trim_ascii);
    if let Some(name) = after(b"#N ").or(after(b"!Name:")) {
        return Some(Comment::Name(name));
    }
    if let Some(author) = after(b"#O ").or(after(b"!Author:")) {
        return Some(Comment::Author(author));
    }
    match line {
        // A lone `!` may be the end of RLE.
        [b'!'] => None,
        [b'#', b'C', b'X', b'R', b'L', b'E', ..] => None,
        [b'#', b'C' | b'c' | b'D', text @ ..] | [b'!', text @ ..] => {
            Some(Comment::Remark(text.strip_prefix(b" ").unwrap_or(text)))
        }
        _ => None,
    }
}
