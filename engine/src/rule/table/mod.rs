//! Golly's `.rule` files. The first `@TABLE` or `@TREE` is compiled to a [`Diagram`], `@COLORS` is
//! kept, and other sections are skipped.

mod colors;
mod compile;
mod sections;
mod symmetry;
mod transitions;
mod tree;

use std::sync::{Arc, LazyLock};

pub(crate) use sections::is_name;
use sections::{Kind, Sections};
use sha2::{Digest, Sha256};

use super::diagram::Diagram;
use crate::error::{Error, ErrorKind, Result};
use crate::runtime::{Budget, unlimited};

pub(super) static WIREWORLD: LazyLock<Arc<Table>> = LazyLock::new(|| {
    unlimited(|budget| Table::read(include_bytes!("WireWorld.rule"), budget)).into()
});

const MOST_BYTES: usize = 1 << 20;

pub(crate) struct Table {
    pub(super) name: String,
    pub(super) states: u16,
    /// The start of the SHA-256 of the body's text. It tells tables apart.
    digest: u128,
    /// By state.
    pub(super) colors: Vec<Option<[u8; 3]>>,
    /// A preview has none, and nor has a table that was read from its label.
    pub(super) body: Option<Body>,
}

pub(super) struct Body {
    /// The file, without its comments and the sections that are skipped.
    pub(super) text: String,
    pub(super) diagram: Arc<Diagram>,
}

impl Table {
    pub(super) fn read(file: &[u8], budget: &dyn Budget) -> Result<Self> {
        // The list of its lines, and what is made of them.
        budget.reserve(32 * file.len().min(MOST_BYTES) as u64)?;
        with_sections(file, |sections| {
            let states = sections.states()?;
            let diagram = match sections.kind {
                Kind::Table => compile::compile(&transitions::read(sections, budget)?, budget)?,
                Kind::Tree => tree::read(sections, budget)?,
            };
            Ok(Self {
                body: Some(Body {
                    text: sections.to_text(),
                    diagram: Arc::new(diagram),
                }),
                ..Self::without_body(sections, states)
            })
        })
    }

    pub(super) fn preview(file: &[u8]) -> Result<Self> {
        with_sections(file, |sections| {
            Ok(Self::without_body(sections, sections.states()?))
        })
    }

    fn without_body(sections: &Sections<'_>, states: u16) -> Self {
        let digest: [u8; 32] = Sha256::digest(sections.to_text()).into();
        Self {
            name: sections.name.into(),
            states,
            digest: u128::from_be_bytes(std::array::from_fn(|byte| digest[byte])),
            colors: colors::read(&sections.colors, states),
            body: None,
        }
    }

    /// Fails if it has no body.
    pub(crate) fn diagram(&self) -> Result<Arc<Diagram>> {
        let diagram = self.body.as_ref().map(|body| body.diagram.clone());
        diagram.ok_or_else(|| Error::unsupported(format!("the table of {} is missing", self.name)))
    }

    /// Whether it does what Wireworld does, however it is named and written.
    pub(crate) fn is_wireworld(&self) -> bool {
        self.states == 4 && self.diagram().ok() == WIREWORLD.diagram().ok()
    }

    /// `@name/states/digest`, which no other rule's spelling looks like.
    pub(super) fn label(&self) -> String {
        format!("@{}/{}/{:032x}", self.name, self.states, self.digest)
    }

    pub(super) fn from_label(label: &str) -> Option<Self> {
        let [name, states, digest] = label.strip_prefix('@')?.split('/').collect::<Vec<_>>()[..]
        else {
            return None;
        };
        Some(Self {
            name: is_name(name).then(|| name.into())?,
            states: sections::number_of_states(states)?,
            digest: u128::from_str_radix(digest, 16).ok()?,
            colors: Vec::new(),
            body: None,
        })
    }
}

/// An error of `read` is said to be the table's.
fn with_sections(file: &[u8], read: impl FnOnce(&Sections<'_>) -> Result<Table>) -> Result<Table> {
    if file.len() > MOST_BYTES {
        let message = format!("a rule table may be {} MiB at most", MOST_BYTES >> 20);
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    let file = String::from_utf8_lossy(file);
    let sections = Sections::split(&file).map_err(|error| error.within("the rule table"))?;
    read(&sections).map_err(|error| error.within(&format!("the rule table {}", sections.name)))
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.states, self.digest) == (&other.name, other.states, other.digest)
    }
}

impl Eq for Table {}
