//! Cutting a `.rule` file into its sections, and those into numbered lines without comments.

use crate::error::{Error, ErrorKind, Result, quote};
use crate::rule::generations::MOST_STATES;

const LONGEST_NAME: usize = 100;
/// A table and a tree each start with so many lines, in any order.
const SETTINGS: usize = 3;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Never empty.
    pub(super) text: &'a str,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Table,
    Tree,
}

pub(super) struct Sections<'a> {
    pub(super) name: &'a str,
    pub(super) kind: Kind,
    /// Those of the table or the tree, from its heading on.
    rule: Vec<Line<'a>>,
    pub(super) colors: Vec<Line<'a>>,
}

impl Line<'_> {
    pub(super) fn error(&self, cause: impl Into<String>) -> Error {
        invalid(cause).at_line(self.number)
    }

    fn is_heading(&self) -> bool {
        self.text.starts_with('@')
    }

    fn is_heading_of(&self, section: &str) -> bool {
        self.text
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(section))
    }
}

impl<'a> Sections<'a> {
    pub(super) fn split(file: &'a str) -> Result<Self> {
        let lines = lines_of(file);
        let sections = || lines.chunk_by(|_, next| !next.is_heading());

        let mut headings = lines.iter().filter(|line| line.is_heading_of("@RULE"));
        let heading = headings
            .next()
            .ok_or_else(|| invalid("it must start with a line such as @RULE MyRule"))?;
        if let Some(second) = headings.next() {
            return Err(second.error("a second rule starts here; send only one"));
        }
        let name = heading.text["@RULE".len()..].trim();
        if !is_name(name) {
            return Err(heading.error(format!(
                "{} can't be its name, which is up to {LONGEST_NAME} letters, digits and - _ + .",
                quote(name)
            )));
        }

        let with_kind = |section: &[Line<'a>]| match section[0] {
            heading if heading.is_heading_of("@TABLE") => Some((Kind::Table, section.to_vec())),
            heading if heading.is_heading_of("@TREE") => Some((Kind::Tree, section.to_vec())),
            _ => None,
        };
        let (kind, rule) = sections()
            .find_map(with_kind)
            .ok_or_else(|| invalid("it has neither @TABLE nor @TREE"))?;
        let colors = sections().find(|section| section[0].is_heading_of("@COLORS"));
        Ok(Self {
            name,
            kind,
            rule,
            colors: colors.unwrap_or_default().to_vec(),
        })
    }

    pub(super) fn states(&self) -> Result<u16> {
        let (line, value) = self.setting(match self.kind {
            Kind::Table => "n_states:",
            Kind::Tree => "num_states=",
        })?;
        number_of_states(value)
            .ok_or_else(|| line.error(format!("a rule has 2 to {MOST_STATES} states")))
    }

    /// The line and the value of one of the settings. `key` ends in the sign that precedes a value.
    pub(super) fn setting(&self, key: &str) -> Result<(Line<'a>, &'a str)> {
        let (name, sign) = key.split_at(key.len() - 1);
        let value_in = |line: &Line<'a>| {
            let value = line
                .text
                .strip_prefix(name)?
                .trim_start()
                .strip_prefix(sign)?;
            Some((*line, value.trim()))
        };
        let found = self.rule.iter().skip(1).take(SETTINGS).find_map(value_in);
        found.ok_or_else(|| {
            self.rule[0].error(format!(
                "it must start with {SETTINGS} settings, and lacks {key}"
            ))
        })
    }

    /// What follows the settings.
    pub(super) fn body(&self) -> &[Line<'a>] {
        self.rule.get(1 + SETTINGS..).unwrap_or_default()
    }

    /// A file that has the same sections, and nothing else.
    pub(super) fn to_text(&self) -> String {
        let lines = self.rule.iter().chain(&self.colors).map(|line| line.text);
        format!(
            "@RULE {}\n{}",
            self.name,
            lines.collect::<Vec<_>>().join("\n")
        )
    }
}

fn lines_of(file: &str) -> Vec<Line<'_>> {
    // A file with no line feed may have the carriage returns of an old Mac.
    let line_end = if file.contains('\n') { '\n' } else { '\r' };
    let lines = (1..).zip(file.trim_start_matches('\u{feff}').split(line_end));
    lines
        .map(|(number, line)| Line {
            number,
            text: line.split('#').next().unwrap_or(line).trim(),
        })
        .filter(|line| !line.text.is_empty())
        .collect()
}

/// A name is safe in a file's header, in a path and in JSON.
pub(crate) fn is_name(text: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_+.".contains(&byte);
    text.len() <= LONGEST_NAME
        && text.starts_with(|first: char| first.is_ascii_alphanumeric())
        && text.bytes().all(is_allowed)
}

pub(super) fn number_of_states(text: &str) -> Option<u16> {
    text.parse()
        .ok()
        .filter(|states| (2..=MOST_STATES).contains(states))
}

fn invalid(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidRule, cause)
}
