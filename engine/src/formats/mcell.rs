//! MCell's files: lines that each start with a keyword, of which those with `#L` are RLE.

use super::Content;
use super::context::Context;
use super::rle::runs::{Case, Runs};
use super::text::{Line, Lines, number};
use crate::cells::pattern::PatternBuilder;
use crate::error::{Error, Result, quote};
use crate::geometry::{Edges, Enclosure};

/// Those whose `#RULE` is spelt as in Golly.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// The lines that say what the world is, each with its value.
#[derive(Default)]
struct Settings<'a> {
    game: Option<Line<'a>>,
    rule: Option<Line<'a>>,
    /// A rule for Golly, which wins.
    golly: Option<Line<'a>>,
    board: Option<Line<'a>>,
    wraps: bool,
}

pub(super) fn read(mut lines: Lines<'_>, context: &mut Context<'_>) -> Result<Option<Content>> {
    let first = context.next_filled(&mut lines)?;
    if !first.is_some_and(|first| first.starts_with("#MCell"))
        || !context.declared.runs_every_family()
    {
        return Ok(None);
    }
    Settings::read(lines.clone(), context)?.declare(context)?;

    let mut runs = Runs::new(Case::MCell, context.budget);
    let mut builder = PatternBuilder::new(context.budget);
    let mut last = None;
    while let Some(line) = context.next_filled(&mut lines)? {
        if let Some(data) = value_of("#L", &line) {
            runs.feed(data.text, &line, &context.declared, &mut builder)?;
            last = Some(line);
        }
    }
    let last = last.ok_or_else(|| {
        Error::invalid_pattern("the MCell file has no #L line of cells; is it cut off?")
    })?;
    runs.finish(&last)?;

    let mut pattern = builder.finish()?;
    let Some(board) = context.declared.enclosure else {
        return Ok(Some(Content::unplaced(
            pattern.bounds(),
            pattern,
            &context.declared,
        )));
    };
    // As in Golly, what room is left over goes above and to the left.
    let centring = |cells: u64, board: u64| ((board % 2) as i64 + 1 - cells as i64).div_euclid(2);
    let cells = pattern.bounds();
    pattern.translate(
        centring(cells.width, board.width),
        centring(cells.height, board.height),
    )?;
    Ok(Some(Content::placed(pattern, &context.declared)))
}

/// The line without its `keyword`, if it has that one.
fn value_of<'a>(keyword: &str, line: &Line<'a>) -> Option<Line<'a>> {
    let is_whole_word = line
        .text
        .get(keyword.len())
        .is_none_or(u8::is_ascii_whitespace);
    let text = line.after(keyword).filter(|_| is_whole_word)?;
    Some(Line { text, ..*line })
}

impl<'a> Settings<'a> {
    fn read(mut lines: Lines<'a>, context: &mut Context<'_>) -> Result<Self> {
        let mut settings = Self::default();
        while let Some(line) = context.next_filled(&mut lines)? {
            if !line.starts_with("#") {
                return Err(
                    line.error("each line of an MCell file starts with a keyword, such as #L")
                );
            }
            if value_of("#DIV", &line).is_some() {
                context.warn(
                    line.number,
                    "MCell's diversities are not run, and were skipped",
                );
            }
            settings.game = settings.game.or(value_of("#GAME", &line));
            settings.rule = settings.rule.or(value_of("#RULE", &line));
            settings.golly = settings.golly.or(value_of("#GOLLY", &line));
            settings.board = settings.board.or(value_of("#BOARD", &line));
            settings.wraps |= value_of("#WRAP", &line).is_some_and(|wrap| wrap.text == b"1");
        }
        Ok(settings)
    }

    fn declare(self, context: &mut Context<'_>) -> Result<()> {
        let declared = &mut context.declared;
        let is_known = |game: &Line<'_>| {
            GAMES
                .iter()
                .any(|known| game.text.eq_ignore_ascii_case(known.as_bytes()))
        };
        match (self.golly, self.game.filter(|game| !is_known(game))) {
            (None, Some(game)) if declared.rule.is_none() => {
                let message = format!(
                    "MCell's game {} is not supported; these are: {}",
                    quote(game.text),
                    GAMES.join(", ")
                );
                return Err(Error::unsupported(message).at_line(game.number));
            }
            _ => {
                if let Some(rule) = self.golly.or(self.rule) {
                    declared.read(rule.text, &rule)?;
                }
            }
        }

        let Some(board) = self.board.filter(|_| declared.enclosure.is_none()) else {
            return Ok(());
        };
        let sides: Option<Vec<u64>> = board
            .text
            .splitn(2, |byte| b"xX".contains(byte))
            .map(number)
            .collect();
        let Some(&[width @ (1..), height @ (1..)]) = sides.as_deref() else {
            return Err(board.error("the board is not like #BOARD 100x80"));
        };
        let edges = if self.wraps {
            Edges::Torus
        } else {
            Edges::Bounded
        };
        declared.enclosure = Some(Enclosure::new(edges, width, height)?);
        Ok(())
    }
}
