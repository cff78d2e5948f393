//! The rule that a request asks for. A spelling is read at once. A name or a table waits for a job,
//! since it may take a file and a compiler.

use bytes::Bytes;
use life_engine::{AnyRule, Tables};

use crate::compute::Job;
use crate::error::{Code, Result, quote};

#[derive(Clone)]
pub(crate) enum WantedRule {
    Known(AnyRule),
    Named(String),
    /// That of `rule_text`, which `rule` may name too.
    Table {
        text: Bytes,
        name: Option<String>,
    },
}

impl WantedRule {
    /// `text` has no grid suffix.
    pub(crate) fn new(text: &str) -> Result<Self> {
        match AnyRule::from_notation(text) {
            Ok(rule) => Ok(Self::Known(rule)),
            // No name has these.
            Err(error) if text.contains(['/', ',']) => Err(error.into()),
            Err(_) => Ok(Self::Named(text.into())),
        }
    }

    pub(crate) fn if_known(&self) -> Option<&AnyRule> {
        match self {
            Self::Known(rule) => Some(rule),
            Self::Named(_) | Self::Table { .. } => None,
        }
    }

    /// A name may be that of the table that is `attached` to the request's file.
    pub(crate) fn look_up(self, attached: Option<&[u8]>, job: &Job) -> Result<AnyRule> {
        let book = &job.compute().collection.rules;
        let compile = |text: &[u8]| job.with_budget(|budget| book.compile(text, budget));
        match self {
            Self::Known(rule) => Ok(rule),
            Self::Named(name) => match attached.map(compile).transpose()? {
                Some(rule) if rule.is_table_called(&name) => Ok(rule),
                _ => job.with_budget(|budget| AnyRule::look_up(&name, book, budget)),
            },
            Self::Table { text, name } => {
                let rule = compile(&text).map_err(|error| error.in_field("rule_text"))?;
                check_name(&rule, name.as_deref()).map(|()| rule)
            }
        }
    }
}

/// `asked` is the request's `rule`.
fn check_name(table: &AnyRule, asked: Option<&str>) -> Result<()> {
    if let Some(asked) = asked.filter(|asked| !table.is_table_called(asked)) {
        return Err(Code::InvalidRequest.error(format!(
            "`rule` is {}, but `rule_text` is the table {table}; drop one of them",
            quote(asked)
        )));
    }
    match AnyRule::from_notation(&table.to_string()) {
        Ok(other) => Err(Code::InvalidRule.error(format!(
            "`rule_text`: the name {table} means {other} in every file; give the table another after @RULE"
        ))),
        Err(_) => Ok(()),
    }
}
