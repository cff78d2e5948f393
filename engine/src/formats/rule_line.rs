//! The rule that a file declares, in reading and in writing. Its suffix may also give the file a
//! finite world.

use super::text::Line;
use crate::error::{Error, ErrorKind, Result, quote};
use crate::geometry::Enclosure;
use crate::rule::{Rule, parse};
use crate::world::World;

/// What the caller has in place of a file's own, which then need not be something that this crate
/// runs.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Replaced {
    /// The rule.
    pub rule: Option<Rule>,
    /// Whether the caller has a grid, or the plane. The file's is still given, if it can be read.
    pub grid: bool,
}

impl Replaced {
    /// See the fields.
    pub fn new(rule: Option<Rule>, grid: bool) -> Self {
        Self { rule, grid }
    }
}

/// What a file has said of its rule so far.
#[derive(Clone, Copy)]
pub(super) struct Declared {
    pub(super) rule: Option<Rule>,
    pub(super) enclosure: Option<Enclosure>,
    /// Whether it is a History or Super rule, whose states beyond the first two are marks on the
    /// cells.
    pub(super) has_marks: bool,
    replaced: Replaced,
}

impl Declared {
    pub(super) fn new(replaced: Replaced) -> Self {
        Self {
            rule: replaced.rule,
            enclosure: None,
            has_marks: false,
            replaced,
        }
    }

    pub(super) fn read(&mut self, text: &[u8], line: &Line<'_>) -> Result<()> {
        let text = String::from_utf8_lossy(&text[..text.len().min(1000)]);
        let (name, suffix) = text.split_once(':').unwrap_or((&text, ""));
        let lower = name.trim().to_ascii_lowercase();
        self.has_marks = lower.ends_with("history") || lower.ends_with("super");
        if self.replaced.rule.is_none() && !lower.is_empty() {
            self.rule = Some(
                parse::rule(name)
                    .map_err(|error| as_rule_table(error, name).at_line(line.number))?,
            );
        }
        self.enclosure = match Enclosure::read(suffix) {
            Err(_) if self.replaced.grid => None,
            read => read.map_err(|error| error.at_line(line.number))?,
        };
        Ok(())
    }

    /// Takes the rule from `#r` or `#R`. In RLE, the latter may instead give a position, which is
    /// ignored.
    pub(super) fn read_comment(&mut self, line: &Line<'_>) -> Result<()> {
        match line.text {
            [b'#', b'R', b' ' | b'\t', rest @ ..] if line.coordinates(rest).is_ok() => Ok(()),
            [b'#', b'r' | b'R', b' ' | b'\t', rule @ ..] => self.read(rule, line),
            _ => Ok(()),
        }
    }

    /// Whether a cell in `state` is alive.
    pub(super) fn is_alive(&self, state: u32, line: &Line<'_>) -> Result<bool> {
        match state {
            6 if self.has_marks => {
                let message = "state 6 (F) of LifeHistory and LifeSuper kills its neighbours, \
                     which is not supported";
                Err(Error::unsupported(message).at_line(line.number))
            }
            _ if self.has_marks => Ok(state % 2 == 1),
            _ => Ok(state != 0),
        }
    }
}

/// In a file, a name that is no attempt at a B/S rule is that of one of Golly's rule tables.
fn as_rule_table(error: Error, name: &str) -> Error {
    let is_name = !name.contains('/')
        && name
            .trim()
            .bytes()
            .take(2)
            .all(|byte| byte.is_ascii_alphabetic());
    if error.kind() == ErrorKind::InvalidRule && is_name && !parse::is_map(name.trim()) {
        let name = quote(name.trim());
        return Error::unsupported(format!("{name} is a rule table; {}", parse::SUPPORTED));
    }
    error
}

/// How a written file declares its world.
pub(super) struct Declaration {
    /// With any grid suffix.
    pub(super) rule: String,
    /// The cell that Golly calls (0, 0).
    pub(super) origin: (i64, i64),
}

pub(super) fn declare(world: &World) -> Result<Declaration> {
    let rule = world.rule().spelling_in_files();
    match world.enclosure() {
        None => Ok(Declaration {
            rule,
            origin: (0, 0),
        }),
        Some(Enclosure { width: 0, .. }) => Err(Error::unsupported(
            "a pattern file can't declare a 0×0 world, since a side of 0 means endless",
        )),
        Some(grid) => Ok(Declaration {
            rule: format!("{rule}:{grid}"),
            origin: (grid.width as i64 / 2, grid.height as i64 / 2),
        }),
    }
}
