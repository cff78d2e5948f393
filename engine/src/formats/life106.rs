//! Life 1.06: the coordinates of one live cell a line.

use super::PatternFile;
use super::rule_line::Declared;
use super::text::Lines;
use crate::budget::Budget;
use crate::error::Result;
use crate::pattern::PatternBuilder;

pub(super) fn read(lines: Lines<'_>, mut declared: Declared, budget: &dyn Budget) -> Result<PatternFile> {
    let mut builder = PatternBuilder::new(budget);
    for line in lines.not_blank() {
        match line.text {
            [b'#', b'R', b' ', rule @ ..] => declared.read(rule, &line)?,
            [b'#', ..] => {}
            cell => {
                let (x, y) = line.coordinates(cell)?;
                builder.add_word(x, y, 1)?;
            }
        }
    }
    Ok(PatternFile::placed(builder.finish()?, declared))
}
