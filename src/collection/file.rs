//! One file of a collection.

use std::borrow::Cow;
use std::path::Path;

use life_engine::analysis::Glossary;
use life_engine::formats::{self, Comment, Content, Expected};
use life_engine::{AnyRule, Budget, Tables, Unlimited};

use super::folder::{has_pattern_ending, stem};
use crate::config::ByteSize;
use crate::error::{Code, Result};

const LONGEST_TITLE: usize = 100;
const LONGEST_DESCRIPTION: usize = 300;

/// What a list of patterns says of one.
#[derive(Clone)]
pub(crate) struct Summary {
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) width: u64,
    pub(crate) height: u64,
    pub(crate) population: u128,
}

pub(super) struct Parsed {
    name: String,
    /// What the file itself calls the pattern.
    title: String,
    description: String,
    content: Content,
    rule: AnyRule,
}

/// Its text, unpacked. No error gives the path, which is not for a client to know.
pub(super) fn read(path: &Path, max_bytes: u64, budget: &dyn Budget) -> Result<Vec<u8>> {
    let unreadable = |cause| Code::InvalidBoard.error(format!("its file can't be read: {cause}"));
    let len = path.metadata().map_err(unreadable)?.len();
    if len > max_bytes {
        let limit = ByteSize(max_bytes);
        return Err(
            Code::LimitExceeded.error(format!("its file is larger than {limit} (--max-body)"))
        );
    }

    budget.reserve(len)?;
    let bytes = std::fs::read(path).map_err(unreadable)?;
    Ok(match formats::unpack(&bytes, max_bytes as usize, budget)? {
        Cow::Borrowed(text) if text.len() == bytes.len() => bytes,
        text => text.into_owned(),
    })
}

impl Parsed {
    pub(super) fn new(
        name: String,
        text: &[u8],
        tables: &dyn Tables,
        budget: &dyn Budget,
    ) -> Result<Self> {
        let mut title = None;
        let mut remarks = Vec::new();
        for comment in formats::comments(text).take(20) {
            match comment {
                Comment::Name(text) => title = title.or(Some(one_line(text, LONGEST_TITLE))),
                Comment::Remark(text) => remarks.push(text),
                _ => {}
            }
        }
        // Many files give their own file name there.
        let title = match title.filter(|title| !title.is_empty()) {
            Some(title) if has_pattern_ending(Path::new(&title)) => stem(Path::new(&title)),
            Some(title) => title,
            None => name.clone(),
        };

        let remarks = one_line(&remarks.join(&b' '), LONGEST_DESCRIPTION);
        let reading = formats::read_any(text, &Expected::default(), tables, budget)?;
        Ok(Self {
            description: format!("{title}. {remarks}").trim_end().into(),
            content: reading.content,
            rule: reading.rule.unwrap_or_default(),
            name,
            title,
        })
    }

    pub(super) fn summary(self) -> Result<Summary> {
        let (frame, population) = match &self.content {
            Content::Pattern(file) => (file.frame, file.pattern.population()),
            Content::Grid(grid) => (grid.bounds(), grid.population().into()),
            _ => return Err(Code::Unsupported.error("this kind of text is not read")),
        };
        Ok(Summary {
            name: self.name,
            description: self.description,
            width: frame.width,
            height: frame.height,
            population,
        })
    }

    /// Only a two-state pattern of the plane can be an object.
    pub(super) fn add_to(&self, glossary: &mut Glossary) -> Result<()> {
        if let Content::Pattern(file) = &self.content
            && file.enclosure.is_none()
            && let Some(rule) = self.rule.two_state()
        {
            glossary.add(&self.title, file.pattern.view(), rule, &Unlimited)?;
        }
        Ok(())
    }
}

/// With no control characters, since it may be shown in a terminal.
fn one_line(text: &[u8], most_characters: usize) -> String {
    let text = String::from_utf8_lossy(text);
    let words = text.split(|symbol: char| symbol.is_whitespace() || symbol.is_control());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(most_characters).collect()
}
