//! The words that people put above a pattern with no comment mark. A line is prose if it has a word
//! that no format has.

use super::context::{Context, is_plain_comment};
use super::text::{Line, Lines};
use super::{quotation, rle, sheet, wrapping};
use crate::error::Result;

const MOST_TITLE_LINES: usize = 50;
/// How much of a line is looked at.
const GLANCE: usize = 400;

/// What follows the prose at the top, if there is any.
pub(super) fn after_title<'a>(
    all: Lines<'a>,
    context: &mut Context<'_>,
) -> Result<Option<&'a [u8]>> {
    let is_only_comment =
        |line: &Line<'_>| is_plain_comment(line) && rle::header::find_in(line.text).is_none();

    let mut lines = all.clone();
    let mut last_title = None;
    for _ in 0..MOST_TITLE_LINES {
        let Some(line) = context.skip(&mut lines, is_only_comment)? else {
            break;
        };
        if quotation::is_quoted(&line) {
            break;
        }
        // A paste that has lost its line ends has its title and its header on one.
        if let Some(start) =
            wrapping::find_block(line.text).or_else(|| rle::header::find_in(line.text))
        {
            return Ok(Some(all.resumed_at(start).rest));
        }
        if !is_prose(&line) {
            break;
        }
        lines.next();
        last_title = Some((line, lines.rest));
    }

    let (Some((title, body)), Some(next)) = (last_title, lines.next()) else {
        return Ok(None);
    };
    Ok((!sheet::is_header_row(&title, &next)).then_some(body))
}

fn is_prose(line: &Line<'_>) -> bool {
    const DIRECTIVES: [&str; 4] = ["#CXRLE", "#Life", "#R ", "#P "];

    let start = String::from_utf8_lossy(&line.text[..line.text.len().min(GLANCE)]);
    let has_word = start
        .split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_')
        .any(is_word);
    let is_directive = DIRECTIVES
        .iter()
        .any(|directive| line.starts_with(directive));
    let is_data = start.contains(['$', '{']) || start.contains("[[") || sheet::has_cell(line);
    has_word && !is_directive && !is_data
}

/// Whether these are letters that are not cells. `y` is the second name of a header row of
/// coordinates.
fn is_word(word: &str) -> bool {
    let other_letters = word.replace(|letter| "boxBOX".contains(letter), "");
    word.chars().all(char::is_alphabetic) && (other_letters.len() > 1 || word == "y")
}
