//! Markdown's and e-mail's quotations, whose lines start with `>`.

use super::context::Context;
use super::text::{Line, Lines, trim_start};
use crate::error::{Result, quote};

pub(super) fn is_quoted(line: &Line<'_>) -> bool {
    line.text.starts_with(b">")
}

/// The quotation that `lines` start with, without its marks. Empty lines stand in for all that is
/// before it, so that its lines keep their numbers.
pub(super) fn unquoted(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let mut written = 0;
    while let Some(line) = context.next_filled(&mut lines)? {
        if !is_quoted(&line) {
            let doubt = format!(
                "{} follows the quotation, and was skipped",
                quote(line.text)
            );
            context.warn(line.number, doubt);
            break;
        }
        // The buffer may double.
        let len = text.len() + (line.number - written) + line.raw.len();
        context.budget.reserve(2 * len as u64)?;

        text.resize(text.len() + line.number - written - 1, b'\n');
        text.extend_from_slice(without_marks(trim_start(line.raw)));
        text.push(b'\n');
        written = line.number;
    }
    Ok(text)
}

/// Only one space goes with each mark, since others may be dead cells.
fn without_marks(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.strip_prefix(b">") {
        line = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    line
}
