//! The fields that give a rule.

use bytes::Bytes;
use life_engine::Enclosure;
use utoipa::openapi::schema::Schema;

use super::cursor::Cursor;
use super::field::{Field, Kind};

use super::scalars::Text;
use super::sources::text;
use super::values::Values;
use crate::error::{Code, Result, quote};
use crate::placement::{Choices, Suffix, WantedRule};

pub(crate) const RULE: Field<Text> = Field {
    name: "rule",
    kind: Text(200),
    doc: "A rule as Golly spells it, such as `B36/S23`, `B2-a/S12`, `W110`, `345/2/4` or \
          `R5,C0,M1,S34..58,B34..45,NM`, or a name from `GET /rules`. Where a world is made, it may \
          end in a grid such as `:K64*,48`. Default: the file's, else `B3/S23`.",
};

pub(crate) const RULE_TEXT: Field<LongText> = Field {
    name: "rule_text",
    kind: LongText,
    doc: "The text of a Golly `.rule` file with a `@TABLE` or a `@TREE`, of up to 1 MiB, as the rule.",
};

pub(crate) struct LongText;

impl Kind for LongText {
    type Value = Bytes;

    fn read_json(&self, cursor: &mut Cursor<'_>) -> Result<Bytes> {
        cursor.long_string()
    }

    fn read_query(&self, text: &str) -> Option<Result<Bytes>> {
        Some(Ok(Bytes::copy_from_slice(text.as_bytes())))
    }

    fn schema(&self, doc: &'static str) -> Schema {
        text::schema(doc)
    }
}

impl Values {
    /// The choices that the rule makes, with its suffix.
    pub(crate) fn take_rule(&mut self) -> Result<Choices> {
        let given = self.take(&RULE);
        let (name, suffix) = match given.as_deref() {
            Some(text) => text
                .split_once(':')
                .map_or((Some(text), ""), |(name, grid)| (Some(name), grid)),
            None => (None, ""),
        };
        let table = self.form.has(&RULE_TEXT).then(|| self.take(&RULE_TEXT));
        let rule = match table.flatten() {
            Some(text) => Some(WantedRule::Table {
                text,
                name: name
                    .filter(|name| !name.trim().is_empty())
                    .map(String::from),
            }),
            None => name.map(WantedRule::new).transpose()?,
        };
        let suffix = match Enclosure::read(suffix)? {
            Some(enclosure) => Suffix::Grid(enclosure),
            None if suffix.trim().is_empty() => Suffix::Absent,
            None => Suffix::Plane,
        };
        Ok(Choices {
            rule,
            suffix,
            ..Choices::default()
        })
    }

    /// For a request that makes no world.
    pub(crate) fn take_rule_without_grid(&mut self) -> Result<Option<WantedRule>> {
        let Choices { rule, suffix, .. } = self.take_rule()?;
        match suffix.grid() {
            Some(grid) => Err(Code::InvalidRule.error(format!(
                "the rule has a grid suffix, {}, which has no meaning here; leave it out",
                quote(&format!(":{grid}"))
            ))),
            None => Ok(rule),
        }
    }
}
